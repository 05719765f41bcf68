package api_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/openapi.json")

func TestOpenAPIIsPinned(t *testing.T) {
	c := newCustomer(t)
	const golden = "testdata/openapi.json"
	got := strings.TrimSpace(c.spec.Raw) + "\n"
	if *update {
		if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil || got != string(want) {
		t.Errorf("the description differs from %s (%v); if the change only adds, raise the version and run with -update", golden, err)
	}
	c.expect(c.spec, "openapi", `"3.1.0"`, "components.schemas.ServerScore.properties.overallScore.type", `"number"`)
	for _, ref := range regexp.MustCompile(`#/components/schemas/(\w+)`).FindAllStringSubmatch(got, -1) {
		if !c.spec.Get("components.schemas." + ref[1]).Exists() {
			t.Errorf("%s leads nowhere", ref[0])
		}
	}
}

func TestDocsPageHasEveryRoute(t *testing.T) {
	c := newCustomer(t)
	status, page := c.Get("/api/v1/docs")
	if status != 200 {
		t.Fatal(status, page)
	}
	for route := range c.spec.Get("paths").Map() {
		if !strings.Contains(page, " "+strings.TrimPrefix(route, "/api/v1")+"</code>") {
			t.Errorf("the page lacks %s", route)
		}
	}
	for _, anchor := range regexp.MustCompile(`href="#(\w+)"`).FindAllStringSubmatch(page, -1) {
		if !strings.Contains(page, `id="`+anchor[1]+`"`) {
			t.Errorf("%s leads nowhere", anchor[0])
		}
	}
	if foreign := regexp.MustCompile(`src="[^/]|src="//| style=|<style|<script>`).FindString(page); foreign != "" {
		t.Errorf("the page has %s, which the Content-Security-Policy refuses", foreign)
	}
}
