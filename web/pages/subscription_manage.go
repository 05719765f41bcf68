package pages

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

const subscriptionLogPage = 25

type subscriptionView struct {
	sub  *notify.Subscription
	form subscriptionForm
	// secret is set only in the answer that made it.
	secret    string
	manageURL string
	// done says what the last action did.
	done       string
	log        []notify.Delivery
	nextCursor string
}

func (s *site) showSubscription(w http.ResponseWriter, r *http.Request, sub *notify.Subscription) error {
	done := map[string]string{
		"triggers":  "Your choices are saved.",
		"test":      "A test is on its way. Reload this page to see how it went.",
		"redeliver": "The message is on its way again. Reload this page to see how it went.",
	}
	return s.renderSubscription(w, r, http.StatusOK, subscriptionView{sub: sub, done: done[r.URL.Query().Get("done")]})
}

func (s *site) renderSubscription(w http.ResponseWriter, r *http.Request, code int, v subscriptionView) (err error) {
	if v.log, v.nextCursor, err = s.Notify.Log(r.Context(), v.sub, r.URL.Query().Get("cursor"), subscriptionLogPage); err != nil {
		return err
	}
	v.manageURL = s.BaseURL + v.sub.ManagePath()
	if v.form.values == nil {
		v.form.values = url.Values{}
		for _, t := range v.sub.Triggers {
			v.form.values.Add("triggers", string(t))
		}
		if v.sub.Threshold > 0 {
			v.form.values.Set("threshold", v.sub.Threshold.String())
		}
	}
	return s.render(w, r, code, ui.Page{Title: "Your subscription", Private: true}, subscriptionPage(v))
}

func (s *site) changeSubscription(w http.ResponseWriter, r *http.Request, sub *notify.Subscription) error {
	err := readForm(w, r)
	if err != nil {
		return err
	}
	ctx, action, v := r.Context(), service.Param(r, "action"), subscriptionView{sub: sub}
	switch action {
	case "pause":
		err = s.Notify.Pause(ctx, sub)
	case "resume":
		err = s.Notify.Resume(ctx, sub)
	case "test":
		err = s.Notify.SendTest(ctx, sub)
	case "redeliver":
		err = s.Notify.Redeliver(ctx, sub, r.PostForm.Get("message"))
	case "rotate":
		if v.secret, err = s.Notify.RotateSecret(ctx, sub); err == nil {
			v.done = "For the next day, webhooks are signed with the old secret too."
			return s.renderSubscription(w, r, http.StatusOK, v)
		}
	case "triggers":
		v.form.values = r.PostForm
		var choice notify.Choice
		if choice, err = v.form.choice(); errors.As(err, &v.form.fault) {
			return s.renderSubscription(w, r, http.StatusUnprocessableEntity, v)
		}
		err = s.Notify.Choose(ctx, sub, choice)
	default:
		err = lookup.ErrNotFound
	}
	if err != nil {
		return err
	}
	return redirect(w, r, sub.ManagePath()+"&done="+action)
}

func subscriptionChoiceText(c notify.Choice) string {
	parts := make([]string, len(c.Triggers))
	for i, t := range c.Triggers {
		parts[i], _, _ = strings.Cut(strings.ToLower(t.Label()), ", even")
		if t == notify.OnBelow {
			parts[i] = "a drop below " + c.Threshold.String()
		}
	}
	return strings.Join(parts, "; ")
}

func subscriptionTone(state notify.State) ui.Tone {
	return map[notify.State]ui.Tone{notify.Unconfirmed: ui.Info, notify.Active: ui.Good, notify.Paused: ui.Warn, notify.Disabled: ui.Bad}[state]
}

func subscriptionDeliveryTone(d notify.Delivery) ui.Tone {
	switch {
	case d.State == notify.Delivered:
		return ui.Good
	case d.State == notify.Failed:
		return ui.Bad
	case len(d.Attempts) > 0:
		return ui.Warn
	default:
		return ui.Neutral
	}
}
