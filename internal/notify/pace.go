package notify

import (
	"context"
	"slices"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/scorecard"
)

// The counts are of one subscription's notices about one server in pacePeriod.
const (
	pacePeriod = 6 * time.Hour
	// After flapBurst notices, a return to an earlier state is gathered.
	flapBurst = 4
	// After these many, so is a change that is new.
	peopleBurst  = 12
	webhookBurst = 250

	minGathering = 20 * time.Second
	maxGathering = 2 * time.Hour
	// maxGathered keeps a notice's list of sequence numbers within its size.
	maxGathered = 500
)

// pace says how long to gather e for each watcher. One that is missing from the
// result gets it at once.
func pace(ctx context.Context, tx *db.Tx, e event.Event, watchers []db.WatchersRow) (map[string]time.Duration, error) {
	ids, channels := make([]string, len(watchers)), make(map[string]channel.Kind, len(watchers))
	for i, w := range watchers {
		ids[i], channels[w.ID] = w.ID, channel.Kind(w.Channel)
	}
	busy, err := tx.DeliveryPace(ctx, db.DeliveryPaceParams{SubscriptionIds: ids, ListingID: e.ListingID, Period: pacePeriod, Burst: flapBurst})
	if err != nil || len(busy) == 0 {
		return nil, err
	}
	flap, err := repeats(ctx, tx, e)
	if err != nil {
		return nil, err
	}
	waits := map[string]time.Duration{}
	for _, b := range busy {
		burst := int64(peopleBurst)
		if channels[b.SubscriptionID] == channel.Webhook {
			burst = webhookBurst
		}
		if flap || e.Data.Changes != nil && b.Notices >= burst {
			// Waiting as long as the last few notices took suits any crawl
			// interval, and backs off while the flapping lasts.
			waits[b.SubscriptionID] = min(max(seconds(b.Span), minGathering), maxGathering)
		}
	}
	return waits, nil
}

// repeats reports whether e takes its server back to a recent state.
func repeats(ctx context.Context, tx *db.Tx, e event.Event) (bool, error) {
	switch {
	case e.Data.Cause == scorecard.JudgeChanged:
		return false, nil
	case e.Data.Changes != nil:
		return tx.CaptureRepeats(ctx, e.Data.CaptureID, pacePeriod)
	default:
		return tx.EventRepeats(ctx, db.EventRepeatsParams{ListingID: e.ListingID, EventID: e.ID, Type: string(e.Type), Period: pacePeriod})
	}
}

// gather adds e to the deliveries that are gathering, and returns the
// subscriptions that need a new one.
func gather(ctx context.Context, tx *db.Tx, e event.Event, ids []string) ([]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	added, err := tx.GatherEvent(ctx, db.GatherEventParams{
		SubscriptionIds: ids, ListingID: e.ListingID, EventID: e.ID, Type: string(notice.Gathered), MaxEvents: maxGathered,
	})
	slices.Sort(added)
	return slices.DeleteFunc(ids, func(id string) bool {
		_, found := slices.BinarySearch(added, id)
		return found
	}), err
}
