package pages

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/report"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

const (
	// The playground answers each pause in typing, so its answer stays small.
	playgroundTools    = 50
	playgroundFindings = 20
	// maxSingleBytes bounds the JSON that is parsed an extra time, outside the
	// limits on lists, to put a description into it.
	maxSingleBytes = 256 << 10
)

// trial is a draft with what the local judge made of it.
type trial struct {
	draft
	// refusal says why the draft could not be read. The rest is then empty.
	refusal  string
	scored   *service.Scored
	lint     *lint.Report
	warnings []string
	// inOrder follows the list, and weakest has the first to fix.
	inOrder, weakest []report.Tool
}

func (s *site) scorePlayground(w http.ResponseWriter, r *http.Request) error {
	service.AllowList(r)
	// The body's own limit is lower than this, so nothing goes to a file.
	if err := r.ParseMultipartForm(4 * scorer.MaxListBytes); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return formError(err)
	}
	text := func(name string) string { return strings.ReplaceAll(r.PostFormValue(name), "\r\n", "\n") }
	d := draft{single: text("mode") == "tool", tools: text("tools"), description: text("description")}
	if was, err := scorer.ParseThreshold(text("was")); err == nil {
		d.was = &was
	}
	return s.renderPlayground(w, r, d)
}

// renderPlayground sends the page or, to its script, only the result.
func (s *site) renderPlayground(w http.ResponseWriter, r *http.Request, d draft) error {
	t, code := trial{draft: d}, http.StatusOK
	if err := s.try(r, &t); err != nil {
		t.refusal, code = s.refuse(w, r, err)
	} else if t.was == nil {
		t.was = t.score()
	}
	if r.URL.Query().Has("live") && r.Method == http.MethodPost {
		// Half-typed JSON is the usual case here, and no failure of the request.
		if code == http.StatusBadRequest {
			code = http.StatusOK
		}
		return send(w, r, code, trialResult(t))
	}
	page := ui.Page{
		Title: "Playground", Section: "/playground", Private: r.Method == http.MethodPost, NoIndex: r.URL.RawQuery != "",
		Description: "Paste MCP tool definitions, edit them, and see their score move as you type. Nothing is stored.",
	}
	return s.render(w, r, code, page, playgroundPage(t))
}

func (s *site) try(r *http.Request, t *trial) error {
	data, err := t.list()
	if err != nil {
		return err
	}
	if t.scored, err = s.ScoreList(r.Context(), data); err != nil {
		return err
	}
	t.lint = t.scored.Lint(lint.Options{})
	t.warnings = append(t.warnings, t.scored.Warnings...)
	for i, tool := range t.scored.Tools {
		t.inOrder = append(t.inOrder, report.Tool{Definition: tool, Report: &t.scored.Report.Tools[i]})
	}
	t.weakest = append(t.weakest, t.inOrder...)
	report.Sort(t.weakest, "")
	t.weakest = t.weakest[:min(len(t.weakest), playgroundTools)]
	for i := range t.weakest {
		t.weakest[i].Path = "#" + t.anchor(i)
	}
	if len(t.inOrder) == 1 {
		// Alone, a tool has no siblings to name, and no caveat is due for that.
		for _, d := range scorer.Dimensions() {
			t.inOrder[0].Report.Justifications.At(d).Caveat = ""
		}
	}
	return nil
}

// list returns the tool list that the draft stands for.
func (t *trial) list() ([]byte, error) {
	if !t.single || t.description == "" {
		return []byte(t.tools), nil
	}
	if len(t.tools) > maxSingleBytes {
		t.warnings = append(t.warnings, "The JSON is over 256 KiB, so the description box is not used.")
		return []byte(t.tools), nil
	}
	doc, err := input.Parse([]byte(t.tools))
	if err != nil {
		return nil, service.Errorf(http.StatusBadRequest, "%v", err)
	}
	if len(doc.Tools) != 1 {
		t.warnings = append(t.warnings, fmt.Sprintf("The JSON has %s, so the description box is not used.", ui.Count(len(doc.Tools), "tool")))
		return []byte(t.tools), nil
	}
	if doc.Tools[0].Description != "" {
		t.warnings = append(t.warnings, "The description box takes the place of the description in the JSON. Empty the box to use that one.")
	}
	return fmt.Appendf(nil, "[%s]", withDescription(doc.Tools[0], t.description)), nil
}

// score is the tool's if there is just one, else the list's.
func (t trial) score() *scorer.Score {
	switch r := t.scored.Report; {
	case len(r.Tools) == 1:
		return &r.Tools[0].TDQS
	case r.ServerScore != nil:
		return &r.ServerScore.OverallScore
	default:
		return nil
	}
}

// anchor names the details of a weak tool. It stays the same while the tool's
// score moves, so that the script can keep them open.
func (t trial) anchor(i int) string {
	return fmt.Sprintf("tool-%d", t.indexOf(t.weakest[i]))
}

func (t trial) indexOf(tool report.Tool) int {
	return slices.Index(t.scored.Tools, tool.Definition)
}

func (t trial) tokens() (sum int) {
	for _, tool := range t.scored.Tools {
		sum += tool.Signals.DefinitionTokens
	}
	return sum
}
