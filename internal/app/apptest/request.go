package apptest

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// Reply is a whole answer of the site.
type Reply struct {
	Status int
	Header http.Header
	Body   string
	// Path is where the reply came from, after any redirect.
	Path string
}

// Request sends a request to a path of the site. headers are names and values, in turn.
func (r *Registry) Request(method, path, body string, headers ...string) Reply {
	r.tb.Helper()
	return Send(r.tb, method, r.URL+path, body, headers...)
}

// SendForm sends an encoded form to a whole address.
func SendForm(tb testing.TB, method, address, form string) Reply {
	tb.Helper()
	return Send(tb, method, address, form, "Content-Type", "application/x-www-form-urlencoded")
}

// Send is [Registry.Request] for a whole address. It follows redirects.
func Send(tb testing.TB, method, address, body string, headers ...string) Reply {
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), method, address, strings.NewReader(body))
	if err != nil {
		tb.Fatal(err)
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		tb.Fatal(err)
	}
	text, err := io.ReadAll(response.Body)
	if err := cmp.Or(err, response.Body.Close()); err != nil {
		tb.Fatal(err)
	}
	return Reply{response.StatusCode, response.Header, string(text), response.Request.URL.RequestURI()}
}

// Get fetches a path of the site.
func (r *Registry) Get(path string) (code int, body string) {
	r.tb.Helper()
	reply := r.Request(http.MethodGet, path, "")
	return reply.Status, reply.Body
}
