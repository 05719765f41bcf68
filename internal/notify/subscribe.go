package notify

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/plain"
)

const (
	day = 24 * time.Hour
	// ConfirmWithin is how long an unconfirmed subscription lasts.
	ConfirmWithin = 2 * day
	// maxUnanswered is how many confirmations a destination can be sent in a day
	// without answering one.
	maxUnanswered = 5
	// maxPerConfirmation is how many requests one confirmation can stand for.
	maxPerConfirmation = 10
)

// Request asks for a subscription.
type Request struct {
	// Target has a server or a namespace. Its tool may be a name or an address.
	notice.Target
	Choice Choice
	// Exactly one of WebhookURL and Email is set.
	WebhookURL, Email string
	// Channel says what kind of message WebhookURL takes, if its host does not.
	Channel channel.Kind
	// Unlimited lifts the limit on a destination's confirmations.
	Unlimited bool
}

// Subscribe stores an unconfirmed subscription and queues its confirmation.
// secret is empty unless the channel is a signed webhook. Beside this package's
// errors, it returns those of servers.
func (s *Service) Subscribe(ctx context.Context, servers *lookup.Reader, r Request) (sub *Subscription, secret string, err error) {
	to, err := s.address(ctx, r)
	if err != nil {
		return nil, "", err
	}
	p := db.CreateSubscriptionParams{
		ID: "sub_" + strings.ToLower(rand.Text()), Triggers: r.Choice.names(), Threshold: int(r.Choice.Threshold),
		Channel: string(to.Kind), Address: to.Text, Destination: to.Destination(),
		ManageToken: rand.Text(), ConfirmToken: rand.Text(),
	}
	if to.Kind == channel.Webhook {
		p.Secret = channel.NewSecret()
	}
	if err := s.aim(ctx, servers, r.Target, &p); err != nil {
		return nil, "", err
	}
	if err := s.DB.InTx(ctx, func(tx *db.Tx) error { return create(ctx, tx, p, r.Unlimited) }); err != nil {
		return nil, "", err
	}
	sub, err = s.Open(ctx, p.ID, p.ManageToken)
	return sub, p.Secret, err
}

func (s *Service) address(ctx context.Context, r Request) (channel.Address, error) {
	switch {
	case r.Email == "" && r.WebhookURL == "":
		return channel.Address{}, invalid("webhookUrl", "give a webhook URL or an e-mail address")
	case r.Email != "" && r.WebhookURL != "":
		return channel.Address{}, invalid("email", "give a webhook URL or an e-mail address, not both")
	case r.Email != "" && !s.OffersEmail():
		return channel.Address{}, invalid("email", "this registry does not send e-mail; use a webhook or the feed")
	case r.Email != "" && r.Channel != "" && r.Channel != channel.Email:
		return channel.Address{}, invalid("channel", "that channel needs a webhook URL, not an e-mail address")
	case r.Email != "":
		to, err := channel.ParseEmail(r.Email)
		if err != nil {
			return to, invalid("email", "%v", err)
		}
		return to, nil
	}
	to, err := channel.ParseURL(r.WebhookURL, r.Channel)
	if err == nil {
		err = s.Policy.CheckHost(ctx, (&url.URL{Host: to.Host()}).Hostname())
	}
	if err != nil {
		return to, invalid("webhookUrl", "%v", err)
	}
	return to, nil
}

// aim checks that the target exists, and points p at it.
func (s *Service) aim(ctx context.Context, servers *lookup.Reader, t notice.Target, p *db.CreateSubscriptionParams) error {
	switch {
	case (t.Server == "") == (t.Namespace == ""):
		return invalid("server", "name either a server or a namespace")
	case t.Namespace != "" && t.Tool != "":
		return invalid("tool", "a tool needs a server, not a namespace")
	case t.Namespace != "":
		namespace := strings.TrimSuffix(t.Namespace, "/")
		listed, err := s.DB.NamespaceIsListed(ctx, plain.Line(namespace))
		if err == nil && (!listed || plain.Line(namespace) != namespace) {
			err = fmt.Errorf("namespace %s: %w", plain.Cut(plain.Line(namespace), 100), lookup.ErrNotFound)
		}
		p.Namespace = &namespace
		return err
	}
	server, err := servers.Server(ctx, t.Server)
	if err != nil {
		return err
	}
	p.ListingID = &server.Listing.ID
	if t.Tool == "" {
		return nil
	}
	tool, err := servers.Tool(ctx, server, t.Tool)
	if err == nil {
		p.Tool = tool.Address
	}
	return err
}

func create(ctx context.Context, tx *db.Tx, p db.CreateSubscriptionParams, unlimited bool) error {
	if err := lockDigest(ctx, tx, p.Destination); err != nil {
		return err
	}
	// A person who has yet to answer gets no second message: the link in the
	// first covers this request too. A webhook needs one for each secret.
	if p.Channel != string(channel.Webhook) {
		open, err := tx.OpenConfirmation(ctx, db.OpenConfirmationParams{Destination: p.Destination, Channel: p.Channel, Address: p.Address, Age: day})
		switch {
		case errors.Is(err, db.ErrNotFound):
		case err != nil:
			return fmt.Errorf("find an open confirmation: %w", err)
		case open.Requests >= maxPerConfirmation && !unlimited:
			return tooManyRequests()
		default:
			p.ConfirmToken = open.ConfirmToken
			return tx.CreateSubscription(ctx, p)
		}
	}
	if !unlimited {
		if ok, err := spend(ctx, tx, p.Destination, maxUnanswered, day); err != nil {
			return err
		} else if !ok {
			return tooManyRequests()
		}
	}
	if err := tx.CreateSubscription(ctx, p); err != nil {
		return fmt.Errorf("save subscription: %w", err)
	}
	return queueMessage(ctx, tx, p.ID, notice.Confirm)
}

func tooManyRequests() error {
	return &LimitError{Message: "this destination has too many unconfirmed requests; confirm one of them, or try again tomorrow", RetryAfter: day}
}

func lockDigest(ctx context.Context, tx *db.Tx, digest []byte) error {
	return tx.LockName(ctx, fmt.Sprintf("messages %x", digest))
}

// spend counts one message against digest, which must be locked, unless it has
// had its limit in the period.
func spend(ctx context.Context, tx *db.Tx, digest []byte, limit int64, period time.Duration) (ok bool, err error) {
	used, err := tx.CountMessageRequests(ctx, digest, period)
	if err != nil || used >= limit {
		return false, err
	}
	return true, tx.AddMessageRequest(ctx, digest)
}
