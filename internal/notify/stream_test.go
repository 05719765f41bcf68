package notify_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/notify/stream"
	"github.com/toolscore/toolscore/internal/wait"
)

// reader reads server-sent events as a browser does.
type reader struct {
	tb     testing.TB
	code   int
	body   io.Closer
	lines  *bufio.Scanner
	lastID string
}

func follow(tb testing.TB, url, lastID string) *reader {
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, url, nil)
	if err != nil {
		tb.Fatal(err)
	}
	request.Header.Set("Last-Event-ID", lastID)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { response.Body.Close() })
	r := &reader{tb: tb, code: response.StatusCode, body: response.Body, lines: bufio.NewScanner(response.Body), lastID: lastID}
	r.block() // the opening
	return r
}

func (r *reader) block() (data string, ok bool) {
	for r.lines.Scan() {
		switch field, value, _ := strings.Cut(r.lines.Text(), ": "); field {
		case "":
			return data, true
		case "id":
			r.lastID = value
		case "data":
			data = value
		}
	}
	return "", false
}

func (r *reader) next() notice.Notice {
	r.tb.Helper()
	for beats := 0; beats < 8; {
		data, ok := r.block()
		if !ok {
			break
		}
		if beats++; data != "" {
			return decode[notice.Notice](r.tb, data)
		}
	}
	r.tb.Fatalf("no event came after %s: %v", r.lastID, r.lines.Err())
	return notice.Notice{}
}

func TestStreamResumesAcrossProcesses(t *testing.T) {
	t.Parallel()
	const writers, changes = 4, 20
	f := start(t)
	twin := apptest.Start(t, func(c *app.Config) { c.DatabaseURL = f.DB.Pool().Config().ConnString() })
	sites := []*apptest.Registry{f.Registry, twin}
	r := follow(t, f.URL+"/api/v1/events?namespace=imported", "")

	var group sync.WaitGroup
	defer group.Wait()
	for w := range writers {
		group.Go(func() {
			for n := range changes {
				sites[w%2].Import(fmt.Sprint("server", w), toolList(mcptest.Tools(n+1)...))
			}
		})
	}
	sequences := map[string]int64{}
	for n := range writers * changes {
		if n%7 == 0 {
			r.body.Close()
			r = follow(t, sites[n%2].URL+"/api/v1/events?namespace=imported", r.lastID)
		}
		d := r.next().Data
		if sequences[d.Server]++; d.Sequence != sequences[d.Server] || d.Server == f.server {
			t.Fatalf("event %s is number %d of %s, want %d", r.lastID, d.Sequence, d.Server, sequences[d.Server])
		}
	}

	// From the start, the log is longer than one page.
	r = follow(t, f.URL+"/api/v1/events?after=0&server=imported/server3", "")
	for n := range changes {
		if d := r.next().Data; d.Server != "imported/server3" || d.Sequence != int64(n+1) {
			t.Fatalf("got number %d of %s", d.Sequence, d.Server)
		}
	}
}

func TestStreamShowsOnlyPublicListings(t *testing.T) {
	t.Parallel()
	f := start(t)
	live := follow(t, f.URL+"/api/v1/events?namespace=imported", strconv.Itoa(1<<40))
	if _, err := f.Catalog.Hide(t.Context(), f.server, true); err != nil {
		t.Fatal(err)
	}
	shown := f.Import("shown", toolList(mcptest.Tools(1)...))
	for _, r := range []*reader{live, follow(t, f.URL+"/api/v1/events?namespace=imported", "0")} {
		if n := r.next(); n.Data.Server != shown {
			t.Errorf("the stream shows %s of %s", n.Type, n.Data.Server)
		}
	}
}

func TestStreamsAreBoundedAndEndAtShutdown(t *testing.T) {
	t.Parallel()
	f := start(t, limited)
	url := f.URL + "/api/v1/events"
	if code := follow(t, url, "soon").code; code != http.StatusBadRequest {
		t.Errorf("a bad id: %d", code)
	}
	var readers []*reader
	for range stream.MaxPerCaller {
		readers = append(readers, follow(t, url, ""))
	}
	if code := follow(t, url, "").code; code != http.StatusTooManyRequests {
		t.Errorf("one too many: %d", code)
	}
	readers[0].body.Close()
	wait.For(t, "room for another", func() bool { return follow(t, url, "").code == http.StatusOK })

	f.Stop()
	for r, more := readers[1], true; more; {
		if _, more = r.block(); r.lines.Err() != nil {
			t.Fatalf("the stream was cut, not ended: %v", r.lines.Err())
		}
	}
}
