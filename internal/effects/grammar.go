package effects

import (
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
)

// mainVerb returns the index of the verb that opens s, or -1. A label or a
// tag, as in "[Admin] Delete", may come first.
func (r *reader) mainVerb(s *prose.Sentence) int {
	if word := s.Tokens[0].Text; s.IsHeading() && len(s.Tokens) < 3 || s.Label == 1 && (word == "important" || word == "note") {
		return -1
	}
	if s.Label > 0 && s.Label < 4 {
		if i := skipPreamble(s.Tokens, s.Label); i >= 0 && !IsVerb(s.Tokens[0].Text) {
			return i
		}
	}
	if i := skipPreamble(s.Tokens, 0); i >= 0 {
		return i
	}
	for k := 1; k < min(5, len(s.Tokens)); k++ {
		gap := r.text.Source[s.Tokens[k-1].End:s.Tokens[k].Start]
		if s.Tokens[k].Pause == '-' || s.Tokens[k].Pause == '|' || strings.Contains(gap, "]") {
			return skipPreamble(s.Tokens, k)
		}
	}
	return -1
}

func skipPreamble(tokens []prose.Token, from int) int {
	for i := from; i < min(from+8, len(tokens)); i++ {
		t := &tokens[i]
		isPreamble := preamble.Has(t.Stem)
		if t.Text == "enable" || t.Text == "enables" {
			isPreamble = i+1 < len(tokens) && (preamble.Has(tokens[i+1].Stem) || strings.HasSuffix(tokens[i+1].Text, "ing")) && !hasObject(tokens, i)
		}
		if verbAt(tokens, i).sense != noVerb && !isPreamble {
			if i > from && (tokens[i-1].Text == "a" || tokens[i-1].Text == "an" || tokens[i-1].Text == "the") {
				return -1
			}
			return i
		}
		if !isPreamble && !strings.HasSuffix(t.Text, "ly") {
			return -1
		}
	}
	return -1
}

// verbAt looks up tokens[i], reading "bulk-delete" as "delete".
func verbAt(tokens []prose.Token, i int) verb {
	word := tokens[i].Text
	if word == "bulk-load" {
		word = "import"
	} else if tokens[i].Kind == prose.Compound {
		if prefix, rest, _ := strings.Cut(word, "-"); prefix == "re" || preamble.Has(prose.StemOf(prefix)) {
			word = rest
		}
	}
	if i+1 < len(tokens) && tokens[i+1].Text == "of" && word != "list" {
		return verb{}
	}
	return verbs[word]
}

// joined reports whether tokens[k] is a second verb of the subject of
// tokens[first], as in "finds and deletes".
func joined(tokens []prose.Token, first, k int) bool {
	before := tokens[k-1].Text
	if k > first+1 && strings.HasSuffix(before, "ly") {
		before = tokens[k-2].Text
	}
	if verbAt(tokens, first).base == "manage" {
		// "Manage users: add, update or delete" lists what it does.
		return (tokens[k].Pause != 0 || before == "and" || before == "or") && IsVerb(tokens[k].Text) &&
			(plainWrites.Has(tokens[k].Stem) || tokens[k].Text == "remove")
	}
	if before != "and" && before != "or" && before != "then" && (k > first+2 || tokens[k].Pause != ',' && tokens[k].Pause != '/') {
		return false
	}
	v := verbAt(tokens, k)
	if v.sense < controls || (v.base == tokens[k].Text) != IsVerb(tokens[first].Text) || prose.Negated(tokens, k) {
		return false
	}
	for _, t := range tokens[first+1 : k] {
		switch t.Text {
		case "how", "that", "who", "which", "can", "to", "when", "if", "whether", "before", "after", "including", "like", "as":
			return k <= first+2
		}
		if t.Pause == '(' || t.Pause == ':' {
			return false
		}
	}
	return hasObject(tokens, k) || k <= first+2 && !nounLike.Has(tokens[k].Stem)
}

// hasObject reports whether a word that starts a noun phrase follows tokens[i].
func hasObject(tokens []prose.Token, i int) bool {
	if i+1 == len(tokens) || tokens[i+1].Pause != 0 {
		return false
	}
	switch tokens[i+1].Text {
	case "a", "an", "the", "it", "them", "all", "its", "their", "any", "every", "each", "new", "existing", "one":
		return true
	}
	return false
}
