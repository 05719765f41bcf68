package scorer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Report is the result of scoring a server. Its JSON keeps the names of the
// reference TDQS implementation, and adds to them.
type Report struct {
	SpecVersion string    `json:"specVersion"`
	GeneratedAt time.Time `json:"generatedAt"`
	// Model is the language model that judged, or the local judge's ID.
	Model string `json:"model"`
	// Judge is the judge's ID; see [JudgeInfo.ID].
	Judge  string `json:"judge"`
	Server Server `json:"server"`
	// ServerScore is nil for an unscored server; see [ErrTooFewScored].
	ServerScore *ServerScore `json:"serverScore"`
	// NextTier is nil for a server that is unscored or already an A.
	NextTier *TierPath    `json:"nextTier,omitempty"`
	Tools    []ToolReport `json:"tools"`
	// Unscored names the tools on which the judge failed.
	Unscored []string `json:"unscored,omitempty"`
}

// Server names what a report is about.
type Server struct {
	Name      string `json:"name"`
	ToolCount int    `json:"toolCount"`
}

// NewReport puts a server's scores together and adds what only the whole set
// shows: shadowing flags, caveats and the path to the next tier. It keeps the
// order of scored and does not change it. score may be nil.
func NewReport(judge JudgeInfo, server string, scored []ToolReport, unscored []string, score *ServerScore) *Report {
	r := &Report{
		SpecVersion: SpecVersion,
		GeneratedAt: time.Now().UTC().Truncate(time.Millisecond),
		Model:       cmp.Or(judge.Model, judge.ID()),
		Judge:       judge.ID(),
		Server:      Server{Name: server, ToolCount: len(scored) + len(unscored)},
		ServerScore: score,
		Tools:       append(make([]ToolReport, 0, len(scored)), scored...),
		Unscored:    unscored,
	}
	r.noteMissingTools()
	if score != nil {
		r.flagShadowed()
		r.NextTier = pathToNextTier(r.Tools, score)
	}
	return r
}

func (r *Report) flagShadowed() {
	type key struct {
		name string
		cost int
	}
	shadowed := make(map[key]bool, len(r.ServerScore.ShadowingRisks))
	for _, risk := range r.ServerScore.ShadowingRisks {
		shadowed[key{risk.Tool, risk.InvocationCost}] = true
	}
	for i := range r.Tools {
		if tool := &r.Tools[i]; shadowed[key{tool.Name, tool.ContextSignals.InvocationCost}] {
			tool.ServerFlags = []Flag{FlagShadowing}
		}
	}
}

// noteMissingTools says where a judge that sees one definition at a time gave
// credit for naming a tool that is not there.
func (r *Report) noteMissingTools() {
	present := make(map[string]bool, r.Server.ToolCount)
	for _, name := range r.Unscored {
		present[strings.ToLower(name)] = true
	}
	for i := range r.Tools {
		present[strings.ToLower(r.Tools[i].Name)] = true
	}
	for i := range r.Tools {
		for _, d := range Dimensions() {
			verdict := r.Tools[i].Justifications.At(d)
			missing := slices.DeleteFunc(slices.Clone(verdict.NamedTools), func(name string) bool {
				return present[strings.ToLower(name)]
			})
			if len(missing) > 0 {
				verdict.Caveat = fmt.Sprintf("This score includes credit for naming %s, which this server does not list.",
					strings.Join(missing, ", "))
			}
		}
	}
}
