package notify_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/notify/notifytest"
	"github.com/toolscore/toolscore/internal/wait"
)

type fields = map[string]any

// fixture is a registry that has one imported server, and a receiver.
type fixture struct {
	*apptest.Registry
	tb     testing.TB
	server string
	hooks  *notifytest.Receiver
}

func start(tb testing.TB, changes ...func(*app.Config)) *fixture {
	tb.Helper()
	f := &fixture{Registry: apptest.Start(tb, changes...), tb: tb, hooks: notifytest.NewReceiver(tb)}
	f.server = f.publish(1)
	return f
}

func mailingTo(box *notifytest.Mailbox) func(*app.Config) {
	return func(c *app.Config) {
		c.Notify = notify.Settings{SMTPURL: box.URL, SMTPFrom: "toolscore <notices@registry.test>"}
	}
}

func limited(c *app.Config) { c.Web.RateLimit = 100_000 }

func toolList(tools ...json.RawMessage) string {
	list, _ := json.Marshal(tools) // the tools are valid JSON
	return string(list)
}

// publish gives the server that many tools.
func (f *fixture) publish(tools int) string {
	return f.Import("shop", toolList(mcptest.Tools(tools)...))
}

// watch subscribes path to the server, with some more fields.
func (f *fixture) watch(path string, more fields) notifytest.Subscription {
	f.tb.Helper()
	if more["server"] == nil && more["namespace"] == nil {
		more["server"] = f.server
	}
	return f.hooks.Subscribe(f.URL, path, more)
}

// manage calls the API under a subscription, and wants that status.
func (f *fixture) manage(sub notifytest.Subscription, method, path string, body any, want int) string {
	f.tb.Helper()
	code, reply := notifytest.Do(f.tb, method, fmt.Sprintf("%s/api/v1/subscriptions/%s%s?token=%s", f.URL, sub.ID, path, sub.Token), body)
	if code != want {
		f.tb.Fatalf("%s %s: %d %s, want %d", method, path, code, reply, want)
	}
	return reply
}

func (f *fixture) state(sub notifytest.Subscription) notify.State {
	f.tb.Helper()
	return decode[struct{ State notify.State }](f.tb, f.manage(sub, http.MethodGet, "", nil, http.StatusOK)).State
}

// log is newest first. An event's deliveries are in it as soon as the event is,
// so it shows without any waiting that something was not sent.
func (f *fixture) log(sub notifytest.Subscription) []notify.Delivery {
	f.tb.Helper()
	return decode[struct{ Deliveries []notify.Delivery }](f.tb, f.manage(sub, http.MethodGet, "/deliveries", nil, http.StatusOK)).Deliveries
}

// wantLog checks the types of a subscription's notices, oldest first.
func (f *fixture) wantLog(sub notifytest.Subscription, want string) {
	f.tb.Helper()
	got := ""
	for _, d := range f.log(sub) {
		if kind, ok := strings.CutPrefix(string(d.Type), "server."); ok {
			got = strings.TrimSpace(kind + " " + got)
		}
	}
	if got != want {
		f.tb.Errorf("notices %q, want %q", got, want)
	}
}

// settled returns the latest delivery once it has had that many attempts.
func (f *fixture) settled(sub notifytest.Subscription, attempts int) (d notify.Delivery) {
	f.tb.Helper()
	wait.For(f.tb, "an attempt", func() bool { d = f.log(sub)[0]; return len(d.Attempts) >= attempts })
	return d
}

func (f *fixture) exec(sql string) {
	f.tb.Helper()
	if _, err := f.DB.Pool().Exec(f.tb.Context(), sql); err != nil {
		f.tb.Fatal(err)
	}
}

// skipWaits makes all that is waiting due, for the next sweep to find.
func (f *fixture) skipWaits() {
	f.tb.Helper()
	f.exec(`update deliveries set due_at = now() where state in ('pending', 'gathering')`)
}

func decode[T any](tb testing.TB, text string) (v T) {
	tb.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		tb.Fatalf("%v in %s", err, text)
	}
	return v
}

func verify(secret string, post notifytest.Post) error {
	verifier, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return err
	}
	return verifier.Verify(post.Body, post.Header)
}

func confirmLink(text string) string {
	return regexp.MustCompile(`http://[\d.:]+/subscriptions/confirm\?token=\w+`).FindString(text)
}

func wantCode(tb testing.TB, method, url string, want int) string {
	tb.Helper()
	code, body := notifytest.Do(tb, method, url, nil)
	if code != want {
		tb.Fatalf("%s %s: %d, want %d\n%s", method, url, code, want, body)
	}
	return body
}
