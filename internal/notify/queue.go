package notify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
)

// Queue writes the deliveries of an event and their jobs, in the event's own
// transaction. It needs none of the settings, so any command may call it.
func (s *Service) Queue(ctx context.Context, tx *db.Tx, e event.Event) error {
	watchers, err := whoWants(ctx, tx, e)
	if err != nil || len(watchers) == 0 {
		return err
	}
	waits, err := pace(ctx, tx, e, watchers)
	if err != nil {
		return fmt.Errorf("pace notices: %w", err)
	}
	var now, later []string
	for _, w := range watchers {
		if waits[w.ID] == 0 {
			now = append(now, w.ID)
		} else {
			later = append(later, w.ID)
		}
	}
	if later, err = gather(ctx, tx, e, later); err != nil {
		return fmt.Errorf("gather notices: %w", err)
	}
	// What is being gathered goes out ahead of fresh news, to keep the order.
	if err := tx.EndGathering(ctx, now, e.ListingID); err != nil {
		return fmt.Errorf("release gathered notices: %w", err)
	}

	add := db.AddDeliveriesParams{Type: string(e.Type), ListingID: &e.ListingID, EventIds: []int64{e.ID}, SubscriptionIds: slices.Concat(now, later)}
	for _, id := range add.SubscriptionIds {
		add.Waits = append(add.Waits, waits[id].Seconds())
	}
	if err := tx.AddDeliveries(ctx, add); err != nil {
		return fmt.Errorf("queue notices: %w", err)
	}
	return tx.Enqueue(ctx, deliverJobs(now)...)
}

func whoWants(ctx context.Context, tx *db.Tx, e event.Event) ([]db.WatchersRow, error) {
	namespace, _, _ := strings.Cut(e.Server, "/")
	watchers, err := tx.Watchers(ctx, e.ListingID, namespace)
	if err != nil {
		return nil, fmt.Errorf("find subscribers: %w", err)
	}
	// Everyone hears of a lock, so everyone hears that it is gone.
	if e.Type == event.Up && len(watchers) > 0 {
		before, err := tx.PreviousEventType(ctx, db.PreviousEventTypeParams{
			ListingID: e.ListingID, EventID: e.ID, Types: []string{string(event.Up), string(event.AuthRequired)},
		})
		if err != nil && !errors.Is(err, db.ErrNotFound) {
			return nil, fmt.Errorf("find the last outage: %w", err)
		}
		if before == string(event.AuthRequired) {
			return watchers, nil
		}
	}
	byTool := map[string]news{}
	return slices.DeleteFunc(watchers, func(w db.WatchersRow) bool {
		n, ok := byTool[w.Tool]
		if !ok {
			n = newsOf(e, w.Tool)
			byTool[w.Tool] = n
		}
		return !choiceOf(w.Triggers, w.Threshold).wants(n)
	}), nil
}

// queueMessage queues a confirmation or a test.
func queueMessage(ctx context.Context, tx *db.Tx, subscriptionID string, kind event.Type) error {
	ids := []string{subscriptionID}
	err := tx.AddDeliveries(ctx, db.AddDeliveriesParams{Type: string(kind), EventIds: []int64{}, SubscriptionIds: ids, Waits: []float64{0}})
	if err != nil {
		return fmt.Errorf("queue %s: %w", kind, err)
	}
	return tx.Enqueue(ctx, deliverJobs(ids)...)
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
