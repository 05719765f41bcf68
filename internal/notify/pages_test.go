package notify_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/notify/notifytest"
)

// submit posts a form, follows any redirect, and wants that status and text.
func submit(t *testing.T, address, form string, code int, want string) (page string) {
	t.Helper()
	reply := apptest.SendForm(t, http.MethodPost, address, form)
	if reply.Status != code || !strings.Contains(reply.Body, want) || reply.Header.Get("Cache-Control") != "no-store" {
		t.Fatalf("%s with %s: %d; want %d and %q in\n%s", address, form, reply.Status, code, want, reply.Body)
	}
	return reply.Body
}

func find(page, pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(page); match != nil {
		return html.UnescapeString(match[1])
	}
	return ""
}

func TestSubscribingOnTheSite(t *testing.T) {
	t.Parallel()
	const tool = "<i>a/b & c</i>"
	box := notifytest.NewMailbox(t)
	f := start(t, mailingTo(box))
	f.Import("shop", toolList(mcptest.Tool(tool, "Get a thing.")))
	form := f.URL + "/servers/" + f.server + "/subscribe?tool=" + url.QueryEscape(tool)
	if page := wantCode(t, http.MethodGet, form, http.StatusOK); strings.Contains(page, "<i>") || !strings.Contains(page, `name="email"`) {
		t.Errorf("the form:\n%s", page)
	}
	wantCode(t, http.MethodGet, form+"x", http.StatusNotFound)

	hook := "webhookUrl=" + url.QueryEscape(f.hooks.URL+"/hook")
	submit(t, form, hook+"&threshold=high", http.StatusUnprocessableEntity, `value="`+f.hooks.URL+`/hook"`)
	page := submit(t, form, hook+"&scope=tool&triggers=risky&threshold=B", http.StatusCreated, "A drop below 3.0; a risky change.")
	confirmation := f.hooks.Wait("/hook", 1)
	if err := verify(find(page, `(whsec_[^<]+)`), confirmation); err != nil || confirmation.Data.Tool != tool {
		t.Errorf("%v: %s", err, confirmation.Body)
	}
	page = submit(t, confirmation.Data.ConfirmURL, "", http.StatusOK, "Subscription confirmed")
	manage := f.URL + find(page, `href="([^"]+)">Manage`)
	action := func(name string) string { return strings.Replace(manage, "?", "/"+name+"?", 1) }

	submit(t, action("test"), "", http.StatusOK, "subscription.test")
	submit(t, action("rotate"), "", http.StatusOK, "whsec_")
	submit(t, action("triggers"), "threshold=0", http.StatusUnprocessableEntity, "The threshold must be")
	submit(t, action("triggers"), "triggers=flag", http.StatusOK, "A new flag.")
	submit(t, action("pause"), "", http.StatusOK, "Paused.")
	submit(t, action("test"), "", http.StatusConflict, "resume it first")
	submit(t, action("resume"), "", http.StatusOK, "Send a test")
	submit(t, action("unsubscribe"), "", http.StatusOK, "Unsubscribed")
	wantCode(t, http.MethodGet, manage, http.StatusNotFound)

	submit(t, form, "email=ada%40example.com&scope=namespace&channel=slack", http.StatusOK, "One step is left.")
	if subject := box.Wait(1).Subject; subject != "Confirm your subscription to every server under imported/" {
		t.Errorf("subject: %s", subject)
	}
}

func TestEmailIsOfferedOnlyWithAMailServer(t *testing.T) {
	t.Parallel()
	f := start(t)
	form := f.URL + "/servers/" + f.server + "/subscribe"
	if page := wantCode(t, http.MethodGet, form, http.StatusOK); strings.Contains(page, `name="email"`) {
		t.Error("the form asks for an e-mail address")
	}
	submit(t, form, "email=ada%40example.com", http.StatusUnprocessableEntity, "does not send e-mail")
}
