package pages

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/jsonvalue"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/schematable"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/volatile"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/report"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

const (
	siblingsShown = 12
	// maxShownJSON bounds the JSON put in a page. The API has any size.
	maxShownJSON = 512 << 10
)

type toolView struct {
	server serverView
	*lookup.Tool
	linted  lint.ToolReport
	answers []catalog.Answer
	// readiness has only the blockers that are in this tool.
	readiness []lint.Readiness
	// siblings are the tools around this one, in the server's order.
	siblings []scorecard.Tool
}

func (s *site) showTool(w http.ResponseWriter, r *http.Request) error {
	server, err := s.serverView(r)
	if err != nil {
		return err
	}
	v := toolView{server: server}
	_, address := service.Target(r)
	if v.Tool, err = s.Lookup.Tool(r.Context(), server.Server, address); err != nil {
		return err
	}
	index := slices.IndexFunc(v.Card.Tools, func(t scorecard.Tool) bool { return t.Address == v.Address })
	linted := v.Card.Lint(server.Source)
	v.linted = linted.Tools[index]
	for _, ready := range linted.Readiness {
		ready.Blockers = slices.DeleteFunc(slices.Clone(ready.Blockers), func(b lint.Blocker) bool { return !slices.Contains(b.Tools, v.Definition.Name) })
		v.readiness = append(v.readiness, ready)
	}
	if v.RemovedAt == nil {
		first := max(0, min(index-siblingsShown/2, len(v.Card.Tools)-siblingsShown))
		v.siblings = v.Card.Tools[first:min(first+siblingsShown, len(v.Card.Tools))]
		if v.answers, err = s.answers(r, server); err != nil {
			return err
		}
	}

	page := server.page(ui.ToolName(v.Definition.Name))
	page.URL, page.Description = link.Tool(server.name, v.Address), v.Definition.Description
	if score := v.Score(); score != nil {
		page.Description = fmt.Sprintf("Tier %s, %s out of 5. %s", score.Tier(), score, v.Definition.Description)
	}
	return s.render(w, r, http.StatusOK, page, toolPage(v))
}

func (v toolView) reported() report.Tool {
	return report.Tool{Definition: v.Definition, Report: v.Report}
}

func (v toolView) volatileParts() []volatile.Part {
	return slices.DeleteFunc(v.server.Volatile(), func(part volatile.Part) bool { return part.Tool != v.Definition.Name })
}

// changePath leads to what an entry did to the tool. It is empty for a rescoring.
func (v toolView) changePath(e lookup.ToolEntry) string {
	if e.Change == "rescored" {
		return ""
	}
	return link.Changes(v.server.name, e.PreviousCaptureID, e.CaptureID) + "#" + toolAnchor(v.Address)
}

// toolAnchor is an element's id for a tool, whatever characters its address has.
func toolAnchor(address string) string {
	sum := sha256.Sum256([]byte(address))
	return fmt.Sprintf("tool-%x", sum[:5])
}

// exampleCall is a tools/call request with the tool's required arguments.
func exampleCall(tool *scorer.Tool) string {
	return ui.JSON(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%s,"arguments":%s}}`,
		jsonvalue.Encode(tool.Name), jsonvalue.Encode(schematable.Example(tool.InputSchema))))
}
