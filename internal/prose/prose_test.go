package prose_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/prose"
)

func TestSentences(t *testing.T) {
	for source, want := range map[string][]string{
		"Lists pets. Sorted, e.g. by age! Done":            {"Lists pets", "Sorted, e.g. by age", "Done"},
		"Lists all the pets that\n  live in v1.2 shelters": {"Lists all the pets that\n  live in v1.2 shelters"},
		"Args:\n  kind: the kind of the pet\n  age: years": {"Args", "kind: the kind of the pet", "age: years"},
		"Steps\n1. Open it\n- Close it":                    {"Steps", "Open it", "Close it"},
		"列出宠物。按年龄排序":                                       {"列出宠物", "按年龄排序"},
		"<tips>Feed them</tips>Walk them.Then rest":        {"tips", "Feed them", "Walk them", "Then rest"},
		"Lists pets Use it daily":                          {"Lists pets", "Use it daily"},
		" \n...":                                           nil,
	} {
		text := prose.Parse(source)
		var got []string
		for _, s := range text.Sentences {
			got = append(got, text.Slice(s.Span))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestTokenKinds(t *testing.T) {
	var got []prose.Kind
	for _, token := range prose.Parse("GitHub doesn’t 25 read-only get_pet getPet https://example.com/a. größe").Tokens {
		got = append(got, token.Kind)
	}
	want := []prose.Kind{prose.Word, prose.Word, prose.Number, prose.Compound, prose.Identifier, prose.Identifier, prose.URL, prose.Foreign}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStems(t *testing.T) {
	seen := prose.Words{}
	for _, forms := range []string{
		"delete deletes deleted deleting", "query queries queried", "use uses used using", "run runs running",
		"save saves saved saving", "add adds added", "status statuses", "note notes", "not", "need needs needed", "user users user's",
	} {
		if set := prose.NewWords(forms); len(set) != 1 {
			t.Errorf("%s: %d stems", forms, len(set))
		}
		if !seen.Add(prose.StemOf(strings.Fields(forms)[0])) {
			t.Errorf("%s shares a stem with another word", forms)
		}
	}
}

func TestSplitName(t *testing.T) {
	for name, want := range map[string]string{
		"getHTTPStatus": "get http status", "a.b/c-d_e f": "a b c d e f", "listURLs": "list urls", "GET_ALL": "get all", "__": "",
	} {
		if got := strings.Join(prose.SplitName(name), " "); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestPhrases(t *testing.T) {
	phrases := new(prose.Phrases[string]).Add("limit", "up to #, ^max~ * rows").Add("failure", "fail~ if|when")
	for source, want := range map[string]string{
		"Gives up to 50":             "limit",
		"Gives up to you":            "",
		"Pets; max of fifty rows":    "limit",
		"The max of fifty rows":      "",
		"It failed when it was late": "failure",
	} {
		if m, _ := phrases.First(prose.Parse(source).Tokens); m.Value != want {
			t.Errorf("%s: got %q, want %q", source, m.Value, want)
		}
	}
}

func TestIsForeign(t *testing.T) {
	for source, want := range map[string]bool{
		"Lists the cafés of a city":          false,
		"Fetch weather":                      false,
		"Lista los gatos de un refugio":      true,
		"Listet die Katzen eines Tierheims.": true,
		"列出 shelter_id 的宠物":                  true,
	} {
		if got := prose.IsForeign(prose.Parse(source).Tokens); got != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# Use\n- `get_x` (e.g. https://a.b/c). 列出：don’t\n1. x: y")
	f.Fuzz(func(t *testing.T, source string) {
		text, end := prose.Parse(source), 0
		for _, s := range text.Sentences {
			if s.Label > len(s.Tokens) || s.Span != prose.SpanOf(s.Tokens) {
				t.Fatalf("bad sentence %+v", s)
			}
			for _, token := range s.Tokens {
				if token.Start < end || token.End <= token.Start || utf8.ValidString(source) && !utf8.ValidString(text.Slice(token.Span)) {
					t.Fatalf("bad token %+v after %d", token, end)
				}
				end = token.End
			}
		}
		if slices.Contains(prose.SplitName(source), "") {
			t.Fatal("a name has an empty word")
		}
	})
}
