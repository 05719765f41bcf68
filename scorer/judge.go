package scorer

import "context"

// A Judge holds the opinions that the rubric asks for. It must be safe for
// concurrent use.
type Judge interface {
	// Info names the judge.
	Info() JudgeInfo
	// JudgeTool grades one tool that has a description. siblings has the names
	// of the server's other tools if Info says that the judge reads them.
	JudgeTool(ctx context.Context, tool *Tool, siblings []string) (Judgement, error)
	// JudgeSet grades a server's tools as a whole.
	JudgeSet(ctx context.Context, set Set) (SetJudgement, error)
}

// JudgeInfo identifies a judge.
type JudgeInfo struct {
	// Name is the kind of judge: "local" or "llm".
	Name string
	// Version changes whenever the judge's output can.
	Version string
	// Model is the language model behind the judge, if there is one.
	Model string
	// ReadsSiblings is false when a judgement depends on the definition alone,
	// and so holds for any server.
	ReadsSiblings bool
}

// ID returns the judge's full name, as in "local/1" or "llm/1/gpt-5".
func (i JudgeInfo) ID() string {
	if i.Model == "" {
		return i.Name + "/" + i.Version
	}
	return i.Name + "/" + i.Version + "/" + i.Model
}

// Judgement is a judge's opinion of one tool.
type Judgement struct {
	Verdicts PerDimension[Verdict]
	// Contradiction is true when the description contradicts an annotation.
	// The verdict on behavior says how.
	Contradiction bool
	Summary       string
	// LowConfidence, when not empty, says why the judge could not read the
	// description properly.
	LowConfidence string
}

// Verdict is one whole-number score from 1 to 5, and the reasons for it.
type Verdict struct {
	Score         int    `json:"score"`
	Justification string `json:"justification"`
	// Fix is the one change that would raise the score most, and FixScore
	// what the judge expects the score to be after it. Zero means a point more.
	Fix      string `json:"fix,omitempty"`
	FixScore int    `json:"fixScore,omitempty"`
	// Evidence marks the words of the description that moved the score.
	Evidence []Evidence `json:"evidence,omitempty"`
	// NamedTools are other tools whose mention earned credit.
	NamedTools []string `json:"namedTools,omitempty"`
	// Caveat is set by [NewReport] when the server lacks one of NamedTools.
	Caveat string `json:"caveat,omitempty"`
}

// Evidence is a span of a tool's description, in UTF-8 bytes.
type Evidence struct {
	// Cue says what the judge saw there, as in "named alternative".
	Cue   string `json:"cue"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	// Against is true when the span lowered the score.
	Against bool `json:"against,omitempty"`
}

// Set is a server's tools, put before a judge as a whole.
type Set struct {
	// Tools is sorted by name, so that the order sent cannot change a score.
	Tools []*Tool
	// Candidates index into Tools.
	Candidates []ShadowCandidate
}

// SetJudgement is a judge's opinion of a [Set].
type SetJudgement struct {
	Verdicts PerAspect[Verdict]
	Summary  string
	// Shadows has one answer for each of the set's candidates, in order.
	Shadows []ShadowVerdict
}

// ShadowVerdict says whether a candidate pair really answers the same question.
type ShadowVerdict struct {
	Overlaps      bool
	Justification string
}
