package terms_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/search/terms"
)

// Stored rows hold these terms, so a change here needs them indexed again.
func TestTermsAreStable(t *testing.T) {
	doc := terms.NewDocument()
	doc.AddExact("listIssues_v2")
	doc.AddText(terms.Name, "listIssues_v2")
	doc.AddText(terms.Body, "Lists the Café's repositories. 天气")
	want := []string{"=listissuesv2", "cafe", "n:issu", "n:list", "n:listissu", "n:v2", "repositori", "s", "天", "天气", "气"}
	if got := doc.Terms(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A term goes between quotes in a tsquery, and PostgreSQL limits its length.
func FuzzTermsAreSafeToQuote(f *testing.F) {
	for _, seed := range []string{"getHTTPStatus", "it's \\ \x00\xff", "e\u0301ﬁＡ", "สวัสดี 서울", "İǅ", strings.Repeat("長", 3000)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc := terms.NewDocument()
		doc.AddExact(text)
		doc.AddText(terms.Body, text)
		for _, term := range doc.Terms() {
			if term == "" || len(term) > 2000 || !utf8.ValidString(term) || strings.ContainsAny(term, "'\\\x00 :") {
				t.Errorf("%q gives the term %q", text, term)
			}
		}
	})
}
