package diff_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/scorer/diff"
)

// marked checks that the spans spell both texts, and writes them as [-old-]{+new+}.
func marked(t *testing.T, before, after string) string {
	t.Helper()
	var all, was, now strings.Builder
	for _, span := range diff.Words(before, after) {
		format := map[diff.Op]string{diff.Equal: "%s", diff.Delete: "[-%s-]", diff.Insert: "{+%s+}"}[span.Op]
		fmt.Fprintf(&all, format, span.Text)
		if span.Op != diff.Insert {
			was.WriteString(span.Text)
		}
		if span.Op != diff.Delete {
			now.WriteString(span.Text)
		}
	}
	if was.String() != before || now.String() != after {
		t.Fatalf("the spans of %.200q and %.200q spell %.200q and %.200q", before, after, was.String(), now.String())
	}
	return all.String()
}

func TestWords(t *testing.T) {
	for _, tc := range []struct{ before, after, want string }{
		{"", "", ""},
		{"", "New.", "{+New.+}"},
		{"Use get_user, or not.", "Use get_users, or not!", "Use [-get_user-]{+get_users+}, or not[-.-]{+!+}"},
		{"查询今天的天气", "查询明天的天气", "查询[-今-]{+明+}天的天气"},
		{"cafe\u0301 noir", "cafe noir", "[-cafe\u0301-]{+cafe+} noir"},
	} {
		if got := marked(t, tc.before, tc.after); got != tc.want {
			t.Errorf("got %q, want %q", got, tc.want)
		}
	}
}

func TestWordsSpellBothTexts(t *testing.T) {
	m := maker{rand.New(rand.NewPCG(5, 6))}
	text := func() string {
		var b strings.Builder
		for range m.IntN(20) {
			b.WriteString(m.pick("a", "b", " ", " ", ".", "\n", "天", "\xff").(string))
		}
		return b.String()
	}
	for range 5000 {
		marked(t, text(), text())
	}
}

func TestWordsOnHugeTexts(t *testing.T) {
	sentence := func(word string) string { return strings.Repeat(" "+word, 2000) + "." }
	before, after := sentence("a")+" Kept."+sentence("b"), sentence("c")+" Kept."+sentence("d")
	if got := marked(t, before, after); !strings.Contains(got, "+} Kept.[-") {
		t.Error("the sentence that both have is shown as changed")
	}
	marked(t, strings.Repeat("a b. ", 50_000), strings.Repeat("b c. ", 50_000))
	long := strings.Repeat("word ", 300_000)
	if got := marked(t, long+"a "+long, long+"b "+long); !strings.Contains(got, " [-a-]{+b+} ") {
		t.Error("one changed word was not found")
	}
}

func FuzzWords(f *testing.F) {
	f.Add("Lists all notes.", "Lists 天气 notes")
	f.Fuzz(func(t *testing.T, before, after string) { marked(t, before, after) })
}
