package pages_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/scorer/lint"
)

func TestPlayground(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	post := func(t *testing.T, want int, pairs ...string) shownPage {
		t.Helper()
		form := url.Values{}
		for i := 0; i < len(pairs); i += 2 {
			form.Set(pairs[i], pairs[i+1])
		}
		return postPage(t, registry, "/playground", form, want)
	}

	t.Run("bad JSON is kept, with its line", func(t *testing.T) {
		const typed = "\n[\n{\"name\": \"a\" \"b\"}]"
		page := post(t, http.StatusBadRequest, "tools", typed)
		if page.says("line 3"); page.textWith("name", "tools") != typed {
			t.Errorf("the box has %q", page.textWith("name", "tools"))
		}
	})
	t.Run("YAML scores as JSON does", func(t *testing.T) {
		yaml := post(t, http.StatusOK, "tools", "- name: get_note\r\n  description: Gets.\r\n- name: drop_note\r\n")
		if json := post(t, http.StatusOK, "tools", terseNotes); yaml.score() != json.score() {
			t.Errorf("%s and %s", yaml.score(), json.score())
		}
		yaml.says("Directory readiness", "lint finding", "Suggested annotations")
	})
	t.Run("an empty list", func(t *testing.T) {
		post(t, http.StatusOK, "tools", "[]").says("no tools")
		post(t, http.StatusBadRequest, "tools", "").says("empty")
	})
	t.Run("the description box says when it loses or wins", func(t *testing.T) {
		post(t, http.StatusOK, "mode", "tool", "description", "Mine.", "tools", fullNotes).says("description box is not used")
		post(t, http.StatusOK, "mode", "tool", "description", "Mine.", "tools", `{"name":"a","description":"Theirs."}`).says("takes the place", `"description": "Mine."`)
	})
	t.Run("a list over the general body limit", func(t *testing.T) {
		post(t, http.StatusOK, "tools", terseNotes+strings.Repeat(" ", 2<<20)).score()
	})
	t.Run("nothing is stored", func(t *testing.T) {
		if links := openPage(t, registry, "/tools?q=drop_note", http.StatusOK).toolLinks(); len(links) > 0 {
			t.Errorf("the registry has %v", links)
		}
	})
}

func TestRulePages(t *testing.T) {
	t.Parallel()
	registry := apptest.Start(t)
	list := openPage(t, registry, "/rules", http.StatusOK)
	for _, rule := range lint.Rules() {
		list.says(rule.ID)
		page := openPage(t, registry, link.Rule(rule.ID), http.StatusOK)
		page.says(rule.Why, rule.Fix)
		for _, onward := range page.values("a", "href") {
			if strings.Contains(onward, "?rule=") {
				openPage(t, registry, onward, http.StatusOK)
			}
		}
	}
	openPage(t, registry, link.Rule("unheard-of"), http.StatusNotFound)
	openPage(t, registry, "/methodology", http.StatusOK).says("Glama", "Our scores are our own", "not affiliated")
}
