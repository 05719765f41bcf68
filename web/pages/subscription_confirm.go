package pages

import (
	"net/http"
	"slices"

	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/web/ui"
)

func (s *site) showSubscriptionConfirm(w http.ResponseWriter, r *http.Request) error {
	subs, err := s.Notify.ToConfirm(r.Context(), r.URL.Query().Get("token"))
	if err != nil {
		return err
	}
	return s.renderSubscriptionConfirm(w, r, subs)
}

// saveSubscriptionConfirm answers 200 itself, since a webhook's receiver may not
// follow a redirect.
func (s *site) saveSubscriptionConfirm(w http.ResponseWriter, r *http.Request) error {
	subs, err := s.Notify.Confirm(r.Context(), r.URL.Query().Get("token"))
	if err != nil {
		return err
	}
	return s.renderSubscriptionConfirm(w, r, subs)
}

func (s *site) renderSubscriptionConfirm(w http.ResponseWriter, r *http.Request, subs []*notify.Subscription) error {
	done := !slices.ContainsFunc(subs, func(sub *notify.Subscription) bool { return sub.State == notify.Unconfirmed })
	page := ui.Page{Title: "Confirm your subscription", Private: true}
	if done {
		page.Title = "Subscription confirmed"
	}
	return s.render(w, r, http.StatusOK, page, subscriptionConfirmPage(page.Title, subs, done))
}

func (s *site) showUnsubscribe(w http.ResponseWriter, r *http.Request, sub *notify.Subscription) error {
	return s.render(w, r, http.StatusOK, ui.Page{Title: "Unsubscribe", Private: true}, unsubscribePage(sub))
}

// saveUnsubscribe is also the one-click address of RFC 8058, which allows no redirect.
func (s *site) saveUnsubscribe(w http.ResponseWriter, r *http.Request, sub *notify.Subscription) error {
	if err := s.Notify.Delete(r.Context(), sub); err != nil {
		return err
	}
	return s.render(w, r, http.StatusOK, ui.Page{Title: "Unsubscribed", Private: true}, unsubscribedPage(sub))
}
