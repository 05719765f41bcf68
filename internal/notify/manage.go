package notify

import (
	"context"
	"fmt"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/plain"
)

const (
	// SecretOverlap is how long a replaced secret still signs beside the new one.
	SecretOverlap = day
	// maxOnRequest is how many tests and redeliveries a subscription gets in an hour.
	maxOnRequest = 20
)

// Choose changes what a subscription tells of.
func (s *Service) Choose(ctx context.Context, sub *Subscription, c Choice) error {
	sub.Choice = c
	return s.DB.SetSubscriptionTriggers(ctx, db.SetSubscriptionTriggersParams{ID: sub.ID, Triggers: c.names(), Threshold: int(c.Threshold)})
}

// Pause stops notices. What happens meanwhile is not sent later.
func (s *Service) Pause(ctx context.Context, sub *Subscription) error {
	return s.setState(ctx, sub, Paused)
}

// Resume undoes a pause, or the registry's disabling.
func (s *Service) Resume(ctx context.Context, sub *Subscription) error {
	return s.setState(ctx, sub, Active)
}

func (s *Service) setState(ctx context.Context, sub *Subscription, to State) error {
	if sub.State == Unconfirmed {
		return notActive(sub)
	}
	sub.State, sub.StateDetail = to, ""
	_, err := s.move(ctx, sub.ID, to, "", Active, Paused, Disabled)
	return err
}

func notActive(sub *Subscription) error {
	if sub.State == Unconfirmed {
		return &StateError{"the destination has not confirmed this subscription yet"}
	}
	return &StateError{"the subscription is " + string(sub.State) + "; resume it first"}
}

// Delete erases a subscription with its address and its log.
func (s *Service) Delete(ctx context.Context, sub *Subscription) error {
	return s.DB.DeleteSubscription(ctx, sub.ID)
}

// RotateSecret gives a webhook a new secret.
func (s *Service) RotateSecret(ctx context.Context, sub *Subscription) (string, error) {
	if sub.Channel != channel.Webhook {
		return "", &StateError{"only a signed webhook has a secret"}
	}
	secret := channel.NewSecret()
	return secret, s.DB.RotateSubscriptionSecret(ctx, db.RotateSubscriptionSecretParams{ID: sub.ID, Secret: secret, Overlap: SecretOverlap})
}

// SendTest queues a test message.
func (s *Service) SendTest(ctx context.Context, sub *Subscription) error {
	return s.onRequest(ctx, sub, func(tx *db.Tx) error { return queueMessage(ctx, tx, sub.ID, notice.Test) })
}

// Redeliver sends a message of the log now, under the same ID.
func (s *Service) Redeliver(ctx context.Context, sub *Subscription, messageID string) error {
	return s.onRequest(ctx, sub, func(tx *db.Tx) error {
		n, err := tx.Redeliver(ctx, db.RedeliverParams{SubscriptionID: sub.ID, MessageID: plain.Line(messageID), ExceptType: string(notice.Confirm)})
		if err != nil {
			return fmt.Errorf("redeliver: %w", err)
		}
		if n == 0 {
			return &StateError{"that message is not in the log, is a confirmation, or is being sent right now"}
		}
		return tx.Enqueue(ctx, deliverJobs([]string{sub.ID})...)
	})
}

func (s *Service) onRequest(ctx context.Context, sub *Subscription, queue func(*db.Tx) error) error {
	if sub.State != Active {
		return notActive(sub)
	}
	return s.DB.InTx(ctx, func(tx *db.Tx) error {
		if err := lockDigest(ctx, tx, []byte(sub.ID)); err != nil {
			return err
		}
		if ok, err := spend(ctx, tx, []byte(sub.ID), maxOnRequest, time.Hour); err != nil {
			return err
		} else if !ok {
			return &LimitError{Message: fmt.Sprintf("a subscription gets %d tests and redeliveries an hour", maxOnRequest), RetryAfter: time.Hour}
		}
		return queue(tx)
	})
}
