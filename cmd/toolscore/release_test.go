package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/toolscore/toolscore/internal/pgtest"
)

const (
	releasesDir    = "testdata/release"
	releaseBaseURL = "https://scores.example.com"
)

// savedReply is what a release answered to a GET of its own database.
type savedReply struct {
	Path  string `json:"path"`
	Token string `json:"token,omitempty"`
	Reply any    `json:"reply"`
}

// Each folder is a database as a release left it, and that release's replies.
// The folders are never edited: see docs/compatibility.md.
func TestEveryReleasesDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	releases, err := os.ReadDir(releasesDir)
	if err != nil || len(releases) == 0 {
		t.Fatalf("no releases in %s (%v)", releasesDir, err)
	}
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) {
			dump, dumpErr := os.ReadFile(filepath.Join(releasesDir, release.Name(), "database.sql"))
			text, err := os.ReadFile(filepath.Join(releasesDir, release.Name(), "replies.json"))
			var saved []savedReply
			if err := errors.Join(dumpErr, err, json.Unmarshal(text, &saved)); err != nil || len(saved) == 0 {
				t.Fatalf("%d replies (%v)", len(saved), err)
			}
			url := pgtest.URL(t)
			conn, err := pgx.Connect(t.Context(), url)
			if err != nil {
				t.Fatal(err)
			}
			_, err = conn.Exec(t.Context(), string(dump))
			if err := errors.Join(err, conn.Close(t.Context())); err != nil {
				t.Fatal(err)
			}

			// With no worker, nothing is rescored, checked or sent.
			registry := startServe(t, "--database-url", url, "--roles=web", "--base-url", releaseBaseURL)
			for _, want := range saved {
				if lost := missing(want.Reply, registry.reply(want.Path, want.Token)); lost != "" {
					t.Errorf("%s: %s", want.Path, lost)
				}
			}
		})
	}
}

// reply decodes the answer to a GET under /api/v1.
func (s *served) reply(path, token string) (value any) {
	s.t.Helper()
	code, body := s.call(http.MethodGet, path, token, "")
	if err := json.Unmarshal([]byte(body), &value); err != nil || code != http.StatusOK {
		s.t.Fatalf("GET %s: %d %s", path, code, body)
	}
	return value
}

// missing describes the first part of want that got lacks. got may have more keys.
func missing(want, got any) string {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if lost := missing(value, object[key]); lost != "" {
				return "." + key + lost
			}
		}
	case []any:
		array, _ := got.([]any)
		if len(array) != len(want) {
			return fmt.Sprintf(" has %d members, and had %d", len(array), len(want))
		}
		for i := range want {
			if lost := missing(want[i], array[i]); lost != "" {
				return fmt.Sprintf("[%d]%s", i, lost)
			}
		}
	default:
		if !reflect.DeepEqual(want, got) {
			return fmt.Sprintf(" is %v, and was %v", got, want)
		}
	}
	return ""
}
