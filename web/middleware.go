package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"

	"github.com/toolscore/toolscore/web/service"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
	"connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func secureHeaders(next http.Handler) http.Handler {
	// Private pages have secrets in their paths, which no referrer may carry away.
	policy, nosniff, referrer := []string{contentSecurityPolicy}, []string{"nosniff"}, []string{"same-origin"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h["Content-Security-Policy"], h["X-Content-Type-Options"], h["Referrer-Policy"] = policy, nosniff, referrer
		next.ServeHTTP(w, r)
	})
}

// routeEscaped has the router always match the escaped path, so that a segment
// is decoded exactly once, and answer HEAD as it would GET.
func routeEscaped(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawPath == "" {
			r.URL.RawPath = r.URL.EscapedPath()
		} else {
			r.URL.RawPath = splitServerName(r.URL.RawPath)
		}
		if r.Method == http.MethodHead {
			chi.RouteContext(r.Context()).RouteMethod = http.MethodGet
		}
		next.ServeHTTP(w, r)
	})
}

// splitServerName accepts namespace%2Fname, as the official registry's API
// writes a server's name.
func splitServerName(path string) string {
	before, rest, _ := strings.Cut(path, "/servers/")
	segment, _, _ := strings.Cut(rest, "/")
	slash := max(strings.Index(segment, "%2F"), strings.Index(segment, "%2f"))
	if slash < 0 || before != "" && before != "/api/v1" {
		return path
	}
	return before + "/servers/" + rest[:slash] + "/" + rest[slash+3:]
}

// guards are the middleware of every route but the badges.
func (s *site) guards(settings Settings) (chi.Middlewares, error) {
	compress, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.ContentTypeFilter(compressible))
	if err != nil {
		return nil, err
	}
	origins := http.NewCrossOriginProtection()
	if err := origins.AddTrustedOrigin(s.BaseURL); err != nil {
		return nil, fmt.Errorf("base URL: %w", err)
	}
	origins.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.fail(w, r, service.Errorf(http.StatusForbidden, "this request came from another site, and only reads may"))
	}))
	return chi.Middlewares{
		identifyCaller(settings), s.limitRate, origins.Handler, s.LimitBodies,
		func(next http.Handler) http.Handler { return compress(next) },
	}, nil
}

func compressible(contentType string) bool {
	return !strings.HasPrefix(contentType, "text/event-stream") && gzhttp.DefaultContentTypeFilter(contentType)
}

func identifyCaller(settings Settings) func(http.Handler) http.Handler {
	if len(settings.TrustedProxies) == 0 {
		return middleware.ClientIPFromRemoteAddr
	}
	var proxies []string
	for _, prefix := range settings.TrustedProxies {
		proxies = append(proxies, prefix.String())
	}
	forwarded := middleware.ClientIPFromXFF(proxies...)
	// A proxy that names no client counts as the caller itself.
	return func(next http.Handler) http.Handler { return middleware.ClientIPFromRemoteAddr(forwarded(next)) }
}

func (s *site) limitRate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The page that tells of the limit needs its style sheet.
		if !strings.HasPrefix(r.URL.Path, "/static/") {
			if err := s.Limits.General(r.Context()); err != nil {
				s.fail(w, r, err)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}
