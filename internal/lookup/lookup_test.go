package lookup_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/lookup"
)

func TestHistoryPagesMissAndRepeatNothing(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	for i := range 7 {
		r.Import("shop", fmt.Sprintf(`[{"name":"tool_%d"}]`, i))
	}
	server := r.Server("imported/shop")
	var ids []int64
	for cursor, more := "", true; more; more = cursor != "" {
		page, err := r.Lookup.History(t.Context(), server, cursor, 3)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range page.Entries {
			ids = append(ids, -entry.ID)
		}
		cursor = page.NextCursor
	}
	if !slices.IsSorted(ids) || len(slices.Compact(ids)) != 7 {
		t.Errorf("got entries %v", ids)
	}
	for _, cursor := range []string{"?", "eCB5", "LTk5OTk5OTk5OTk5OTk5OTk5OSAx"} {
		if _, err := r.Lookup.History(t.Context(), server, cursor, 3); !errors.Is(err, lookup.ErrBadCursor) {
			t.Errorf("cursor %q gave %v", cursor, err)
		}
	}
}

func TestARemovedToolKeepsItsPast(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	r.Import("shop", `[{"name":"old","description":"First words."},{"name":"stays"}]`)
	r.Import("shop", `[{"name":"old","description":"Last words."},{"name":"stays"}]`)
	r.Import("shop", `[{"name":"stays"}]`)
	server := r.Server(r.Import("shop", `[{"name":"stays"},{"name":"new"}]`))

	tool, err := r.Lookup.Tool(t.Context(), server, "old")
	if err != nil || tool.RemovedAt == nil || tool.Definition.Description != "Last words." || tool.Report == nil {
		t.Fatalf("got %+v, %v", tool, err)
	}
	var changes []string
	for _, entry := range tool.History {
		changes = append(changes, entry.Change)
	}
	if !slices.Equal(changes, []string{"removed", "changed", "added"}) {
		t.Errorf("history: %v", changes)
	}
	for _, address := range []string{"never", "\x00", "\xff", ""} {
		if _, err := r.Lookup.Tool(t.Context(), server, address); !errors.Is(err, lookup.ErrNotFound) {
			t.Errorf("tool %q gave %v", address, err)
		}
	}
}

func TestOnlyAServersOwnCapturesCompare(t *testing.T) {
	t.Parallel()
	r := apptest.Start(t)
	other := r.Server(r.Import("other", `[{"name":"theirs"}]`)).Source.CaptureID
	first := r.Server(r.Import("shop", `[{"name":"a"}]`)).Source.CaptureID
	server := r.Server(r.Import("shop", `[{"name":"a","description":"List the books on a shelf."}]`))

	c, err := r.Lookup.Compare(t.Context(), server, first, *server.Source.CaptureID)
	if err != nil || len(c.Diff.Changed) != 1 || c.Diff.Score.Delta() <= 0 {
		t.Errorf("got %+v, %v", c, err)
	}
	if _, err := r.Lookup.Compare(t.Context(), server, other, *server.Source.CaptureID); !errors.Is(err, lookup.ErrNotFound) {
		t.Errorf("another server's capture gave %v", err)
	}
	if _, err := r.Lookup.Server(t.Context(), "imported/\x00"); !errors.Is(err, lookup.ErrNotFound) {
		t.Errorf("a name with NUL gave %v", err)
	}
}

// BenchmarkHistory shows that a long past slows neither a change nor a page.
func BenchmarkHistory(b *testing.B) {
	for _, entries := range []int{100, 1000} {
		r, version := apptest.Start(b), 0
		change := func() {
			version++
			r.Import("shop", fmt.Sprintf(`[{"name":"list","description":"List version %d of the books."}]`, version))
		}
		for range entries {
			change()
		}
		b.Run(fmt.Sprint("read", entries), func(b *testing.B) {
			for b.Loop() {
				if _, err := r.Lookup.History(b.Context(), r.Server("imported/shop"), "", 50); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint("publish", entries), func(b *testing.B) {
			for b.Loop() {
				change()
			}
		})
	}
}
