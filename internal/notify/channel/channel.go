// Package channel sends one notice to one address: a signed webhook, Slack,
// Discord or e-mail.
package channel

import (
	"context"
	"net/http"
	"time"

	"github.com/toolscore/toolscore/internal/notify/notice"
)

// Kind is a way of reaching a subscriber. The values are part of the public API.
type Kind string

// The kinds of channel.
const (
	Webhook Kind = "webhook"
	Slack   Kind = "slack"
	Discord Kind = "discord"
	Email   Kind = "email"
)

// Label returns a name for people.
func (k Kind) Label() string {
	switch k {
	case Slack:
		return "Slack"
	case Discord:
		return "Discord"
	case Email:
		return "E-mail"
	default:
		return "Webhook"
	}
}

// Timeout bounds one attempt.
const Timeout = 15 * time.Second

// Message is a notice on its way.
type Message struct {
	// ID is the same for every attempt.
	ID     string
	To     Address
	Notice notice.Notice
	// Secrets each sign a webhook.
	Secrets []string
	// The links go into messages for people.
	ManageURL, UnsubscribeURL string
}

// Outcome is how an attempt ended.
type Outcome string

// The outcomes of an attempt.
const (
	Delivered Outcome = "delivered"
	Failed    Outcome = "failed"
	// Gone is a destination that says it will never take a message.
	Gone Outcome = "gone"
	// Unsent is a fault on the registry's side, such as its mail server's.
	Unsent Outcome = "unsent"
)

// Result is what became of an attempt. It never holds the address, or anything
// that the destination wrote.
type Result struct {
	Outcome Outcome
	// Code is the HTTP or SMTP status, or 0 if there was none.
	Code int
	// Detail is a sentence for the subscriber.
	Detail string
	// RetryAfter is how long the destination asked to be left alone.
	RetryAfter time.Duration
}

// Sender sends messages.
type Sender struct {
	// Client must not follow redirects.
	Client *http.Client
	// Mailer is nil without a mail server.
	Mailer *Mailer
}

// Send makes one attempt, which takes at most [Timeout].
func (s Sender) Send(ctx context.Context, m Message) Result {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	switch {
	case m.To.Kind != Email:
		return s.post(ctx, m)
	case s.Mailer == nil:
		return Result{Outcome: Unsent, Detail: "The registry has no mail server."}
	default:
		return s.Mailer.send(ctx, m)
	}
}
