package feed_test

import (
	"strings"
	"testing"

	"github.com/mmcdole/gofeed"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/mcptest"
)

func TestFeedsReadBack(t *testing.T) {
	r := apptest.Start(t)
	read := func(path string) *gofeed.Feed {
		t.Helper()
		_, body := r.Get(path)
		feed, err := gofeed.NewParser().ParseString(body)
		if err != nil || feed.FeedType != "atom" || feed.FeedLink != r.URL+path || feed.UpdatedParsed == nil {
			t.Fatalf("%s: %v\n%s", path, err, body)
		}
		return feed
	}
	r.Import("notes", `[{"name": "drop_note"}]`)
	name := r.Import("notes", `[{"name": "<script>]]>\u0000\u001b&amp;\uffff", "description": "Adds a note."}]`)

	feed := read(link.Feed(name))
	if len(feed.Items) != 2 || feed.Link != r.URL+link.Server(name) || feed.Items[0].GUID == feed.Items[1].GUID {
		t.Fatal(feed)
	}
	change := feed.Items[0]
	if !strings.Contains(change.Title, r.Server(name).Score.String()+" (breaking)") || !strings.Contains(change.Content, "<code>drop_note</code>") {
		t.Errorf("%s: %s", change.Title, change.Content)
	}
	if want := `<code>&lt;script&gt;]]&gt;\x00\x1b&amp;amp;\uffff</code>`; !strings.Contains(change.Content, want) {
		t.Errorf("the odd name is not text: %s", change.Content)
	}
	if status, _ := r.Get(strings.TrimPrefix(change.Link, r.URL)); status != 200 || !strings.Contains(change.Link, "/changes?") {
		t.Errorf("%s: %d", change.Link, status)
	}
	if all := read("/feed.atom"); len(all.Items) != 3 || all.Items[0].GUID != change.GUID {
		t.Errorf("the registry's feed is %v", all)
	}

	if quiet := r.Register(mcptest.Serve(t, mcptest.NewRaw().SetBehavior(mcptest.WebPage))); len(read(link.Feed(quiet)).Items) != 0 {
		t.Error("a server that never answered has entries")
	}
	if status, _ := r.Get(link.Feed("no/one")); status != 404 {
		t.Errorf("an unknown server's feed: %d", status)
	}
}
