package pages

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/notify/channel"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

// subscriptionForm is what was typed, and what was wrong with it.
type subscriptionForm struct {
	values url.Values
	fault  *notify.InvalidError
}

func (f subscriptionForm) field(field ui.Field) ui.Field {
	field.Value = f.values.Get(field.Name)
	if f.fault != nil && f.fault.Field == field.Name {
		field.Error = f.fault.Message
	}
	return field
}

// otherFault is a fault that no field on the page shows.
func (f subscriptionForm) otherFault(fields ...string) string {
	if f.fault == nil || slices.Contains(fields, f.fault.Field) {
		return ""
	}
	return ui.Sentence(f.fault.Message)
}

func (f subscriptionForm) choice() (notify.Choice, error) {
	return notify.ParseChoice(f.values["triggers"], strings.TrimSpace(f.values.Get("threshold")))
}

type subscribeView struct {
	subscriptionForm
	server, tool string
	offersEmail  bool
}

func (v subscribeView) namespace() string {
	namespace, _, _ := strings.Cut(v.server, "/")
	return namespace
}

func (v subscribeView) scopes() []ui.Option {
	scopes := []ui.Option{{Value: "server", Label: "This server"}, {Value: "namespace", Label: "Every server under " + v.namespace() + "/"}}
	if v.tool != "" {
		scopes[0].Label = "The whole server"
		scopes = slices.Insert(scopes, 0, ui.Option{Value: "tool", Label: "The tool " + v.tool})
	}
	return scopes
}

func (v subscribeView) scope() string {
	scopes := v.scopes()
	chosen := slices.IndexFunc(scopes, func(o ui.Option) bool { return o.Value == v.values.Get("scope") })
	return scopes[max(chosen, 0)].Value
}

func (v subscribeView) target() notice.Target {
	switch v.scope() {
	case "tool":
		return notice.Target{Server: v.server, Tool: v.tool}
	case "namespace":
		return notice.Target{Namespace: v.namespace()}
	default:
		return notice.Target{Server: v.server}
	}
}

func (v subscribeView) fields() []string {
	if v.offersEmail {
		return []string{"threshold", "webhookUrl", "email"}
	}
	return []string{"threshold", "webhookUrl"}
}

func (s *site) subscribeView(r *http.Request) (subscribeView, error) {
	name, _ := service.Target(r)
	server, err := s.Server(r.Context(), name)
	if err != nil {
		return subscribeView{}, err
	}
	v := subscribeView{server: name, offersEmail: s.Notify.OffersEmail()}
	if address := r.URL.Query().Get("tool"); address != "" {
		tool, err := s.Lookup.Tool(r.Context(), server, address)
		if err != nil {
			return v, err
		}
		v.tool = tool.Address
	}
	return v, nil
}

func (s *site) renderSubscribe(w http.ResponseWriter, r *http.Request, code int, v subscribeView) error {
	return s.render(w, r, code, ui.Page{Title: "Subscribe to " + v.server, Private: true}, subscribePage(v))
}

func (s *site) showSubscribe(w http.ResponseWriter, r *http.Request) error {
	v, err := s.subscribeView(r)
	if err != nil {
		return err
	}
	return s.renderSubscribe(w, r, http.StatusOK, v)
}

func (s *site) saveSubscribe(w http.ResponseWriter, r *http.Request) error {
	v, err := s.subscribeView(r)
	if err == nil {
		err = readForm(w, r)
	}
	if err != nil {
		return err
	}
	v.values = r.PostForm
	request := notify.Request{
		Target: v.target(), WebhookURL: strings.TrimSpace(v.values.Get("webhookUrl")), Email: strings.TrimSpace(v.values.Get("email")),
	}
	if request.WebhookURL != "" {
		request.Channel = channel.Kind(v.values.Get("channel"))
	}
	var sub *notify.Subscription
	var secret string
	if request.Choice, err = v.choice(); err == nil {
		sub, secret, err = s.Subscribe(r.Context(), request)
	}
	switch {
	case errors.As(err, &v.fault):
		return s.renderSubscribe(w, r, http.StatusUnprocessableEntity, v)
	case err != nil:
		message, code := s.refuse(w, r, err)
		v.fault = &notify.InvalidError{Message: message}
		return s.renderSubscribe(w, r, code, v)
	case secret != "":
		return s.renderSubscription(w, r, http.StatusCreated, subscriptionView{sub: sub, secret: secret})
	default:
		return redirect(w, r, sub.ManagePath())
	}
}
