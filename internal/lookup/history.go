package lookup

import (
	"context"
	"encoding/base64"
	"fmt"
	"math"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/scorecard"
)

// History is one page of a server's scorecards, newest first.
type History struct {
	Entries []scorecard.Entry
	// NextCursor is empty on the last page.
	NextCursor string
}

// History returns up to limit entries from cursor on. An empty cursor is the start.
func (r *Reader) History(ctx context.Context, server *Server, cursor string, limit int) (History, error) {
	return r.history(ctx, server, "", cursor, limit)
}

// history keeps only the entries that touched the tool at address, if one is given.
func (r *Reader) history(ctx context.Context, server *Server, address, cursor string, limit int) (History, error) {
	query := db.HistoryParams{ListingID: server.Listing.ID, Address: address, MaxRows: limit + 1}
	var err error
	if query.BeforeAt, query.BeforeID, err = decodeCursor(cursor); err != nil {
		return History{}, err
	}
	rows, err := r.db.History(ctx, query)
	if err != nil {
		return History{}, fmt.Errorf("history of %s: %w", server.Listing.Name, err)
	}
	page := History{Entries: make([]scorecard.Entry, min(len(rows), limit))}
	for i := range page.Entries {
		if page.Entries[i], err = scorecard.EntryOf(rows[i].Scorecard, rows[i].Judge); err != nil {
			return History{}, err
		}
	}
	if len(rows) > limit {
		page.NextCursor = encodeCursor(page.Entries[limit-1])
	}
	return page, nil
}

func encodeCursor(last scorecard.Entry) string {
	return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%d %d", last.At.UnixMicro(), last.ID))
}

func decodeCursor(cursor string) (at time.Time, id int64, err error) {
	end := time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	if cursor == "" {
		return end, math.MaxInt64, nil
	}
	var micros int64
	text, err := base64.RawURLEncoding.DecodeString(cursor)
	if err == nil {
		_, err = fmt.Sscanf(string(text), "%d %d", &micros, &id)
	}
	if err != nil || micros < 0 || micros > end.UnixMicro() {
		return time.Time{}, 0, ErrBadCursor
	}
	return time.UnixMicro(micros), id, nil
}
