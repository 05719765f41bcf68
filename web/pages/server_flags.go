package pages

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/report"
	"github.com/toolscore/toolscore/web/ui"
)

// flaggedShown bounds the tools named under one flag. The rest are a link away.
const flaggedShown = 8

// flagGroup is the tools that have one flag.
type flagGroup struct {
	flag  scorer.Flag
	count int
	first []flaggedTool
}

type flaggedTool struct {
	report.Tool
	reason string
	answer *catalog.Answer
}

func (s *site) answers(r *http.Request, v serverView) ([]catalog.Answer, error) {
	return s.Catalog.Answers(r.Context(), v.Listing.ID, v.card)
}

// flagGroups sorts the card's flags by kind. tools follows the card's order.
func flagGroups(card *scorecard.Card, tools []report.Tool, answers []catalog.Answer) (groups []flagGroup) {
	for _, flag := range scorer.Flags() {
		group := flagGroup{flag: flag}
		for i := range card.Tools {
			tool := &card.Tools[i]
			if !slices.Contains(tool.Flags(), flag) {
				continue
			}
			if group.count++; group.count <= flaggedShown {
				group.first = append(group.first, flaggedTool{tools[i], flagReason(card.Report, tool.Report, flag), answerTo(answers, tool.Address, flag)})
			}
		}
		if group.count > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// flagReason is what the judge said of this flag on this tool, if anything.
func flagReason(server *scorer.Report, tool *scorer.ToolReport, flag scorer.Flag) string {
	switch flag {
	case scorer.FlagContradiction:
		return tool.Justifications.Behavior.Justification
	case scorer.FlagShadowing:
		for _, risk := range server.ServerScore.ShadowingRisks {
			if risk.Tool == tool.Name {
				return fmt.Sprintf("%s Its invocation cost is %d, against %d for %s.",
					risk.Justification, risk.InvocationCost, risk.CheaperSiblingInvocationCost, ui.ToolName(risk.CheaperSibling))
			}
		}
	}
	return ""
}

func answerTo(answers []catalog.Answer, address string, flag scorer.Flag) *catalog.Answer {
	if i := slices.IndexFunc(answers, func(a catalog.Answer) bool { return a.Tool == address && a.Flag == flag }); i >= 0 {
		return &answers[i]
	}
	return nil
}
