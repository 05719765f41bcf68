package search_test

import (
	"flag"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/internal/search/terms"
)

var benchServers = flag.Int("servers", 20_000, "size of the registry for BenchmarkSearch, at ten tools a server")

// fill writes the search rows of a made-up registry. Every tool says "data", three
// in ten are named "get", and the other words follow Zipf's law.
func fill(tb testing.TB, r *apptest.Registry, servers, toolsEach int) {
	tb.Helper()
	var verbs []string
	for _, verb := range []string{"get", "get", "get", "list", "list", "create", "update", "delete", "search", "run"} {
		verbs = append(verbs, terms.Stem(verb))
	}
	exec(tb, r, `create function made_word(n integer) returns text immutable language sql
        return 'w' || translate(n::text, '0123456789', 'bkfhjmnpqv') || 'o'`)
	exec(tb, r, `with s as (insert into sources (status) select 'ok' from generate_series(1, $1) returning id)
        insert into listings (name, origin, source_id) select 'made/' || md5(id::text), 'sync', id from s`, servers)
	exec(tb, r, `insert into tool_search (source_id, tdqs, address, name, summary, scores, flags, document)
        select source_id, tdqs, 'made' || n, 'made' || n, repeat('text ', 25), '{4,2,3,3,4,3}', '{}', array_to_tsvector(
            array['=' || verb || noun, 'n:' || verb, 'n:' || noun, $3, 's:' || tdqs, 'smell:usage_guidelines']
            || array(select made_word(pow(100000, random())::integer) from generate_series(1, 18 + n * 0)))
        from (
            select source_id, n, (12 + 13 * (random() + random() + random()))::integer - 1 as tdqs,
                ($2::text[])[1 + floor(random() * 10)] as verb, made_word(pow(5000, random())::integer) as noun
            from listings, generate_series(1, $1) n where origin = 'sync' order by source_id offset 0
        ) made`, toolsEach, verbs, terms.Stem("data"))
	exec(tb, r, `insert into listing_search (listing_id, source_id, name, ranked, status, score, gain, tool_count, tokens, changed_at, cause, aspects, document)
        select id, source_id, name, true, 'ok', 15 + random() * 30, random() * 6 - 3, $1, 900, now() - random() * interval '90 days',
            'definitions_changed', '{4,4,4,4}', array_to_tsvector(array['status:ok', 'n:' || made_word(pow(100000, random())::integer)] || array(
                select replace(term, 'n:', 't:') from tool_search t, unnest(tsvector_to_array(t.document)) term
                where t.source_id = l.source_id and term not like '=%' and term not like 's:%' and (term not like 'w%' or random() < 0.5)))
        from listings l where origin = 'sync'`, toolsEach)
	exec(tb, r, `insert into search_words select made_word(n), made_word(n) from generate_series(1, $1) n`, min(100_000, 5*servers))
	vocabulary := terms.NewDocument()
	vocabulary.AddText(terms.Name, "data get list create update delete search run")
	if err := r.DB.SaveVocabulary(tb.Context(), vocabulary.Vocabulary); err != nil {
		tb.Fatal(err)
	}
	exec(tb, r, "vacuum analyze")
}

// For the full size: go test ./internal/search -run NONE -bench Search -timeout 30m -servers 100000
func BenchmarkSearch(b *testing.B) {
	r := apptest.Start(b)
	fill(b, r, *benchServers, 10)
	x := search.New(r.DB)
	for _, test := range []struct {
		name string
		q    search.Query
	}{
		{"listing", search.Query{}},
		{"rare", search.Query{Text: "wfhjmo"}},
		{"common", search.Query{Text: "get"}},
		{"everywhere", search.Query{Text: "data"}},
		{"phrase", search.Query{Text: "create wfo who"}},
		{"never-together", search.Query{Text: "get delete"}},
		{"typo", search.Query{Text: "craete wfo"}},
		{"two-slips", search.Query{Text: "wfhjmxxo"}},
		{"filter", search.Query{Text: "get", Smell: "usage_guidelines", Sort: "lowest"}},
	} {
		run := func(kind string, find func(search.Query) (next string, err error)) {
			// A listing's last page, and the twentieth of a search.
			deep := test.q
			for page := 0; deep.Text == "" || page < 20; page++ {
				deep.Limit = search.MaxLimit
				next, err := find(deep)
				if err != nil {
					b.Fatal(err)
				}
				if deep.Limit = 0; next == "" {
					break
				}
				deep.Cursor = next
			}
			for i, q := range []search.Query{test.q, deep} {
				b.Run(kind+"/"+test.name+[]string{"/first", "/deep"}[i], func(b *testing.B) {
					for b.Loop() {
						if _, err := find(q); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
		run("tools", func(q search.Query) (string, error) {
			page, err := x.Tools(b.Context(), q)
			return page.NextCursor, err
		})
		run("servers", func(q search.Query) (string, error) {
			page, err := x.Servers(b.Context(), q)
			return page.NextCursor, err
		})
	}
}
