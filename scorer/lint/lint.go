// Package lint finds faults in MCP tool definitions: against the protocol,
// against the rules of the Anthropic and OpenAI directories, and in what the
// prose tells a model. Findings stand beside the score and never move it.
//
// [Rules] lists the rules and [Check] runs them. Exact rules follow from the
// JSON. Inferred rules read English prose, can be wrong, and say so. Rule IDs
// are stable; rules may be added, and their wording may change.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/toolscore/toolscore/scorer"
)

// Options tune [Check]. The zero value is ready to use.
type Options struct {
	// Profile makes what that directory requires an error, and adds its advice.
	Profile Profile
	// Ignore drops findings. It does not change the readiness for a directory.
	Ignore []Ignore
	// Endpoint is what is known of the live server, if the list came from one.
	Endpoint Endpoint
}

// Endpoint is what was seen of a live server. A field that is not known is zero.
type Endpoint struct {
	// Transport is "stdio", "streamable-http", or "sse" for legacy HTTP+SSE.
	Transport string `json:"transport,omitempty"`
	// ProtocolVersion is the revision that was spoken, as in "2025-11-25".
	ProtocolVersion string `json:"protocolVersion,omitempty"`
	// StuckCursor is true when paging through tools/list went round in a circle.
	StuckCursor bool `json:"stuckCursor,omitempty"`
	// StdoutNoise is a sample of what a stdio server printed that was not MCP.
	StdoutNoise string `json:"stdoutNoise,omitempty"`
	// AcceptsForeignOrigin is true when a request with another site's Origin
	// header was tried, and served.
	AcceptsForeignOrigin bool `json:"acceptsForeignOrigin,omitempty"`
}

// Profile is a directory that lists MCP servers.
type Profile string

// The directories. Their rules are as published in October 2026.
const (
	Anthropic Profile = "anthropic"
	OpenAI    Profile = "openai"
)

// Profiles lists the directories.
func Profiles() []Profile { return []Profile{Anthropic, OpenAI} }

// ParseProfile reads a directory's name. The empty string is no profile.
func ParseProfile(text string) (Profile, error) {
	profile := Profile(strings.ToLower(strings.TrimSpace(text)))
	if profile != "" && !slices.Contains(Profiles(), profile) {
		return "", fmt.Errorf("%q is not a profile: use anthropic or openai", text)
	}
	return profile, nil
}

// Label returns the directory's name for people.
func (p Profile) Label() string {
	switch p {
	case Anthropic:
		return "Anthropic"
	case OpenAI:
		return "OpenAI"
	default:
		return string(p)
	}
}

// Ignore names findings to drop: those of one rule, on one tool or on all.
type Ignore struct {
	Rule string
	// Tool is a tool's name, or empty for every tool and the server itself.
	Tool string
}

// ParseIgnore reads "RULE" or "RULE:TOOL", and refuses a rule that does not exist.
func ParseIgnore(text string) (Ignore, error) {
	rule, tool, scoped := strings.Cut(strings.TrimSpace(text), ":")
	if _, ok := LookupRule(rule); !ok {
		return Ignore{}, fmt.Errorf("there is no lint rule %q", rule)
	}
	if tool = strings.TrimSpace(tool); scoped && tool == "" {
		return Ignore{}, fmt.Errorf("%q names no tool after the colon", text)
	}
	return Ignore{rule, tool}, nil
}

// Check runs every rule on list. Apart from its time stamp, the report depends
// only on the arguments. Check is safe for concurrent use.
func Check(list *scorer.List, opts Options) *Report {
	all := rules()
	s := newServer(list, opts.Endpoint)
	s.run(all)

	r := &Report{
		SpecVersion:      scorer.SpecVersion,
		GeneratedAt:      time.Now().UTC().Truncate(time.Millisecond),
		Server:           scorer.Server{Name: list.Name, ToolCount: len(list.Tools)},
		Profile:          opts.Profile,
		Endpoint:         opts.Endpoint,
		Findings:         make([]Finding, 0, len(s.hits)),
		ShadowCandidates: s.shadows,
		Tools:            make([]ToolReport, len(list.Tools)),
	}
	for _, profile := range Profiles() {
		r.Readiness = append(r.Readiness, s.readiness(profile, all))
	}
	r.addFindings(s.hits, opts)

	rest := r.Findings[len(r.ServerFindings()):]
	for i, t := range s.tools {
		n := 0
		for n < len(rest) && rest[n].ToolIndex == i {
			n++
		}
		r.Tools[i] = ToolReport{Name: t.Name, ContextSignals: t.Signals, Flags: t.Gates(), Findings: rest[:n:n], Suggestion: t.suggestion}
		rest = rest[n:]
	}
	return r
}

func (r *Report) addFindings(hits []hit, opts Options) {
	ignored := make(map[Ignore]bool, len(opts.Ignore))
	for _, ignore := range opts.Ignore {
		ignored[ignore] = true
	}
	for _, h := range hits {
		severity, applies := h.severityUnder(opts.Profile)
		switch {
		case !applies:
		case ignored[Ignore{h.Rule, ""}] || ignored[Ignore{h.Rule, h.Tool}]:
			r.Ignored++
		default:
			h.Severity = severity
			r.Findings = append(r.Findings, h.Finding)
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.ToolIndex, b.ToolIndex), cmp.Compare(b.Severity.rank(), a.Severity.rank()))
	})
}
