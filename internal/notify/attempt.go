package notify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/maypok86/otter/v2"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/notify/notice"
)

const (
	// lease is how long a claim lasts. It is what recovers the work of a killed
	// process.
	lease = channel.Timeout + 5*time.Second
	// confirmTries spares a stranger's address the whole schedule.
	confirmTries    = 3
	loggedAttempts  = 20
	uniqueViolation = "23505"
)

// retryWait returns the wait after a delivery's nth failure, or 0 after the last.
func retryWait(failures int) time.Duration {
	waits := [...]time.Duration{
		5 * time.Second, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 5 * time.Hour,
		10 * time.Hour, 14 * time.Hour, 20 * time.Hour, 24 * time.Hour,
	}
	if failures > len(waits) {
		return 0
	}
	return waits[failures-1]
}

// progress is what a turn at a subscription came to.
type progress struct {
	// attempted is false when nothing was due, or another sender was at work.
	attempted bool
	retryIn   time.Duration
}

// attemptNext makes one attempt at a subscription's oldest due delivery.
func (s *Service) attemptNext(ctx context.Context, subscriptionID string) (progress, error) {
	claim, err := s.DB.ClaimDelivery(ctx, lease, subscriptionID)
	if fault, ok := errors.AsType[*pgconn.PgError](err); errors.Is(err, db.ErrNotFound) || ok && fault.Code == uniqueViolation {
		return progress{}, nil
	} else if err != nil {
		return progress{}, err
	}
	finish := db.FinishAttemptParams{ID: claim.ID, LeasedUntil: claim.DueAt, State: string(Pending), Tries: claim.Tries, Attempts: claim.Attempts}
	// The outcome is worth keeping even while the process stops.
	keep, cancel := context.WithTimeout(context.WithoutCancel(ctx), lease)
	defer cancel()

	message, ok, err := s.message(ctx, claim)
	switch {
	case err != nil:
		return progress{}, err
	case claim.Type == string(notice.Confirm) && claim.Subscription.State != string(Unconfirmed):
		finish.State = string(Delivered) // it must have arrived
	case !ok:
		finish.State = string(Failed)
		finish.Attempts, err = logAttempt(claim.Attempts, channel.Result{Outcome: channel.Unsent, Detail: "The registry no longer has this event."})
	default:
		result := s.sender.Send(ctx, message)
		if result.Outcome == channel.Delivered || ctx.Err() == nil {
			return s.record(keep, claim, finish, result)
		}
		// Our own shutdown cut it short, which is no failure of the receiver's.
	}
	if err == nil {
		_, err = s.DB.FinishAttempt(keep, finish)
	}
	return progress{attempted: true}, err
}

// record stores the result of an attempt, and applies the rules for retrying
// and disabling.
func (s *Service) record(ctx context.Context, claim db.ClaimDeliveryRow, finish db.FinishAttemptParams, result channel.Result) (_ progress, err error) {
	sub := claim.Subscription
	s.attempts.WithLabelValues(sub.Channel, string(result.Outcome)).Inc()
	if result.Outcome == channel.Unsent {
		s.Logger.WarnContext(ctx, "could not send a message", "channel", sub.Channel, "subscription", sub.ID, "cause", result.Detail)
	}
	if finish.Attempts, err = logAttempt(claim.Attempts, result); err != nil {
		return progress{}, err
	}
	finish.Tries++
	wait, disable := retryWait(finish.Tries), ""
	switch {
	case result.Outcome == channel.Delivered:
		finish.State = string(Delivered)
		s.delay.Observe(time.Since(claim.CreatedAt).Seconds())
	case result.Outcome == channel.Gone:
		finish.State, disable = string(Failed), result.Detail
	case result.Outcome == channel.Failed && claim.Type == string(notice.Confirm) && finish.Tries >= confirmTries:
		finish.State = string(Failed)
	case wait > 0:
		finish.Wait = max(wait, result.RetryAfter)
	default:
		finish.State = string(Failed)
		alive, err := s.DB.SucceededDuring(ctx, claim.ID)
		if err != nil {
			return progress{}, err
		}
		if !alive && result.Outcome == channel.Failed {
			disable = "No message got through for three days."
		}
	}
	if disable != "" {
		s.Logger.InfoContext(ctx, "a destination is gone", "subscription", sub.ID, "cause", disable)
		if _, err := s.move(ctx, sub.ID, Disabled, disable, Active); err != nil {
			return progress{}, err
		}
	}
	_, err = s.DB.FinishAttempt(ctx, finish)
	return progress{attempted: true, retryIn: finish.Wait}, err
}

func logAttempt(log []byte, result channel.Result) ([]byte, error) {
	var attempts []Attempt
	if err := json.Unmarshal(log, &attempts); err != nil {
		return nil, fmt.Errorf("read the log of attempts: %w", err)
	}
	attempts = append(attempts, Attempt{At: time.Now().UTC(), OK: result.Outcome == channel.Delivered, Code: result.Code, Detail: result.Detail})
	return json.Marshal(attempts[max(0, len(attempts)-loggedAttempts):])
}

// message renders a delivery. ok is false if its events have been erased.
func (s *Service) message(ctx context.Context, claim db.ClaimDeliveryRow) (m channel.Message, ok bool, err error) {
	row := claim.Subscription
	sub := subscriptionOf(row, claim.Server)
	m = channel.Message{
		ID: claim.MessageID, To: channel.Address{Kind: sub.Channel, Text: row.Address}, Secrets: []string{row.Secret},
		ManageURL: s.BaseURL + sub.ManagePath(), UnsubscribeURL: s.BaseURL + sub.ActionPath("unsubscribe"),
	}
	if time.Now().Before(row.OldSecretEnd) {
		m.Secrets = append(m.Secrets, row.OldSecret)
	}
	switch event.Type(claim.Type) {
	case notice.Confirm:
		m.Notice, ok = notice.ForConfirming(sub.Target, claim.CreatedAt, s.BaseURL, s.BaseURL+ConfirmPath(row.ConfirmToken)), true
		m.ManageURL = ""
	case notice.Test:
		m.Notice, ok = notice.ForTesting(sub.Target, claim.CreatedAt, s.BaseURL), true
	default:
		gatherer := notice.Gatherer{Tool: row.Tool, BaseURL: s.BaseURL}
		for _, id := range claim.EventIds {
			e, err := s.events.Get(ctx, id, otter.LoaderFunc[int64, event.Event](s.loadEvent))
			if err == nil {
				gatherer.Add(e)
			} else if !errors.Is(err, db.ErrNotFound) {
				return m, false, err
			}
		}
		m.Notice, ok = gatherer.Notice()
	}
	m.Notice.Data.SubscriptionID = sub.ID
	return m, ok, nil
}

func (s *Service) loadEvent(ctx context.Context, id int64) (event.Event, error) {
	// Other jobs may be waiting for this load, so the end of one must not end it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), channel.Timeout)
	defer cancel()
	row, err := s.DB.GetEvent(ctx, id)
	if err != nil {
		return event.Event{}, err
	}
	return event.FromRow(row.Event, row.Server)
}
