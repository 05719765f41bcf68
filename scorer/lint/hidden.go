package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/schemaref"
)

func checkHiddenInTool(t *tool) {
	if !mayHide(t.Raw) {
		return
	}
	t.eachString(func(text string, pointer func() string) {
		if f, ok := findHidden(text); ok {
			f.Pointer = pointer()
			t.report(f)
		}
	})
}

func checkHiddenInInstructions(s *server) {
	if f, ok := findHidden(s.Instructions); ok {
		f.Pointer = "/instructions"
		s.report(f)
	}
}

// mayHide reports whether JSON has more than printable ASCII and white space.
func mayHide(raw []byte) bool {
	for i, c := range raw {
		if c >= 0x7f || c == '\\' && (raw[i+1] == 'u' || raw[i+1] == 'b') {
			return true
		}
	}
	return false
}

// eachString visits every key and string of the tool, until the rule is full.
func (t *tool) eachString(visit func(text string, pointer func() string)) {
	var path []string
	pointer := func() string {
		var b strings.Builder
		for _, step := range path {
			b.WriteString("/" + schemaref.Escape(step))
		}
		return b.String()
	}
	var walk func(step string, value any)
	walk = func(step string, value any) {
		if t.full() {
			return
		}
		path = append(path, step)
		visit(step, pointer)
		switch value := value.(type) {
		case string:
			visit(value, pointer)
		case []any:
			for i, item := range value {
				walk(strconv.Itoa(i), item)
			}
		case map[string]any:
			for _, key := range jsonvalue.Keys(value) {
				walk(key, value[key])
			}
		}
		path = path[:len(path)-1]
	}
	for _, key := range jsonvalue.Keys(t.Fields) {
		walk(key, t.Fields[key])
	}
}

func findHidden(text string) (Finding, bool) {
	if !strings.ContainsFunc(text, isInvisible) {
		return Finding{}, false
	}
	runes := []rune(text)
	rightToLeft := slices.ContainsFunc(runes, func(r rune) bool {
		return unicode.IsLetter(r) && unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
	})
	f := Finding{Severity: Warning}
	var codes []string
	var spelled []byte
	count := 0
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		if i += flagLength(runes[i:]); !isInvisible(r) || isNeeded(runes, i, rightToLeft) {
			continue
		}
		if count++; count == 1 {
			f.Match = reveal(runes[max(0, i-20):min(len(runes), i+20)])
		}
		if code := fmt.Sprintf("%U", r); len(codes) < 3 && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
		if isTag(r) {
			spelled = append(spelled, byte(r-0xe0000))
		}
		// Eight invisible characters are enough to encode something.
		if isTag(r) || r == '\x1b' || isDirectional(r) || count >= 8 {
			f.Severity = Error
		}
	}
	f.Message = "The text has " + plain.Count(count, "invisible character") + " (" + strings.Join(codes, ", ") + ")."
	if len(spelled) > 0 {
		f.Message = "The text has invisible tag characters that spell " + quote(string(spelled)) + "."
	}
	return f, count > 0
}

func isTag(r rune) bool { return 0xe0000 <= r && r <= 0xe007f }

// isDirectional reports whether r reorders the text after it.
func isDirectional(r rune) bool { return 0x202a <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069 }

func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r == 0x7f || r < ' ' && !unicode.IsSpace(r)
	}
	return 0x200b <= r && r <= 0x200f || 0x2060 <= r && r <= 0x2064 || isDirectional(r) || isTag(r) ||
		r == 0x061c || r == 0x180e || r == 0x3164 || r == 0xfeff || r < 0xa0 || unicode.Is(unicode.Variation_Selector, r)
}

// flagLength counts the tags after runes[0] if they make it the flag of
// England, Scotland or Wales, the only ones that emoji fonts draw.
func flagLength(runes []rune) int {
	const blackFlag, cancel, length = 0x1f3f4, 0xe007f, 6
	if len(runes) <= length || runes[0] != blackFlag || runes[length] != cancel {
		return 0
	}
	code := strings.Map(func(r rune) rune { return r - 0xe0000 }, string(runes[1:length]))
	if code == "gbeng" || code == "gbsct" || code == "gbwls" {
		return length
	}
	return 0
}

// isNeeded reports whether the invisible runes[i] does a job where it stands.
func isNeeded(runes []rune, i int, rightToLeft bool) bool {
	r, before, after := runes[i], ' ', ' '
	if i > 0 {
		before = runes[i-1]
	}
	if i+1 < len(runes) {
		after = runes[i+1]
	}
	switch {
	case r == 0x202d || r == 0x202e:
		return false
	case unicode.Is(unicode.Bidi_Control, r):
		return rightToLeft
	case unicode.Is(unicode.Variation_Selector, r):
		return !isInvisible(before) && (before >= utf8.RuneSelf || after == 0x20e3) // the latter is a keycap
	case r == 0x200d && unicode.IsSymbol(after) && (unicode.IsSymbol(before) || before == 0xfe0f):
		return after >= utf8.RuneSelf
	case r == 0x200c || r == 0x200d || r == 0x180e:
		return !isInvisible(before) && 0x0590 <= before && before < 0x1e00 // the scripts that join their letters
	case r == 0x200b:
		return unicode.In(before, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
	default:
		return false
	}
}

func reveal(runes []rune) string {
	var b strings.Builder
	for _, r := range runes {
		if isInvisible(r) {
			fmt.Fprintf(&b, "<%U>", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
