package catalog_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/db/dbtest"
	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/catalog/proof"
	"github.com/toolscore/toolscore/internal/catalog/upstream/upstreamtest"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/netguard"
)

// fixture is a registry and a stand-in for the one that it syncs with.
type fixture struct {
	*catalog.Catalog
	app      *app.App
	upstream *upstreamtest.Registry
	t        *testing.T
}

// idle opens a registry with no workers, which therefore contacts no endpoint.
func idle(t *testing.T, settings catalog.Settings) fixture {
	t.Helper()
	opened, err := app.Open(t.Context(), app.Config{
		Store:   app.Store{DatabaseURL: dbtest.URL(t)},
		Policy:  netguard.Policy{AllowCIDRs: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}},
		Logger:  slog.New(slog.DiscardHandler),
		Catalog: settings,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Close)
	return over(t, opened)
}

func over(t *testing.T, opened *app.App) fixture {
	return fixture{Catalog: opened.Catalog, app: opened, upstream: upstreamtest.New(t), t: t}
}

func (f fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) refused(kind, err error) {
	f.t.Helper()
	if _, ok := catalog.HTTPStatus(err); !ok || !errors.Is(err, kind) {
		f.t.Fatalf("got %v, want a refusal of the kind %q", err, kind)
	}
}

func (f fixture) sync(entries ...upstreamtest.Entry) catalog.SyncResult {
	f.t.Helper()
	f.upstream.Put(entries...)
	result, err := f.Sync(f.t.Context(), f.Upstream(f.upstream.URL), catalog.SyncOptions{})
	f.ok(err)
	return result
}

func (f fixture) register(url string) string {
	f.t.Helper()
	listing, _, err := f.Register(f.t.Context(), url)
	f.ok(err)
	return listing.Name
}

func (f fixture) registerErr(url string, token catalog.Token) error {
	_, _, err := f.RegisterAs(f.t.Context(), url, token)
	return err
}

// toolList has one tool with each description.
func toolList(descriptions ...string) func() (*input.Document, error) {
	var tools []string
	for i, description := range descriptions {
		tools = append(tools, string(mcptest.Tool(fmt.Sprint("tool_", i), description)))
	}
	return func() (*input.Document, error) {
		return input.Parse([]byte(`{"tools": [` + strings.Join(tools, ",") + `]}`))
	}
}

func (f fixture) publish(name string, token catalog.Token, descriptions ...string) *catalog.Upload {
	f.t.Helper()
	upload, err := f.Publish(f.t.Context(), name, token, toolList(descriptions...))
	f.ok(err)
	return upload
}

func (f fixture) publishErr(name string, token catalog.Token, descriptions ...string) error {
	_, err := f.Publish(f.t.Context(), name, token, toolList(descriptions...))
	return err
}

func (f fixture) issue(name string) catalog.Token {
	f.t.Helper()
	token, err := f.IssueToken(f.t.Context(), name, false)
	f.ok(err)
	return token
}

func (f fixture) hide(name string, hidden bool) {
	f.t.Helper()
	_, err := f.Hide(f.t.Context(), name, hidden)
	f.ok(err)
}

// server finds a listing whatever its state.
func (f fixture) server(name string) db.GetServerRow {
	f.t.Helper()
	row, err := f.DB.GetServer(f.t.Context(), name)
	f.ok(err)
	return row
}

func (f fixture) wantState(name string, want db.ListingState) {
	f.t.Helper()
	if got := f.server(name).Listing.State; got != want {
		f.t.Fatalf("%s is %s, want %s", name, got, want)
	}
}

func (f fixture) wantHistory(name string, want int) {
	f.t.Helper()
	server, err := f.app.Lookup.Server(f.t.Context(), name)
	f.ok(err)
	history, err := f.app.Lookup.History(f.t.Context(), server, "", 100)
	f.ok(err)
	if len(history.Entries) != want {
		f.t.Fatalf("%s has %d history entries, want %d", name, len(history.Entries), want)
	}
}

func (f fixture) wantEvents(name string, want ...event.Type) {
	f.t.Helper()
	rows, err := f.DB.ListingEvents(f.t.Context(), f.server(name).Listing.ID, 100)
	f.ok(err)
	var got []event.Type
	for _, row := range slices.Backward(rows) {
		got = append(got, event.Type(row.Type))
	}
	if !slices.Equal(got, want) {
		f.t.Fatalf("%s has the events %v, want %v", name, got, want)
	}
}

// wantRows counts the rows of "select from" and rest.
func (f fixture) wantRows(rest string, want int) {
	f.t.Helper()
	var got int
	f.ok(f.DB.Pool().QueryRow(f.t.Context(), "select count(*) from "+rest).Scan(&got))
	if got != want {
		f.t.Fatalf("%s: %d rows, want %d", rest, got, want)
	}
}

func (f fixture) exec(sql string) {
	f.t.Helper()
	_, err := f.DB.Pool().Exec(f.t.Context(), sql)
	f.ok(err)
}

// site is an MCP server, and a file of proof at any address that ends like one.
type site struct {
	*mcptest.Raw
	url  string
	file atomic.Value
}

func newSite(t *testing.T) *site {
	s := &site{Raw: mcptest.NewRaw(mcptest.Tools(2)...)}
	s.file.Store("")
	s.url = mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, proof.File) {
			fmt.Fprintln(w, s.file.Load())
		} else {
			s.ServeHTTP(w, r)
		}
	}))
	return s
}

func (f fixture) claim(name string, at *site) catalog.Token {
	f.t.Helper()
	challenge, err := f.Challenge(f.t.Context(), name, "")
	f.ok(err)
	at.file.Store(challenge.Line)
	token, _, err := f.Prove(f.t.Context(), name, challenge.Claim)
	f.ok(err)
	return token
}
