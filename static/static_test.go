package static

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestOnlyTheCurrentHashIsKeptForLong(t *testing.T) {
	for _, test := range []struct {
		path          string
		code          int
		kind, caching string
	}{
		{URL("site.css"), http.StatusOK, "text/css", "immutable"},
		{URL("site.js"), http.StatusOK, "text/javascript", "immutable"},
		{Prefix + "0123456789/site.css", http.StatusOK, "text/css", "no-cache"},
		{Prefix + "static.go", http.StatusNotFound, "text/plain", ""},
	} {
		w := httptest.NewRecorder()
		Serve(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, test.path, nil))
		if h := w.Header(); w.Code != test.code || !strings.HasPrefix(h.Get("Content-Type"), test.kind) || !strings.HasSuffix(h.Get("Cache-Control"), test.caching) {
			t.Errorf("%s: %d %v", test.path, w.Code, h)
		}
	}
}
