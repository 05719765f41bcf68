package record

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/search/terms"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
)

// These bound the search rows, whatever a server sends.
const (
	maxName    = 128
	maxSummary = 200
	maxText    = 1000
	// A server is found by the names of its tools up to maxNameWords, and by
	// their summaries while it has under maxSummaryWords.
	maxNameWords    = 1000
	maxSummaryWords = 100
)

// indexedTool is one row of the tool search, as IndexTools reads it.
type indexedTool struct {
	Address string        `json:"address"`
	Name    string        `json:"name"`
	Summary string        `json:"summary"`
	TDQS    int           `json:"tdqs"`
	Scores  []int         `json:"scores"`
	Flags   []scorer.Flag `json:"flags"`
	Terms   []string      `json:"terms"`
}

// index makes card what search finds of its source.
func index(ctx context.Context, tx *db.Tx, card *scorecard.Card) error {
	sourceID := card.Capture.SourceID
	// Rules on the endpoint stay out: it can change with no new scorecard.
	findings := card.Lint(db.Source{})
	server, rows := terms.NewDocument(), []indexedTool{}
	for i := range card.Tools {
		if tool := &card.Tools[i]; tool.Report != nil {
			rows = append(rows, indexTool(tool, findings.Tools[i].Findings, server))
		}
	}
	facets := facetsOf(rows, findings, server)
	facets.SourceID = sourceID

	encoded, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	if err := tx.IndexTools(ctx, sourceID, encoded); err != nil {
		return err
	}
	if err := tx.SaveSourceFacets(ctx, facets); err != nil {
		return err
	}
	if err := tx.SaveVocabulary(ctx, server.Vocabulary); err != nil {
		return err
	}
	return tx.IndexListings(ctx, sourceID)
}

// indexTool also gives server the tool's flags, smells and vocabulary.
func indexTool(tool *scorecard.Tool, findings []lint.Finding, server *terms.Document) indexedTool {
	report, text := tool.Report, plain.Cut(plain.Line(tool.Definition.Description), maxText)
	row := indexedTool{
		Address: tool.Address, Name: plain.Cut(plain.Line(tool.Definition.Name), maxName), Summary: plain.Cut(text, maxSummary),
		TDQS: int(report.TDQS), Flags: append([]scorer.Flag{}, tool.Flags()...),
	}
	for _, score := range report.Scores.All() {
		row.Scores = append(row.Scores, score)
	}

	doc := terms.NewDocument()
	doc.Vocabulary = server.Vocabulary
	doc.AddExact(row.Name)
	doc.AddText(terms.Name, row.Name+" "+plain.Cut(tool.Definition.Title, maxName))
	doc.AddText(terms.Body, text)
	doc.Add(terms.Score.Label(strconv.Itoa(row.TDQS)), terms.Tier.Label(string(report.Tier)))
	for _, finding := range findings {
		doc.Add(terms.Rule.Label(finding.Rule))
	}
	for _, d := range []*terms.Document{doc, server} {
		for _, flag := range row.Flags {
			d.Add(terms.Flag.Label(string(flag)))
		}
		for _, smell := range report.Smells {
			d.Add(terms.Smell.Label(string(smell)))
		}
	}
	row.Terms = doc.Terms()
	return row
}

func facetsOf(tools []indexedTool, findings *lint.Report, server *terms.Document) db.SaveSourceFacetsParams {
	facets := db.SaveSourceFacetsParams{Flags: []string{}, Rules: []string{}, Ready: []string{}}
	for _, tool := range tools {
		if server.Words() < maxNameWords {
			server.AddText(terms.ToolNames, tool.Name)
		}
		for _, flag := range tool.Flags {
			facets.Flags = include(facets.Flags, string(flag))
		}
	}
	for _, tool := range tools {
		if server.Words() < maxSummaryWords {
			server.AddText(terms.Body, tool.Summary)
		}
	}
	for _, finding := range findings.Findings {
		facets.Rules = include(facets.Rules, finding.Rule)
		server.Add(terms.Rule.Label(finding.Rule))
	}
	for _, readiness := range findings.Readiness {
		if readiness.Ready {
			facets.Ready = include(facets.Ready, string(readiness.Profile))
			server.Add(terms.Ready.Label(string(readiness.Profile)))
		}
	}
	facets.Terms = append([]string{}, server.Terms()...)
	return facets
}

// include adds member to a sorted set.
func include(set []string, member string) []string {
	if i, found := slices.BinarySearch(set, member); !found {
		return slices.Insert(set, i, member)
	}
	return set
}
