package lint

import (
	"slices"
	"time"

	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// Report is the result of [Check]. Its JSON keeps the names of the reference
// TDQS implementation, and adds to them.
type Report struct {
	SpecVersion string        `json:"specVersion"`
	GeneratedAt time.Time     `json:"generatedAt"`
	Server      scorer.Server `json:"server"`
	Profile     Profile       `json:"profile,omitempty"`
	Endpoint    Endpoint      `json:"endpoint,omitzero"`
	// Findings has the server's own first, then each tool's, the gravest first.
	Findings []Finding `json:"findings"`
	// Ignored counts the findings that [Options.Ignore] dropped.
	Ignored int `json:"ignored,omitempty"`
	// Readiness has every directory, whatever the profile.
	Readiness        []Readiness              `json:"readiness"`
	ShadowCandidates []scorer.ShadowCandidate `json:"shadowCandidates"`
	// Tools is in the order of the list.
	Tools []ToolReport `json:"tools"`
}

// ToolReport is the part of a [Report] that is about one tool.
type ToolReport struct {
	Name           string         `json:"name"`
	ContextSignals scorer.Signals `json:"contextSignals"`
	// Flags are those of the rubric that need no judge.
	Flags    []scorer.Flag `json:"flags"`
	Findings []Finding     `json:"findings"`
	// Suggestion is nil when the tool declares every hint that applies to it,
	// and its text contradicts none.
	Suggestion *Suggestion `json:"suggestedAnnotations,omitempty"`
}

// Finding is one fault. A rule reports at most ten on one tool.
//
// Message, Match, Why and Fix are plain text on one line, with no control
// characters. Tool and Pointer are as the server sent them, up to 1,024 bytes.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Tool is the tool's name and ToolIndex its place in the list. For a
	// finding on the server itself they are empty and -1.
	Tool      string `json:"tool"`
	ToolIndex int    `json:"toolIndex"`
	Message   string `json:"message"`
	// Pointer is a JSON pointer into the tool, or into the list for a finding
	// on the server. For something missing, it says where that belongs.
	Pointer string `json:"pointer"`
	// Match is the text that the rule matched, shortened.
	Match string `json:"match,omitempty"`
	Why   string `json:"why"`
	Fix   string `json:"fix"`
	// FixTokens is about how many tokens a fix to the prose adds to the
	// definition. It is negative for one that saves some.
	FixTokens int `json:"fixTokens,omitempty"`
	// Inferred is true when the finding rests on a reading of prose.
	Inferred bool `json:"inferred"`
}

// Severity is how much a finding matters.
type Severity string

// The severities, gravest first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

func (s Severity) rank() int { return slices.Index([]Severity{Info, Warning, Error}, s) }

// Count returns how many findings have exactly this severity.
func (r *Report) Count(severity Severity) int {
	n := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			n++
		}
	}
	return n
}

// ServerFindings returns the findings that are about no one tool.
func (r *Report) ServerFindings() []Finding {
	n := 0
	for n < len(r.Findings) && r.Findings[n].ToolIndex < 0 {
		n++
	}
	return r.Findings[:n:n]
}

// Readiness says whether a server meets those rules of a directory that can be
// checked from its tool list. It is no promise of acceptance.
type Readiness struct {
	Profile Profile `json:"profile"`
	// Ready is true when the list has tools, and no error under the profile.
	Ready    bool      `json:"ready"`
	Blockers []Blocker `json:"blockers"`
}

// Blocker is a rule that keeps a server from being ready.
type Blocker struct {
	Rule     string `json:"rule"`
	Summary  string `json:"summary"`
	Inferred bool   `json:"inferred"`
	// Tools names the tools that break it. It is empty if only the server does.
	Tools []string `json:"tools"`
}

func (s *server) readiness(profile Profile, all []Rule) Readiness {
	broken := map[*Rule][]int{}
	for i := range s.hits {
		h := &s.hits[i]
		if severity, applies := h.severityUnder(profile); applies && severity == Error {
			broken[h.rule] = append(broken[h.rule], h.ToolIndex)
		}
	}
	r := Readiness{Profile: profile, Ready: len(broken) == 0 && len(s.tools) > 0, Blockers: []Blocker{}}
	for i := range all {
		indexes, ok := broken[&all[i]]
		if !ok {
			continue
		}
		blocker := Blocker{Rule: all[i].ID, Summary: all[i].Summary, Inferred: all[i].Inferred, Tools: []string{}}
		slices.Sort(indexes)
		for _, index := range slices.Compact(indexes) {
			if index >= 0 {
				blocker.Tools = append(blocker.Tools, prose.Head(s.tools[index].Name, maxEcho))
			}
		}
		r.Blockers = append(r.Blockers, blocker)
	}
	return r
}
