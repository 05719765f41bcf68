package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/service"
)

// registerSubscriptions adds the routes of subscriptions and the event stream.
func (a *api) registerSubscriptions() {
	register(a, huma.Operation{
		OperationID: "subscribe", Method: http.MethodPost, Path: "/subscriptions", Tags: []string{"Notifications"},
		DefaultStatus: http.StatusCreated, Summary: "Subscribe to a server, a tool or a namespace",
		Description: "The destination gets one subscription.confirm message, and nothing more until a POST to its confirmUrl. " +
			"Keep the reply: the secret and the token are not shown again.",
	}, a.subscribe)
	a.registerSubscriptionManagement()
	a.registerEventStream()
}

// subscriptionThreshold is a tier's letter or a score, with or without quotes.
type subscriptionThreshold string

func (t *subscriptionThreshold) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if !strings.HasPrefix(string(data), `"`) {
		*t = subscriptionThreshold(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

func (subscriptionThreshold) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeNumber}, {Type: huma.TypeString}}}
}

// SubscriptionChoice is what to hear of. It is exported so that huma can fill it
// in where it is embedded.
type SubscriptionChoice struct {
	Triggers  []string              `json:"triggers,omitempty" doc:"Any of change, rescore, tier, below, flag, breaking, risky, availability and judge. With none, change."`
	Threshold subscriptionThreshold `json:"threshold,omitempty" doc:"A score or a tier. It brings the trigger below with it."`
}

func (c SubscriptionChoice) parse() (notify.Choice, error) {
	choice, err := notify.ParseChoice(c.Triggers, string(c.Threshold))
	return choice, service.SubscriptionError(err)
}

type subscriptionRequest struct {
	notice.Target
	WebhookURL string       `json:"webhookUrl,omitempty" doc:"Where to POST. Give this or email."`
	Email      string       `json:"email,omitempty" doc:"Works only on a registry that has a mail server."`
	Channel    channel.Kind `json:"channel,omitempty" enum:"webhook,slack,discord,email" doc:"The format for webhookUrl. Slack's and Discord's own URLs need none."`
	SubscriptionChoice
}

// Subscription is a subscription as its holder sees it. It is exported so that
// huma describes it where it is embedded.
type Subscription struct {
	ID string `json:"id"`
	notice.Target
	Channel     channel.Kind     `json:"channel" doc:"webhook, slack, discord or email."`
	Destination string           `json:"destination" doc:"Enough of the address to recognize it by."`
	Triggers    []notify.Trigger `json:"triggers"`
	Threshold   scorer.Score     `json:"threshold,omitempty"`
	State       notify.State     `json:"state" doc:"unconfirmed, active, paused or disabled."`
	StateDetail string           `json:"stateDetail,omitempty" doc:"Why the registry disabled it."`
	CreatedAt   time.Time        `json:"createdAt"`
	ManageURL   string           `json:"manageUrl" doc:"The private page. Its token parameter is also the API's bearer token."`
}

func (a *api) subscriptionOf(sub *notify.Subscription) Subscription {
	return Subscription{
		ID: sub.ID, Target: sub.Target, Channel: sub.Channel, Destination: sub.Hint, Triggers: sub.Triggers, Threshold: sub.Threshold,
		State: sub.State, StateDetail: sub.StateDetail, CreatedAt: sub.CreatedAt, ManageURL: a.BaseURL + sub.ManagePath(),
	}
}

type newSubscription struct {
	Subscription
	Secret string `json:"secret" doc:"Verifies a signed webhook. It is empty for the other channels."`
	Token  string `json:"token" doc:"The bearer token that manages this subscription."`
}

// subscriptionReply is an answer that no cache may keep.
type subscriptionReply[T any] struct {
	CacheControl string `header:"Cache-Control" hidden:"true"`
	Body         T
}

func subscriptionReplyOf[T any](body T) *subscriptionReply[T] {
	return &subscriptionReply[T]{CacheControl: "no-store", Body: body}
}

func (a *api) subscribe(ctx context.Context, in *struct{ Body subscriptionRequest }) (*subscriptionReply[newSubscription], error) {
	choice, err := in.Body.parse()
	if err != nil {
		return nil, err
	}
	sub, secret, err := a.Subscribe(ctx, notify.Request{
		Target: in.Body.Target, Choice: choice, WebhookURL: in.Body.WebhookURL, Email: in.Body.Email, Channel: in.Body.Channel,
	})
	if err != nil {
		return nil, err
	}
	return subscriptionReplyOf(newSubscription{a.subscriptionOf(sub), secret, sub.Token}), nil
}

// SubscriptionPath is the input of a route that manages a subscription. It is
// exported so that huma can fill it in where it is embedded.
type SubscriptionPath struct {
	ID            string `path:"id"`
	Token         string `query:"token" doc:"The token, if it is not in the Authorization header."`
	Authorization string `header:"Authorization" hidden:"true"`
}

func (p *SubscriptionPath) open(ctx context.Context, notifier *notify.Service) (*notify.Subscription, error) {
	_, bearer, _ := strings.Cut(p.Authorization, " ")
	token := cmp.Or(p.Token, strings.TrimSpace(bearer))
	if token == "" {
		return nil, service.Errorf(http.StatusUnauthorized, "give the subscription's token, which is in its manageUrl, as a bearer token")
	}
	return notifier.Open(ctx, p.ID, token)
}
