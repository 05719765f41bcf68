package pages

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/web/service"
)

// mountSubscriptions adds the pages that start, confirm and manage a subscription.
// Mail scanners open every link, so only a POST changes anything.
func (s *site) mountSubscriptions(router chi.Router) {
	router.Get(service.ServerRoute+"/subscribe", s.subscriptionHandler(s.showSubscribe))
	router.Post(service.ServerRoute+"/subscribe", s.subscriptionHandler(s.saveSubscribe))
	router.Get("/subscriptions/confirm", s.subscriptionHandler(s.showSubscriptionConfirm))
	router.Post("/subscriptions/confirm", s.subscriptionHandler(s.saveSubscriptionConfirm))
	router.Get("/subscriptions/{id}", s.withSubscription(s.showSubscription))
	router.Get("/subscriptions/{id}/unsubscribe", s.withSubscription(s.showUnsubscribe))
	router.Post("/subscriptions/{id}/unsubscribe", s.withSubscription(s.saveUnsubscribe))
	router.Post("/subscriptions/{id}/{action}", s.withSubscription(s.changeSubscription))
}

func (s *site) subscriptionHandler(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error { return service.SubscriptionError(handler(w, r)) })
}

// withSubscription runs handler only for the holder of the subscription's token.
func (s *site) withSubscription(handler func(http.ResponseWriter, *http.Request, *notify.Subscription) error) http.HandlerFunc {
	return s.subscriptionHandler(func(w http.ResponseWriter, r *http.Request) error {
		sub, err := s.Notify.Open(r.Context(), service.Param(r, "id"), r.URL.Query().Get("token"))
		if err != nil {
			return err
		}
		return handler(w, r, sub)
	})
}
