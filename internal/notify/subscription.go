package notify

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/plain"
)

// State says whether a subscription gets notices. The values are part of the
// public API.
type State string

// The states of a subscription.
const (
	Unconfirmed State = "unconfirmed"
	Active      State = "active"
	Paused      State = "paused"
	// Disabled is the registry's doing, for a destination that is gone.
	Disabled State = "disabled"
)

// Subscription is what the holder of its manage link may see. It has neither
// the address nor the secret, since that link is posted in shared channels.
type Subscription struct {
	ID string
	notice.Target
	Choice
	Channel channel.Kind
	// Hint is enough of the address to recognize it by.
	Hint  string
	State State
	// StateDetail says why it is disabled.
	StateDetail string
	CreatedAt   time.Time

	// Token is the secret part of the manage link.
	Token string
}

func subscriptionOf(row db.Subscription, server string) *Subscription {
	sub := &Subscription{
		ID: row.ID, Target: notice.Target{Server: server, Tool: row.Tool}, Choice: choiceOf(row.Triggers, row.Threshold),
		Channel: channel.Kind(row.Channel), State: State(row.State), StateDetail: row.StateDetail,
		CreatedAt: row.CreatedAt.UTC(), Token: row.ManageToken,
	}
	sub.Hint = channel.Address{Kind: sub.Channel, Text: row.Address}.Hint()
	if row.Namespace != nil {
		sub.Namespace = *row.Namespace
	}
	return sub
}

// ManagePath is the subscription's private page. Tokens go in the query, which
// the registry does not log.
func (s *Subscription) ManagePath() string { return "/subscriptions/" + s.ID + "?token=" + s.Token }

// ActionPath is where a POST does action to the subscription.
func (s *Subscription) ActionPath(action string) string {
	return "/subscriptions/" + s.ID + "/" + action + "?token=" + s.Token
}

// ConfirmPath is where a POST confirms the subscriptions that have this token.
func ConfirmPath(token string) string {
	return "/subscriptions/confirm?token=" + url.QueryEscape(token)
}

// Open returns a subscription to the holder of its token. The methods that take
// a [Subscription] trust that it came from here.
func (s *Service) Open(ctx context.Context, id, token string) (*Subscription, error) {
	if plain.Line(id) != id {
		return nil, ErrNotFound
	}
	row, err := s.DB.GetSubscription(ctx, id)
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return nil, fmt.Errorf("load subscription: %w", err)
	}
	sub := subscriptionOf(row.Subscription, row.Server)
	expired := sub.State == Unconfirmed && time.Since(sub.CreatedAt) > ConfirmWithin
	if err != nil || expired || subtle.ConstantTimeCompare([]byte(token), []byte(sub.Token)) != 1 {
		return nil, ErrNotFound
	}
	return sub, nil
}

// move changes a subscription's state, if it is in one of from.
func (s *Service) move(ctx context.Context, id string, to State, detail string, from ...State) (moved bool, err error) {
	p := db.MoveSubscriptionParams{ID: id, State: string(to), Detail: detail}
	for _, state := range from {
		p.FromStates = append(p.FromStates, string(state))
	}
	n, err := s.DB.MoveSubscription(ctx, p)
	if err != nil {
		return false, fmt.Errorf("make subscription %s %s: %w", id, to, err)
	}
	return n > 0, nil
}
