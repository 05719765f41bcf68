package apptest

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
)

// Reply is a whole answer of the site.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Request sends a request to a path of the site. headers are names and values, in turn.
func (r *Registry) Request(method, path, body string, headers ...string) Reply {
	r.tb.Helper()
	request, err := http.NewRequestWithContext(r.tb.Context(), method, r.URL+path, strings.NewReader(body))
	if err != nil {
		r.tb.Fatal(err)
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.tb.Fatal(err)
	}
	text, err := io.ReadAll(response.Body)
	if err := cmp.Or(err, response.Body.Close()); err != nil {
		r.tb.Fatal(err)
	}
	return Reply{response.StatusCode, response.Header, string(text)}
}

// Get fetches a path of the site.
func (r *Registry) Get(path string) (code int, body string) {
	r.tb.Helper()
	reply := r.Request(http.MethodGet, path, "")
	return reply.Status, reply.Body
}
