package notify

import (
	"context"
	"fmt"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/plain"
)

// ToConfirm returns the subscriptions that a confirmation link stands for, and
// changes nothing.
func (s *Service) ToConfirm(ctx context.Context, token string) ([]*Subscription, error) {
	rows, err := s.confirmable(ctx, token)
	subs := make([]*Subscription, len(rows))
	for i, row := range rows {
		subs[i] = subscriptionOf(row.Subscription, row.Server)
	}
	return subs, err
}

func (s *Service) confirmable(ctx context.Context, token string) ([]db.SubscriptionsToConfirmRow, error) {
	rows, err := s.DB.SubscriptionsToConfirm(ctx, plain.Line(token), ConfirmWithin)
	switch {
	case err != nil:
		return nil, fmt.Errorf("find subscriptions to confirm: %w", err)
	case len(rows) == 0:
		return nil, ErrNotFound
	default:
		return rows, nil
	}
}

// Confirm activates the subscriptions of a confirmation link. Doing so again
// changes nothing.
func (s *Service) Confirm(ctx context.Context, token string) ([]*Subscription, error) {
	rows, err := s.confirmable(ctx, token)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if err := s.activate(ctx, row.Subscription); err != nil {
			return nil, err
		}
	}
	return s.ToConfirm(ctx, token)
}

func (s *Service) activate(ctx context.Context, sub db.Subscription) error {
	if moved, err := s.move(ctx, sub.ID, Active, "", Unconfirmed); !moved {
		return err
	}
	if err := s.DB.ForgetMessageRequests(ctx, sub.Destination); err != nil || sub.Channel == string(channel.Webhook) {
		return err
	}
	// Someone who subscribes twice to one thing wants the later choice, not two
	// copies of each notice.
	replaced, err := s.DB.ReplacedSubscriptions(ctx, sub.ID)
	for _, id := range replaced {
		if err := s.DB.DeleteSubscription(ctx, id); err != nil {
			return err
		}
	}
	return err
}
