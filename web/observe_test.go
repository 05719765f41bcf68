package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/web/service"
)

func TestAPanicIsA500ThatKeepsItsCauseInTheLog(t *testing.T) {
	var log strings.Builder
	s := &site{&service.Services{Logger: slog.New(slog.NewTextHandler(&log, nil))}}
	router := chi.NewRouter()
	router.Use(s.observe())
	router.Get("/api/broken", func(http.ResponseWriter, *http.Request) { panic("inner detail") })

	w := httptest.NewRecorder()
	router.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/broken", nil))
	if w.Code != 500 || w.Header().Get("Content-Type") != "application/problem+json" ||
		strings.Contains(w.Body.String(), "inner detail") || !strings.Contains(log.String(), "inner detail") {
		t.Errorf("got %d %s, and logged %s", w.Code, w.Body, &log)
	}
}
