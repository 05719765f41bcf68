package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/service"
)

func getScorecardTool() *mcp.Tool {
	schema := schemaFor[scorecardInput]()
	boundLimit(schema)
	return &mcp.Tool{
		Name: "get_scorecard", Title: "Read a listed server's grade", InputSchema: schema,
		Description: "Get the current scorecard of one listed MCP server: its grade, its status, and its weakest tools with the fixes that would raise each. " +
			"Use it to judge a server before adopting it, with a name from search_servers; for definitions that are not listed, use score_tools instead. " +
			"Pass tool to see one tool, whatever its rank. " +
			"Reads the stored result of the last check and does not trigger a new one. Fails if the name is unknown; a server with no scorecard yet returns only its status.",
	}
}

func scoreToolsTool() *mcp.Tool {
	schema := schemaFor[scoreInput]()
	boundLimit(schema)
	tools := schema.Properties["tools"]
	tools.Items, tools.MinItems = &jsonschema.Schema{Type: "object"}, new(1)
	return &mcp.Tool{
		Name: "score_tools", Title: "Grade your own tool definitions", InputSchema: schema,
		Description: "Score MCP tool definitions that you supply, and return the overall grade with each tool's score, fixes and lint findings, weakest first. " +
			"Use it while writing or revising your own tools; for a server that is already listed, use get_scorecard instead. " +
			"Pass all of a server's tools together, because coherence is judged on the set. " +
			"Nothing is stored or published, and the same input always gets the same scores. Rate limited; a request over 1 MiB fails.",
	}
}

type scorecardInput struct {
	Server string `json:"server" jsonschema:"The server's name as namespace/name, such as toolscore/registry."`
	Tool   string `json:"tool,omitempty" jsonschema:"Exact name of the only tool to detail."`
	Limit  int    `json:"limit,omitempty" jsonschema:"Most tools to detail, from the weakest up."`
}

type scoreInput struct {
	Tools []map[string]any `json:"tools" jsonschema:"Definitions as tools/list returns them: name, description, inputSchema, and any title, annotations and outputSchema."`
	Limit int              `json:"limit,omitempty" jsonschema:"Most tools to detail, from the weakest up. All count toward the grade."`
}

type serverGrades struct {
	Page       string `json:"page" jsonschema:"The scorecard for people, with history."`
	Status     string `json:"status" jsonschema:"Outcome of the last check, such as ok or auth_required."`
	ScoredAt   string `json:"scoredAt,omitempty" jsonschema:"When this scorecard was made, in RFC 3339."`
	Unverified bool   `json:"unverified,omitempty" jsonschema:"True for an upload with no proof of ownership."`
	Grades
}

// Grades is a report cut down to what an agent can act on. It is exported so
// that its keys show where it is embedded.
type Grades struct {
	Score     float64     `json:"score,omitempty" jsonschema:"Overall score from 1 to 5. Absent if unscored."`
	Tier      string      `json:"tier,omitempty" jsonschema:"Grade from A to F; B passes."`
	Coherence string      `json:"coherence,omitempty" jsonschema:"How well the tools work as a set."`
	Judge     string      `json:"judge,omitempty" jsonschema:"Who scored, with its version."`
	ToolCount int         `json:"toolCount" jsonschema:"How many tools there are, detailed or not."`
	Tools     []toolGrade `json:"tools" jsonschema:"The weakest first."`
}

type toolGrade struct {
	Name     string         `json:"name" jsonschema:"The tool's name."`
	Score    float64        `json:"score" jsonschema:"From 1 to 5."`
	Tier     string         `json:"tier" jsonschema:"Grade from A to F."`
	Scores   map[string]int `json:"scores" jsonschema:"The six dimensions, each from 1 to 5."`
	Flags    []scorer.Flag  `json:"flags,omitempty" jsonschema:"Serious faults, such as No Description."`
	Fixes    []string       `json:"fixes,omitempty" jsonschema:"What to write next, for each dimension that can rise."`
	Findings []string       `json:"findings,omitempty" jsonschema:"Lint errors and warnings, which do not move the score."`
}

func (s *Server) getScorecard(ctx context.Context, in scorecardInput, _ json.RawMessage) (serverGrades, error) {
	server, card, err := s.Scorecard(ctx, in.Server)
	if errors.Is(err, lookup.ErrNotFound) {
		err = service.Errorf(http.StatusNotFound, "no server is called %q; search_servers finds names", in.Server)
	}
	if err != nil {
		return serverGrades{}, err
	}
	out := serverGrades{Page: s.BaseURL + link.Server(in.Server), Status: string(server.Source.Status), Unverified: !server.Listing.Ranked()}
	if card == nil {
		out.Tools = []toolGrade{}
		return out, nil
	}
	only := card.Tool(in.Tool)
	if in.Tool != "" && only == nil {
		return out, service.Errorf(http.StatusNotFound, "%s has no tool called %q", in.Server, in.Tool)
	}
	findings, tools := card.Lint(server.Source), []toolGrade{}
	for i := range card.Tools {
		if tool := &card.Tools[i]; tool.Report != nil && (in.Tool == "" || tool == only) {
			tools = append(tools, gradeOf(tool.Report, findings.Tools[i].Findings))
		}
	}
	out.ScoredAt, out.Grades = card.At.Format(time.RFC3339), gradesOf(card.Report, tools, in.Limit)
	return out, nil
}

// scoreTools reads the arguments as they were sent, so that the hashes and scores
// are those that the same list gets anywhere else.
func (s *Server) scoreTools(ctx context.Context, in scoreInput, arguments json.RawMessage) (Grades, error) {
	scored, err := s.ScoreList(ctx, arguments)
	if err != nil {
		return Grades{}, err
	}
	findings, tools := scored.Lint(lint.Options{}), []toolGrade{}
	for i := range scored.Report.Tools {
		tools = append(tools, gradeOf(&scored.Report.Tools[i], findings.Tools[i].Findings))
	}
	return gradesOf(scored.Report, tools, in.Limit), nil
}

func gradesOf(report *scorer.Report, tools []toolGrade, limit int) Grades {
	slices.SortStableFunc(tools, func(a, b toolGrade) int { return cmp.Compare(a.Score, b.Score) })
	g := Grades{Judge: report.Judge, ToolCount: report.Server.ToolCount, Tools: tools[:min(len(tools), limit)]}
	if score := report.ServerScore; score != nil {
		g.Score, g.Tier, g.Coherence = score.OverallScore.Float(), string(score.OverallTier), score.CoherenceSummary
	}
	return g
}

func gradeOf(report *scorer.ToolReport, findings []lint.Finding) toolGrade {
	g := toolGrade{
		Name: plain.Cut(plain.Line(report.Name), 128), Score: report.TDQS.Float(), Tier: string(report.Tier),
		Scores: map[string]int{}, Flags: slices.Concat(report.Flags, report.ServerFlags),
	}
	for dimension, verdict := range report.Justifications.All() {
		if g.Scores[string(dimension)] = verdict.Score; verdict.Fix != "" {
			g.Fixes = append(g.Fixes, dimension.Label()+": "+plain.Line(verdict.Fix))
		}
	}
	for _, f := range findings {
		if f.Severity != lint.Info {
			g.Findings = append(g.Findings, fmt.Sprintf("%s %s: %s %s", f.Severity, f.Rule, f.Message, f.Fix))
		}
	}
	return g
}
