package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/lookup"
)

// DeliveryState says how far a message has come. The values are part of the
// public API.
type DeliveryState string

// The states of a delivery.
const (
	// Gathering waits for more events of a flapping server.
	Gathering DeliveryState = "gathering"
	Pending   DeliveryState = "pending"
	Sending   DeliveryState = "sending"
	Delivered DeliveryState = "delivered"
	Failed    DeliveryState = "failed"
)

// Delivery is one message in a subscription's log.
type Delivery struct {
	ID            string        `json:"id" doc:"The webhook-id."`
	Type          event.Type    `json:"type"`
	Server        string        `json:"server,omitempty"`
	Sequence      int64         `json:"sequence,omitempty"`
	Events        int           `json:"events,omitempty" doc:"How many events the message stands for."`
	State         DeliveryState `json:"state" doc:"gathering, pending, sending, delivered or failed."`
	CreatedAt     time.Time     `json:"createdAt"`
	NextAttemptAt *time.Time    `json:"nextAttemptAt,omitempty"`
	Attempts      []Attempt     `json:"attempts" doc:"Oldest first."`
}

// Attempt is one try at a delivery. It is stored as JSON.
type Attempt struct {
	At     time.Time `json:"at"`
	OK     bool      `json:"ok"`
	Code   int       `json:"code,omitempty" doc:"The HTTP or SMTP status."`
	Detail string    `json:"detail,omitempty"`
}

// Log returns up to limit deliveries, newest first, and the cursor of the next
// page if there is one.
func (s *Service) Log(ctx context.Context, sub *Subscription, cursor string, limit int) (log []Delivery, next string, err error) {
	before := int64(math.MaxInt64)
	if cursor != "" {
		if before, err = strconv.ParseInt(cursor, 36, 64); err != nil {
			return nil, "", lookup.ErrBadCursor
		}
	}
	rows, err := s.DB.DeliveryLog(ctx, db.DeliveryLogParams{SubscriptionID: sub.ID, BeforeID: before, MaxRows: limit + 1})
	if err != nil {
		return nil, "", fmt.Errorf("load deliveries: %w", err)
	}
	if len(rows) > limit {
		rows, next = rows[:limit], strconv.FormatInt(rows[limit-1].Delivery.ID, 36)
	}
	log = make([]Delivery, len(rows))
	for i, row := range rows {
		d := row.Delivery
		log[i] = Delivery{
			ID: d.MessageID, Type: event.Type(d.Type), Server: row.Server, Sequence: row.Sequence, Events: len(d.EventIds),
			State: DeliveryState(d.State), CreatedAt: d.CreatedAt.UTC(),
		}
		if d.DueAt != nil && log[i].State != Sending {
			log[i].NextAttemptAt = new(d.DueAt.UTC())
		}
		if err := json.Unmarshal(d.Attempts, &log[i].Attempts); err != nil {
			return nil, "", fmt.Errorf("delivery %s: %w", d.MessageID, err)
		}
	}
	return log, next, nil
}
