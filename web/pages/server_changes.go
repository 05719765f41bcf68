package pages

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer/diff"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

const (
	// capturesOffered bounds the menus. Any capture can be named in the address.
	capturesOffered = 100
	changesPerTool  = 40
	// contextLength is how much unchanged text stays on each side of an edit.
	contextLength = 240
	maxSpanLength = 20_000
)

// changesView is the difference between two captures.
type changesView struct {
	serverView
	*lookup.Comparison
	captures []ui.Option
	shown    []diff.Tool
	window   ui.Window
}

func (s *site) showChanges(w http.ResponseWriter, r *http.Request) error {
	base, err := s.serverView(r)
	if err != nil {
		return err
	}
	query := queryOf(r, "from", "to", "page")
	from, to, err := capturesAsked(query, base.card)
	if err != nil {
		return err
	}
	v := changesView{serverView: base}
	if v.Comparison, err = s.Lookup.Compare(r.Context(), v.Server, from, to); err != nil {
		return err
	}
	history, err := s.Lookup.History(r.Context(), v.Server, "", capturesOffered)
	if err != nil {
		return err
	}
	v.captures = captureOptions(history.Entries, v.From, v.To)
	changed := slices.Clone(v.Diff.Changed)
	slices.SortStableFunc(changed, func(a, b diff.Tool) int { return gravity(b) - gravity(a) })
	v.shown, v.window = ui.Paginate(slices.Concat(v.Diff.Removed, changed, v.Diff.Added), query, toolsPerPage)

	page := v.page("Changes")
	page.NoIndex = true
	return s.render(w, r, http.StatusOK, page, changesPage(v))
}

// capturesAsked reads the two ends. With neither, it gives the latest change.
func capturesAsked(query ui.Query, current *scorecard.Card) (from *int64, to int64, err error) {
	var ends [2]*int64
	for i, key := range []string{"from", "to"} {
		if text := query.Values.Get(key); text != "" {
			id, err := strconv.ParseInt(text, 10, 64)
			if err != nil {
				return nil, 0, service.Errorf(http.StatusBadRequest, "%q must be the number of a capture", key)
			}
			ends[i] = &id
		}
	}
	switch {
	case ends[1] != nil:
		return ends[0], *ends[1], nil
	case current == nil:
		return nil, 0, service.Errorf(http.StatusNotFound, "this server has no captures to compare yet")
	case ends[0] != nil:
		return ends[0], current.CaptureID, nil
	default:
		return current.PreviousCaptureID, current.CaptureID, nil
	}
}

func captureOptions(entries []scorecard.Entry, chosen ...*scorecard.Card) (options []ui.Option) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e scorecard.Entry) bool { return !hasDiff(e) })
	for _, card := range chosen {
		if card != nil {
			entries = append(entries, card.Entry)
		}
	}
	seen := map[int64]bool{}
	for _, e := range entries {
		if !seen[e.CaptureID] {
			options = append(options, ui.Option{Value: strconv.FormatInt(e.CaptureID, 10), Label: ui.Stamp(e.At)})
		}
		seen[e.CaptureID] = true
	}
	return options
}

func captureValue(card *scorecard.Card) string {
	if card == nil {
		return ""
	}
	return strconv.FormatInt(card.CaptureID, 10)
}

func gravity(tool diff.Tool) int {
	switch {
	case tool.Breaking():
		return 2
	case tool.Risky():
		return 1
	default:
		return 0
	}
}

// tool returns the later definition, or the earlier one of a removed tool.
func (v changesView) tool(change diff.Tool) *scorecard.Tool {
	if change.NewIndex < 0 {
		return &v.From.Tools[change.OldIndex]
	}
	return &v.To.Tools[change.NewIndex]
}

// wordDiff is a change to text, safe to show, with long unchanged stretches left out.
func wordDiff(change diff.Change) []diff.Span {
	spans := diff.Words(change.Text())
	for i, span := range spans {
		text := span.Text
		if span.Op == diff.Equal && len(text) > 3*contextLength {
			head, tail := text[:contextLength], text[len(text)-contextLength:]
			text = strings.ToValidUTF8(head+" […] "+tail, "")
		}
		spans[i].Text = plain.Text(plain.Cut(text, maxSpanLength))
	}
	return spans
}

// showsValues is true for the changes whose message does not give the values.
func showsValues(change diff.Change) bool {
	return change.Kind == diff.SchemaChanged || change.Kind == diff.FieldChanged || change.Kind == diff.ParameterAdded
}
