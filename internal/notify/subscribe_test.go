package notify_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/notify/notifytest"
	"github.com/toolscore/toolscore/internal/wait"
)

func TestNothingIsSentUntilConfirmed(t *testing.T) {
	t.Parallel()
	f := start(t)
	sub := notifytest.Request(t, f.URL, fields{"server": f.server, "webhookUrl": f.hooks.URL + "/hook"})
	post := f.hooks.Wait("/hook", 1)
	if post.Type != notice.Confirm || verify(sub.Secret, post) != nil {
		t.Fatalf("first message: %s", post.Body)
	}
	if page := wantCode(t, http.MethodGet, post.Data.ConfirmURL, http.StatusOK); !strings.Contains(page, ">Confirm</button>") {
		t.Errorf("the link shows no button:\n%s", page)
	}
	f.publish(2)
	f.wantLog(sub, "")

	// Whoever asked holds the manage link, and must not get anywhere with it.
	for _, action := range []string{"/test", "/resume", "/pause", "/deliveries/" + post.ID + "/redeliver"} {
		f.manage(sub, http.MethodPost, action, nil, http.StatusConflict)
	}
	wantCode(t, http.MethodPost, f.URL+notify.ConfirmPath(sub.Token), http.StatusNotFound)
	_, token, _ := strings.Cut(post.Data.ConfirmURL, "token=")
	if seen := wantCode(t, http.MethodGet, sub.ManageURL, http.StatusOK) + f.manage(sub, http.MethodGet, "/deliveries", nil, http.StatusOK); strings.Contains(seen, token) {
		t.Error("the manage link reveals the confirmation's token")
	}

	wantCode(t, http.MethodPost, post.Data.ConfirmURL, http.StatusOK)
	f.manage(sub, http.MethodPost, "/pause", nil, http.StatusOK)
	wantCode(t, http.MethodPost, post.Data.ConfirmURL, http.StatusOK)
	if state := f.state(sub); state != notify.Paused {
		t.Errorf("confirming again made it %s", state)
	}
}

func TestOneMailCoversEveryRequest(t *testing.T) {
	t.Parallel()
	box := notifytest.NewMailbox(t)
	f := start(t, mailingTo(box))
	other := f.Import("other", toolList(mcptest.Tools(1)...))
	replaced := notifytest.Request(t, f.URL, fields{"server": f.server, "email": "ada@example.com"})
	subs := []notifytest.Subscription{
		notifytest.Request(t, f.URL, fields{"server": f.server, "email": "Ada <ADA@example.com>", "threshold": 3.5}),
		notifytest.Request(t, f.URL, fields{"server": other, "email": "ada@example.com"}),
	}
	wantCode(t, http.MethodPost, confirmLink(box.Wait(1).Text), http.StatusOK)
	f.manage(replaced, http.MethodGet, "", nil, http.StatusNotFound)
	for _, sub := range subs {
		if state, log := f.state(sub), f.log(sub); state != notify.Active || len(log) != 0 {
			t.Errorf("%s, with %+v", state, log)
		}
	}

	f.manage(subs[1], http.MethodPost, "/test", nil, http.StatusAccepted)
	header := box.Wait(2).Header
	unsubscribe := strings.Trim(header.Get("List-Unsubscribe"), "<>")
	wantCode(t, http.MethodGet, unsubscribe, http.StatusOK)
	if header.Get("List-Unsubscribe-Post") != "List-Unsubscribe=One-Click" || f.state(subs[1]) != notify.Active {
		t.Errorf("headers: %v", header)
	}
	wantCode(t, http.MethodPost, unsubscribe, http.StatusOK)
	f.manage(subs[1], http.MethodGet, "", nil, http.StatusNotFound)
}

func TestLimitsOnRequests(t *testing.T) {
	t.Parallel()
	f := start(t, limited, mailingTo(notifytest.NewMailbox(t)))
	accepted := func(tries int, request func(i int) fields) (n int) {
		for i := range tries {
			body := request(i)
			body["server"] = f.server
			switch code, reply := notifytest.Do(t, http.MethodPost, f.URL+"/api/v1/subscriptions", body); code {
			case http.StatusCreated:
				// Deleting a request does not earn another.
				f.manage(decode[notifytest.Subscription](t, reply), http.MethodDelete, "", nil, http.StatusNoContent)
				n++
			case http.StatusTooManyRequests:
			default:
				t.Fatalf("%d %s", code, reply)
			}
		}
		return n
	}
	if n := accepted(8, func(i int) fields { return fields{"email": fmt.Sprintf("a.da+%d@example.com", i)} }); n != 5 {
		t.Errorf("one mailbox was asked %d times", n)
	}
	if n := accepted(8, func(i int) fields { return fields{"webhookUrl": fmt.Sprint(f.hooks.URL, "/hook?n=", i)} }); n != 5 {
		t.Errorf("one URL was asked %d times", n)
	}
	if n := accepted(60, func(i int) fields { return fields{"webhookUrl": fmt.Sprint(f.hooks.URL, "/", i)} }); n == 0 || n > 50 {
		t.Errorf("one caller made %d more requests", n)
	}
}

func TestUnconfirmedSubscriptionsExpire(t *testing.T) {
	t.Parallel()
	f := start(t)
	kept := f.watch("/kept", fields{})
	late := notifytest.Request(t, f.URL, fields{"server": f.server, "webhookUrl": f.hooks.URL + "/late"})
	link := f.hooks.Wait("/late", 1).Data.ConfirmURL
	f.exec(`update subscriptions set created_at = now() - interval '49 hours'`)
	wantCode(t, http.MethodPost, link, http.StatusNotFound)
	f.manage(late, http.MethodGet, "", nil, http.StatusNotFound)

	database := f.DB.Pool().Config().ConnString()
	f.Stop()
	f.Registry = apptest.Start(t, func(c *app.Config) { c.DatabaseURL = database })
	wait.For(t, "the address to be erased", func() bool {
		_, err := f.DB.GetSubscription(t.Context(), late.ID)
		return err != nil
	})
	if state := f.state(kept); state != notify.Active {
		t.Errorf("the confirmed one is %s", state)
	}
}

func TestBadRequests(t *testing.T) {
	t.Parallel()
	f := start(t)
	url := f.hooks.URL
	for _, c := range []struct {
		body fields
		code int
		says string
	}{
		{fields{"server": f.server}, 400, "give a webhook URL"},
		{fields{"webhookUrl": url}, 400, "a server or a namespace"},
		{fields{"server": f.server, "namespace": "imported", "webhookUrl": url}, 400, "a server or a namespace"},
		{fields{"server": f.server, "email": "ada@example.com"}, 400, "does not send e-mail"},
		{fields{"server": f.server, "webhookUrl": "hook"}, 400, "must start with https://"},
		{fields{"server": f.server, "webhookUrl": url + "/\x00"}, 400, "cannot be read"},
		{fields{"server": f.server, "webhookUrl": url, "triggers": []string{"all"}}, 400, "a trigger is one of"},
		{fields{"server": f.server, "webhookUrl": url, "threshold": 7}, 400, "the threshold must be"},
		{fields{"server": "imported/none", "webhookUrl": url}, 404, "not found"},
		{fields{"server": "imported/\x00", "webhookUrl": url}, 404, "not found"},
		{fields{"server": f.server, "tool": "none\x00", "webhookUrl": url}, 404, "not found"},
		{fields{"namespace": "import", "webhookUrl": url}, 404, "not found"},
		{fields{"namespace": "imported\x00", "webhookUrl": url}, 404, "not found"},
	} {
		if code, body := notifytest.Do(t, http.MethodPost, f.URL+"/api/v1/subscriptions", c.body); code != c.code || !strings.Contains(body, c.says) {
			t.Errorf("%q: %d %s", c.body, code, body)
		}
	}
	wantCode(t, http.MethodGet, f.URL+"/api/v1/subscriptions/%00?token=%ff", http.StatusNotFound)
	wantCode(t, http.MethodPost, f.URL+"/subscriptions/confirm?token=%00", http.StatusNotFound)
	wantCode(t, http.MethodPost, f.URL+"/subscriptions/confirm", http.StatusNotFound)
}

func TestManaging(t *testing.T) {
	t.Parallel()
	f := start(t)
	sub, stranger := f.watch("/hook", fields{}), f.watch("/other", fields{})
	f.manage(notifytest.Subscription{ID: sub.ID, Token: stranger.Token}, http.MethodDelete, "", nil, http.StatusNotFound)
	f.manage(notifytest.Subscription{ID: sub.ID}, http.MethodDelete, "", nil, http.StatusUnauthorized)

	fresh := decode[struct{ Secret string }](t, f.manage(sub, http.MethodPost, "/rotate", nil, http.StatusOK)).Secret
	f.manage(sub, http.MethodPost, "/test", nil, http.StatusAccepted)
	test := f.hooks.Wait("/hook", 2)
	if test.Type != notice.Test || fresh == sub.Secret || verify(fresh, test) != nil || verify(sub.Secret, test) != nil {
		t.Errorf("just after rotating: %v %s", test.Header, test.Body)
	}
	f.settled(sub, 1)
	f.exec(`update subscriptions set old_secret_end = now()`)
	f.manage(stranger, http.MethodPost, "/deliveries/"+test.ID+"/redeliver", nil, http.StatusConflict)
	f.manage(sub, http.MethodPost, "/deliveries/"+test.ID+"/redeliver", nil, http.StatusAccepted)
	if again := f.hooks.Wait("/hook", 3); again.ID != test.ID || verify(fresh, again) != nil || verify(sub.Secret, again) == nil {
		t.Errorf("a day later: %v", again.Header)
	}

	f.manage(sub, http.MethodPost, "/pause", nil, http.StatusOK)
	f.publish(2)
	f.manage(sub, http.MethodPost, "/resume", nil, http.StatusOK)
	f.manage(sub, http.MethodPut, "/triggers", fields{"triggers": []string{"breaking"}}, http.StatusOK)
	f.publish(3)
	f.wantLog(sub, "")
	f.publish(1)
	f.wantLog(sub, "rescored")

	for range 18 {
		f.manage(sub, http.MethodPost, "/test", nil, http.StatusAccepted)
	}
	f.manage(sub, http.MethodPost, "/test", nil, http.StatusTooManyRequests)

	f.manage(sub, http.MethodDelete, "", nil, http.StatusNoContent)
	var left int
	err := f.DB.Pool().QueryRow(t.Context(), `
		select (select count(*) from subscriptions where address like '%/hook') + (select count(*) from deliveries where subscription_id = $1)`,
		sub.ID).Scan(&left)
	if err != nil || left != 0 {
		t.Errorf("%d rows are left, %v", left, err)
	}
}

type lockedBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}

func TestAddressesAndSecretsStayPrivate(t *testing.T) {
	t.Parallel()
	var logs lockedBuffer
	f := start(t, mailingTo(notifytest.NewMailbox(t)), func(c *app.Config) {
		c.Logger = slog.New(slog.NewTextHandler(&logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	hook := f.watch("/s3cr3t-path", fields{})
	mail := notifytest.Request(t, f.URL, fields{"server": f.server, "email": "nobody.s3cr3t@example.com"})
	f.hooks.Answer(always(0))
	f.publish(2)
	f.settled(hook, 1)
	if d := f.settled(mail, 1); d.State != notify.Failed || f.state(mail) != notify.Unconfirmed {
		t.Errorf("a mailbox that does not exist: %+v", d)
	}

	private := wantCode(t, http.MethodGet, hook.ManageURL, http.StatusOK) + wantCode(t, http.MethodGet, mail.ManageURL, http.StatusOK) +
		f.manage(hook, http.MethodGet, "", nil, http.StatusOK) + fmt.Sprint(f.log(hook), f.log(mail))
	public := wantCode(t, http.MethodGet, f.URL+"/metrics", http.StatusOK) + wantCode(t, http.MethodGet, f.URL+"/servers/"+f.server+"/subscribe", http.StatusOK)
	f.Stop()
	logs.Lock()
	defer logs.Unlock()
	public += logs.text.String()
	for _, secret := range []string{"s3cr3t", hook.Secret} {
		if strings.Contains(private, secret) {
			t.Errorf("the manage link reveals %q", secret)
		}
	}
	for _, secret := range []string{"s3cr3t", hook.Secret, hook.Token, mail.Token, f.hooks.URL, "token="} {
		if strings.Contains(public, secret) {
			t.Errorf("%q is in a log, a metric or a public page", secret)
		}
	}
}
