package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// maxPerRule is the most findings that one rule reports on one tool.
const maxPerRule = 10

// maxEcho bounds a name or a pointer, which every finding would repeat.
const maxEcho = 1024

// server is one run of the rules over a list.
type server struct {
	*scorer.List
	endpoint Endpoint
	tools    []*tool
	names    names
	shadows  []scorer.ShadowCandidate

	// rule is the one that is running.
	rule *Rule
	hits []hit
}

// tool is a definition, with what several rules need to know of it.
type tool struct {
	*scorer.Tool
	server     *server
	index      int
	hints      scorer.Hints
	suggestion *Suggestion
	// words are those of the name, and key the name however it is spelled.
	words []string
	key   string
	// topics are the stems of the description, and named the keys of the other
	// tools in it. Both are sorted.
	topics   []prose.Stem
	named    []string
	readable bool
	// reading is set only while the rules on this one tool run.
	*reading
}

// hit is a finding before a profile has had its say.
type hit struct {
	Finding
	rule *Rule
}

func (h *hit) severityUnder(profile Profile) (severity Severity, applies bool) {
	if slices.Contains(h.rule.RequiredBy, profile) {
		return Error, true
	}
	return h.Severity, len(h.rule.OnlyWith) == 0 || slices.Contains(h.rule.OnlyWith, profile)
}

func newServer(list *scorer.List, endpoint Endpoint) *server {
	s := &server{List: list, endpoint: endpoint, shadows: scorer.ShadowCandidates(list.Tools)}
	for i, definition := range list.Tools {
		t := &tool{Tool: definition, server: s, index: i, hints: definition.Signals.AnnotationValues}
		t.words, t.key = prose.SplitName(t.Name), keyOf(t.Name)
		s.tools = append(s.tools, t)
	}
	s.names = namesOf(s.tools)
	return s
}

func (s *server) run(all []Rule) {
	var r reading
	for _, t := range s.tools {
		r.read(t)
		t.reading, t.readable = &r, r.english
		for i := range all {
			if s.rule = &all[i]; s.rule.onTool != nil {
				s.rule.onTool(t)
			}
		}
		t.suggestion, t.reading = t.suggest(), nil
	}
	for i := range all {
		if s.rule = &all[i]; s.rule.onServer != nil {
			s.rule.onServer(s)
		}
	}
}

// report records a finding of the running rule on the server itself.
func (s *server) report(f Finding) { s.record(-1, "", f) }

// report records a finding of the running rule on the tool. The rule supplies
// what f leaves out.
func (t *tool) report(f Finding) { t.server.record(t.index, t.Name, f) }

// full reports whether the running rule has said all that it may of the tool.
func (t *tool) full() bool { return t.server.full(t.index) }

func (s *server) full(index int) bool {
	at := len(s.hits) - maxPerRule
	return at >= 0 && s.hits[at].rule == s.rule && s.hits[at].ToolIndex == index
}

func (s *server) record(index int, name string, f Finding) {
	if s.full(index) {
		return
	}
	f.Rule, f.Why, f.Inferred = s.rule.ID, s.rule.Why, s.rule.Inferred
	f.Severity, f.Fix, f.Message = cmp.Or(f.Severity, s.rule.Severity), cmp.Or(f.Fix, s.rule.Fix), cmp.Or(f.Message, s.rule.Summary)
	f.Tool, f.ToolIndex, f.Match = prose.Head(name, maxEcho), index, shorten(f.Match, 160)
	if len(f.Pointer) > maxEcho {
		f.Pointer = strings.Clone(f.Pointer[:strings.LastIndexByte(f.Pointer[:maxEcho], '/')])
	}
	s.hits = append(s.hits, hit{f, s.rule})
}

// shorten makes someone else's text fit for one line of a finding.
func shorten(text string, limit int) string {
	if text == "" {
		return ""
	}
	return plain.Line(plain.Cut(prose.Head(text, 8*limit), limit))
}

func quote(text string) string { return `"` + shorten(text, 70) + `"` }

// list joins words as in "a, b and c", and counts those past the first few.
func list(words []string) string {
	const limit = 6
	if len(words) > limit {
		words = append(words[:limit-1:limit-1], plain.Count(len(words)-limit+1, "other"))
	}
	text := ""
	for i, word := range words {
		switch {
		case i == 0:
			text = word
		case i == len(words)-1:
			text += " and " + word
		default:
			text += ", " + word
		}
	}
	return text
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return list(quoted)
}

// advise asks for one more sentence, and says what that costs.
func advise(f Finding, sentence string) Finding {
	f.Fix, f.FixTokens = "Add a sentence such as: "+sentence, scorer.EstimateTokens(sentence)
	return f
}
