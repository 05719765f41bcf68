package effects

import "github.com/toolscore/toolscore/internal/prose"

// changingSQL are the statements that write.
var changingSQL = prose.NewWords("insert update delete drop alter dml ddl")

// namesChangingSQL notes an opening such as "Execute (INSERT, UPDATE) SQL".
func (r *reader) namesChangingSQL(tokens []prose.Token, effect Effect) {
	if refusals.Find(tokens) >= 0 {
		return
	}
	for i := range tokens[:min(len(tokens), 4)] {
		if r.isChangingSQL(&tokens[i]) {
			effect.Span = prose.SpanOf(tokens[:i+1])
			effect.Quote = r.text.Slice(effect.Span)
			r.note(Writes, effect)
		}
	}
}

// isChangingSQL goes by capitals, which tell a statement from an ordinary verb.
func (r *reader) isChangingSQL(t *prose.Token) bool {
	return changingSQL.Has(t.Stem) && r.text.Source[t.End-1] < 'a'
}

// listsChangingSQL notes a sentence such as "Supports SELECT, INSERT and UPDATE"
// in a tool that runs statements. Any word of refusal in it makes it a list of
// what is not allowed.
func (r *reader) listsChangingSQL(tokens []prose.Token) {
	first, last, count := -1, -1, 0
	for i := range tokens {
		t := &tokens[i]
		if refusals.Has(t.Stem) || t.Kind == prose.Identifier {
			return
		}
		if r.isChangingSQL(t) {
			if last, count = i, count+1; first < 0 {
				first = i
			}
		}
	}
	if count > 1 && offers.Find(tokens[:first]) >= 0 {
		span := prose.SpanOf(tokens[first : last+1])
		r.note(Writes, Effect{Quote: r.text.Slice(span), Span: span, Sure: r.named.sense != reads})
	}
}

var (
	offers   = prose.NewWords("use support accept allow")
	refusals = prose.NewWords(`no not never cannot can't don't doesn't won't only except without instead other reject refuse block forbid forbidden
		prohibit disallow deny denied disable unsupported fail error`)
)
