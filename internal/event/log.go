package event

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/toolscore/toolscore/db"
)

// Channel is the PostgreSQL channel that wakes readers when there are new events.
const Channel = "toolscore_events"

// Log writes events. The zero value tells no one.
type Log struct {
	// Notify, if set, queues the notices of an event in the transaction that
	// writes it. Other writers wait meanwhile, so it must be quick.
	Notify func(ctx context.Context, tx *db.Tx, e Event) error
}

// ForSource adds an event for each public listing of a source.
func (l *Log) ForSource(ctx context.Context, tx *db.Tx, sourceID int64, kind Type, at time.Time, data Data) error {
	listings, err := tx.SourceListings(ctx, sourceID)
	if err != nil {
		return fmt.Errorf("add event: %w", err)
	}
	for _, listing := range listings {
		if listing.State.Public() {
			l.ForListing(tx, listing, kind, at, data)
		}
	}
	return nil
}

// ForListing adds an event for one listing. It is written as the transaction
// commits, since taking an id holds up every other writer until then.
func (l *Log) ForListing(tx *db.Tx, listing db.Listing, kind Type, at time.Time, data Data) {
	e := Event{ListingID: listing.ID, Server: listing.Name, Type: kind, At: at.UTC(), Data: data}
	tx.BeforeCommit(func(ctx context.Context) error {
		if err := l.write(ctx, tx, e); err != nil {
			return fmt.Errorf("add %s event for %s: %w", kind, listing.Name, err)
		}
		return nil
	})
}

func (l *Log) write(ctx context.Context, tx *db.Tx, e Event) error {
	data, err := json.Marshal(e.Data)
	if err != nil {
		return err
	}
	row, err := tx.AppendEvent(ctx, db.AppendEventParams{ListingID: e.ListingID, Type: string(e.Type), At: e.At, Data: data})
	if err != nil {
		return err
	}
	e.ID, e.Sequence = row.ID, row.Sequence
	if l.Notify != nil {
		if err := l.Notify(ctx, tx, e); err != nil {
			return err
		}
	}
	return tx.WakeEventReaders(ctx)
}

// FromRow decodes a stored event of the listing called server.
func FromRow(row db.Event, server string) (Event, error) {
	e := Event{ID: row.ID, ListingID: row.ListingID, Server: server, Sequence: row.Sequence, Type: Type(row.Type), At: row.At.UTC()}
	if err := json.Unmarshal(row.Data, &e.Data); err != nil {
		return Event{}, fmt.Errorf("event %d: %w", row.ID, err)
	}
	return e, nil
}
