package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/web/service"
)

// subscriptionInput is a pointer to an input that embeds [SubscriptionPath].
type subscriptionInput[I any] interface {
	*I
	open(context.Context, *notify.Service) (*notify.Subscription, error)
}

// manageSubscription registers an operation under /subscriptions/{id}, whose
// handler runs only for the holder of the token.
func manageSubscription[I, O any, P subscriptionInput[I]](
	a *api, op huma.Operation, handle func(context.Context, *notify.Subscription, *I) (*O, error),
) {
	op.Path, op.Tags, op.Security = "/subscriptions/{id}"+op.Path, []string{"Notifications"}, bearer()
	register(a, op, func(ctx context.Context, in *I) (out *O, err error) {
		sub, err := P(in).open(ctx, a.Notify)
		if err == nil {
			out, err = handle(ctx, sub, in)
		}
		return out, service.SubscriptionError(err)
	})
}

func (a *api) registerSubscriptionManagement() {
	manageSubscription(a, huma.Operation{
		OperationID: "getSubscription", Method: http.MethodGet, Summary: "Get a subscription",
	}, a.subscriptionAfter(func(context.Context, *notify.Subscription) error { return nil }))
	manageSubscription(a, huma.Operation{
		OperationID: "setSubscriptionTriggers", Method: http.MethodPut, Path: "/triggers", Summary: "Choose what to hear of",
	}, a.setSubscriptionTriggers)
	manageSubscription(a, huma.Operation{
		OperationID: "pauseSubscription", Method: http.MethodPost, Path: "/pause", Summary: "Pause a subscription",
		Description: "What happens during the pause is not sent later.",
	}, a.subscriptionAfter(a.Notify.Pause))
	manageSubscription(a, huma.Operation{
		OperationID: "resumeSubscription", Method: http.MethodPost, Path: "/resume", Summary: "Resume a paused or disabled subscription",
	}, a.subscriptionAfter(a.Notify.Resume))
	manageSubscription(a, huma.Operation{
		OperationID: "testSubscription", Method: http.MethodPost, Path: "/test", Summary: "Send a test message", DefaultStatus: http.StatusAccepted,
	}, a.subscriptionAfter(a.Notify.SendTest))
	manageSubscription(a, huma.Operation{
		OperationID: "rotateSubscriptionSecret", Method: http.MethodPost, Path: "/rotate", Summary: "Replace a webhook's secret",
		Description: "For a day, each webhook is signed with the old secret too.",
	}, a.rotateSubscriptionSecret)
	manageSubscription(a, huma.Operation{
		OperationID: "listDeliveries", Method: http.MethodGet, Path: "/deliveries", Summary: "List a subscription's messages, newest first",
	}, a.listDeliveries)
	manageSubscription(a, huma.Operation{
		OperationID: "redeliver", Method: http.MethodPost, Path: "/deliveries/{message}/redeliver", Summary: "Send a message again",
		Description: "It goes out now, under the same webhook-id.", DefaultStatus: http.StatusAccepted,
	}, a.redeliver)
	manageSubscription(a, huma.Operation{
		OperationID: "deleteSubscription", Method: http.MethodDelete, Summary: "Delete a subscription",
		Description: "This erases its address, its secret and its log.",
	}, func(ctx context.Context, sub *notify.Subscription, _ *SubscriptionPath) (*struct{}, error) {
		return nil, a.Notify.Delete(ctx, sub)
	})
}

// subscriptionAfter makes a handler that answers with the subscription.
func (a *api) subscriptionAfter(
	do func(context.Context, *notify.Subscription) error,
) func(context.Context, *notify.Subscription, *SubscriptionPath) (*subscriptionReply[Subscription], error) {
	return func(ctx context.Context, sub *notify.Subscription, _ *SubscriptionPath) (*subscriptionReply[Subscription], error) {
		err := do(ctx, sub)
		return subscriptionReplyOf(a.subscriptionOf(sub)), err
	}
}

type subscriptionTriggersInput struct {
	SubscriptionPath
	Body SubscriptionChoice
}

func (a *api) setSubscriptionTriggers(ctx context.Context, sub *notify.Subscription, in *subscriptionTriggersInput) (*subscriptionReply[Subscription], error) {
	choice, err := in.Body.parse()
	if err == nil {
		err = a.Notify.Choose(ctx, sub, choice)
	}
	return subscriptionReplyOf(a.subscriptionOf(sub)), err
}

type subscriptionSecret struct {
	Secret string `json:"secret"`
}

func (a *api) rotateSubscriptionSecret(ctx context.Context, sub *notify.Subscription, _ *SubscriptionPath) (*subscriptionReply[subscriptionSecret], error) {
	secret, err := a.Notify.RotateSecret(ctx, sub)
	return subscriptionReplyOf(subscriptionSecret{secret}), err
}

type deliveriesInput struct {
	SubscriptionPath
	Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"50"`
	Cursor string `query:"cursor" doc:"The nextCursor of the page before."`
}

type deliveryList struct {
	Deliveries []notify.Delivery `json:"deliveries"`
	NextCursor string            `json:"nextCursor,omitempty"`
}

func (a *api) listDeliveries(ctx context.Context, sub *notify.Subscription, in *deliveriesInput) (*subscriptionReply[deliveryList], error) {
	log, next, err := a.Notify.Log(ctx, sub, in.Cursor, in.Limit)
	return subscriptionReplyOf(deliveryList{log, next}), err
}

type redeliverInput struct {
	SubscriptionPath
	Message string `path:"message" doc:"The message's id, which is its webhook-id."`
}

func (a *api) redeliver(ctx context.Context, sub *notify.Subscription, in *redeliverInput) (*subscriptionReply[Subscription], error) {
	return subscriptionReplyOf(a.subscriptionOf(sub)), a.Notify.Redeliver(ctx, sub, in.Message)
}
