package api_test

import (
	"strings"
	"testing"
)

func TestRefusalsNameTheirCause(t *testing.T) {
	c := newCustomer(t)
	hidden := c.Import("hidden", firstNotes)
	if _, err := c.DB.Pool().Exec(t.Context(), "update listings set state = 'hidden' where name = $1", hidden); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		request, body string
		status        int
		detail        string
	}{
		{"GET /nothing", "", 404, "no such route"},
		{"DELETE /servers", "", 405, "GET or POST"},
		{"GET /servers/no/one", "", 404, "no/one"},
		{"GET /servers/no/%00%ff", "", 404, "not found"},
		{"GET /servers/toolscore/registry/tools/%00%ff", "", 404, "not found"},
		{"GET /servers/" + hidden, "", 410, "no longer listed"},
		{"GET /servers?tier=Z", "", 400, "A, B, C, D, F"},
		{"GET /servers?limit=many", "", 400, "limit"},
		{"GET /tools?cursor=%00", "", 400, "cursor"},
		{"GET /servers/toolscore/registry/history?cursor=x", "", 400, "cursor"},
		{"GET /compare?server=toolscore/registry", "", 400, "two to four"},
		{"GET /rules/none", "", 404, "none"},
		{"POST /servers", "{\n  \"url\": oops}", 400, "line 2, column 10"},
		{"POST /servers", `{}`, 400, "url"},
		{"POST /servers", ``, 400, "body"},
		{"POST /servers", `{"url": "ftp://127.0.0.1/"}`, 400, "http"},
		{"POST /servers", `{"url": "` + strings.Repeat("x", 1<<20) + `"}`, 413, "limit"},
		{"POST /servers/toolscore/registry/recheck", "", 400, "no endpoint"},
		{"POST /score", "", 400, "empty"},
		{"POST /score", "{\n\"tools\": [}", 400, "line 2, column 11"},
		{"POST /score", "[" + strings.Repeat(`{"name":"a"},`, 5000) + "{}]", 413, "5,000 tools"},
		{"POST /score", `[{"name": "` + strings.Repeat("x", 16<<20) + `"}]`, 413, "16 MiB"},
		{"POST /lint?profile=other", "[]", 400, "anthropic"},
		{"POST /lint?ignore=none", "[]", 400, "no lint rule"},
	} {
		method, path, _ := strings.Cut(test.request, " ")
		if detail := c.call(test.status, method, path, test.body).Get("detail").Str; !strings.Contains(detail, test.detail) {
			t.Errorf("%s: %q does not say %q", test.request, detail, test.detail)
		}
	}
	c.expect(c.call(400, "POST", "/score", "[\n  {]"), "line", "2", "column", "4")
	c.call(403, "POST", "/servers", `{}`, "Origin", "https://other.example")
}
