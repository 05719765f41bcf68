package pages

import (
	"net/http"
	"slices"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/search"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/lint"
	"github.com/toolscore/toolscore/web/ui"
)

// searchForm is the words and the filters above a list of servers or tools.
type searchForm struct {
	// noun is "servers" or "tools".
	noun  string
	query ui.Query
	menus []menu
	// refusal says what is wrong with the query.
	refusal string
}

// menu is one filter. Its first option is the one that filters nothing.
type menu struct {
	name, label string
	options     []ui.Option
}

func newSearchForm(r *http.Request, noun string, menus ...menu) searchForm {
	keys := []string{"q", "cursor"}
	for _, m := range menus {
		keys = append(keys, m.name)
	}
	f := searchForm{noun: noun, query: queryOf(r, keys...), menus: menus}
	// An address can ask for more than a menu offers, as in tier=A,B.
	for i, m := range menus {
		value := f.query.Values.Get(m.name)
		if !slices.ContainsFunc(m.options, func(o ui.Option) bool { return o.Value == value }) {
			menus[i].options = append(menus[i].options, ui.Option{Value: plain.Line(value), Label: plain.Cut(plain.Line(value), 40)})
		}
	}
	return f
}

func (f searchForm) search() search.Query {
	get := f.query.Values.Get
	return search.Query{
		Text: get("q"), Tier: get("tier"), Flag: get("flag"), Smell: get("smell"), Rule: get("rule"),
		Status: get("status"), Ready: get("ready"), Sort: get("sort"), Cursor: get("cursor"),
	}
}

// filtered reports whether any menu but the order is set.
func (f searchForm) filtered() bool {
	return slices.ContainsFunc(f.menus, func(m menu) bool { return m.name != "sort" && f.query.Values.Get(m.name) != "" })
}

// withWords is the page at path, searched for the same words with no filter.
func (f searchForm) withWords(path string) string {
	return ui.Query{Path: path}.With("q", f.query.Values.Get("q"))
}

func (f searchForm) page(title string) ui.Page {
	page := ui.Page{Title: title, Section: f.query.Path, NoIndex: f.query.With() != f.query.Path}
	if words := f.query.Values.Get("q"); words != "" {
		page.Title = words + " · " + title
	}
	return page
}

func menuOf[T ~string](name, label string, values []T, labelOf func(T) string) menu {
	m := menu{name, label, []ui.Option{{Label: "Any"}}}
	for _, value := range values {
		m.options = append(m.options, ui.Option{Value: string(value), Label: labelOf(value)})
	}
	return m
}

func itself[T ~string](value T) string { return string(value) }

// scoreMenus are the filters that servers and tools share.
func scoreMenus() []menu {
	var rules []string
	for _, rule := range lint.Rules() {
		if len(rule.OnlyWith) == 0 {
			rules = append(rules, rule.ID)
		}
	}
	dimensions := scorer.Dimensions()
	return []menu{
		menuOf("tier", "Tier", scorer.Tiers(), itself),
		menuOf("flag", "Flag", scorer.Flags(), itself),
		menuOf("smell", "Smell", dimensions[:], scorer.Dimension.Label),
		menuOf("rule", "Finding", slices.Sorted(slices.Values(rules)), itself),
	}
}

func serverMenus() []menu {
	return []menu{
		menuOf("status", "Status", status.All(), status.Status.Label),
		menuOf("ready", "Ready for", lint.Profiles(), lint.Profile.Label),
	}
}

// sortMenu leaves relevance to the default, which is the best score when there are no words.
func sortMenu(sorts []search.Sort) menu {
	m := menuOf("sort", "Order", slices.DeleteFunc(sorts, func(s search.Sort) bool { return s == search.Relevance }), search.Sort.Label)
	m.options[0].Label = "Best match"
	return m
}
