package notify_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/chat/chattest"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/mcptest"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/notify/notifytest"
)

func TestAChangeReachesEveryChannel(t *testing.T) {
	t.Parallel()
	box := notifytest.NewMailbox(t)
	f := start(t, mailingTo(box))
	raw := mcptest.NewRaw(mcptest.Tool("get_time", "Get the current time in UTC. Use it before scheduling anything; it returns ISO 8601 text."))
	f.server = f.Register(mcptest.Serve(t, raw))
	before := *f.Server(f.server).Score

	hook := f.watch("/hook", fields{})
	notifytest.Request(t, f.URL, fields{"server": f.server, "email": "ada@example.com"})
	wantCode(t, http.MethodPost, confirmLink(box.Wait(1).Text), http.StatusOK)
	for _, chat := range []string{"slack", "discord"} {
		notifytest.Request(t, f.URL, fields{"server": f.server, "webhookUrl": f.hooks.URL + "/" + chat, "channel": chat})
		wantCode(t, http.MethodPost, confirmLink(string(f.hooks.Wait("/"+chat, 1).Body)), http.StatusOK)
	}
	f.Recheck(f.server)
	f.wantLog(hook, "")

	raw.SetTools(mcptest.Tool("get_time", ""))
	after := *f.Recheck(f.server).Score
	f.wantLog(hook, "rescored")

	post := f.hooks.Wait("/hook", 2)
	if err := verify(hook.Secret, post); err != nil {
		t.Errorf("signature: %v", err)
	}
	d := post.Data
	if post.Type != event.Rescored || d.Server != f.server || d.Sequence != 2 || d.SubscriptionID != hook.ID ||
		*d.OldScore != before || *d.NewScore != after || d.OldTier != before.Tier() || d.NewTier != after.Tier() ||
		len(d.Changes.Changed) != 1 || len(d.Changes.Changed[0].Notes) == 0 || !strings.HasPrefix(d.DiffURL, d.URL+"/changes?from=") {
		t.Errorf("webhook: %s", post.Body)
	}

	wantCode(t, http.MethodGet, d.DiffURL, http.StatusOK)
	feed, err := gofeed.NewParser().ParseString(wantCode(t, http.MethodGet, d.URL+"/feed.atom", http.StatusOK))
	if err != nil || len(feed.Items) != 2 || feed.Items[0].Link != d.DiffURL {
		t.Errorf("feed: %v, %v", feed, err)
	}

	mail := box.Wait(2)
	if mail.Subject != d.Summary || !slices.Equal(mail.To, []string{"ada@example.com"}) {
		t.Errorf("mail to %v about %q", mail.To, mail.Subject)
	}
	for name, text := range map[string]string{
		"text": mail.Text, "HTML": mail.HTML, "Slack": string(f.hooks.Wait("/slack", 2).Body), "Discord": string(f.hooks.Wait("/discord", 2).Body),
	} {
		for _, want := range []string{"fell from " + before.String(), after.String(), "_time", "No Description", "/changes?from="} {
			if !strings.Contains(text, want) {
				t.Errorf("the %s message lacks %q:\n%s", name, want, text)
			}
		}
	}
}

func TestToolsAndNamespaces(t *testing.T) {
	t.Parallel()
	f := start(t)
	tool, namespace := f.watch("/tool", fields{"tool": "get_item_0000"}), f.watch("/namespace", fields{"namespace": "imported"})
	breaking := f.watch("/breaking", fields{"triggers": []string{"breaking"}})

	f.publish(2)
	f.Import("newcomer", toolList(mcptest.Tools(1)...))
	f.wantLog(tool, "")
	f.wantLog(breaking, "")
	f.wantLog(namespace, "rescored rescored")

	f.Import("shop", toolList(mcptest.Tools(2)[1]))
	f.wantLog(breaking, "rescored")
	if d := f.hooks.Wait("/tool", 2).Data; d.Summary != "The tool get_item_0000 of imported/shop was removed, with a breaking change" || d.NewScore != nil {
		t.Errorf("the tool's watcher heard %+v", d)
	}
}

func TestAChangeDoesNotWaitForTheModel(t *testing.T) {
	t.Parallel()
	answer := make(chan struct{})
	model := chattest.New(t, func(r chattest.Request) chattest.Response {
		select {
		case <-answer:
		case <-t.Context().Done():
		}
		return chattest.Grader(4)(r)
	})
	f := start(t, func(c *app.Config) {
		c.Judge = app.JudgeSettings{Name: "llm", BaseURL: model.URL, APIKey: chattest.APIKey, Model: chattest.Model, Concurrency: 2}
	})
	every, breaking := f.watch("/every", fields{}), f.watch("/breaking", fields{"triggers": []string{"breaking"}})

	f.Import("shop", toolList(mcptest.Tools(2)[1]))
	if post := f.hooks.Wait("/breaking", 2); post.Type != event.Changed || len(post.Data.Changes.Removed) != 1 || post.Data.NewScore != nil {
		t.Errorf("before the model answered: %s", post.Body)
	}
	close(answer)
	if post := f.hooks.Wait("/every", 3); post.Type != event.Rescored || !post.Data.Announced || post.Data.NewScore == nil || len(post.Data.Changes.Added) != 0 {
		t.Errorf("after it: %s", post.Body)
	}
	f.wantLog(every, "changed rescored")
	f.wantLog(breaking, "changed")
}

func TestWatchingNeverStopsInSilence(t *testing.T) {
	t.Parallel()
	f := start(t)
	raw := mcptest.NewRaw(mcptest.Tools(1)...)
	f.server = f.Register(mcptest.Serve(t, raw))
	picky, status := f.watch("/picky", fields{"triggers": []string{"flag"}}), f.watch("/status", fields{"triggers": []string{"availability"}})
	check := func(b mcptest.Behavior, times int) {
		for raw.SetBehavior(b); times > 0; times-- {
			f.Recheck(f.server)
		}
	}

	check(mcptest.WebPage, 2)
	f.wantLog(status, "")
	check(mcptest.WebPage, 1)
	check(mcptest.Normal, 2)
	f.wantLog(status, "down up")
	check(mcptest.AuthRequired, 3)
	check(mcptest.Normal, 2)
	if _, err := f.Catalog.Hide(t.Context(), f.server, true); err != nil {
		t.Fatal(err)
	}
	f.wantLog(picky, "auth_required up delisted")
	if post := f.hooks.Wait("/picky", 4); post.Type != event.Delisted {
		t.Errorf("after hiding: %s", post.Body)
	}
}

func TestAnErasedServerSaysGoodbye(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.watch("/hook", fields{"triggers": []string{"flag"}})
	if _, err := f.Catalog.Erase(t.Context(), f.server); err != nil {
		t.Fatal(err)
	}
	if post := f.hooks.Wait("/hook", 2); post.Type != event.Deleted {
		t.Errorf("got %s", post.Body)
	}
}

func TestFlappingIsGathered(t *testing.T) {
	t.Parallel()
	f := start(t)
	sub := f.watch("/hook", fields{})
	for i := range 30 {
		f.publish(2 - i%2)
	}
	f.wantLog(sub, "rescored rescored rescored rescored gathered")
	if d := f.log(sub)[0]; d.State != notify.Gathering || d.Events != 26 {
		t.Errorf("waiting: %+v", d)
	}

	// Real news goes out at once, behind what was gathered.
	f.publish(3)
	gathered, fresh := f.hooks.Wait("/hook", 6), f.hooks.Wait("/hook", 7)
	if d := gathered.Data; gathered.Type != notice.Gathered || len(d.Sequences) != 26 || d.Sequences[0] != 6 || d.Sequence != 31 || !d.Changes.Breaking {
		t.Errorf("gathered: %s", gathered.Body)
	}
	if fresh.Type != event.Rescored || fresh.Data.Sequence != 32 {
		t.Errorf("fresh: %s", fresh.Body)
	}

	// With no such news, it goes out when its time is up.
	f.publish(2)
	f.publish(3)
	f.skipWaits()
	if post := f.hooks.Wait("/hook", 8); !slices.Equal(post.Data.Sequences, []int64{33, 34}) {
		t.Errorf("after the wait: %s", post.Body)
	}
}

func TestRealChangesEachArriveInOrder(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.watch("/hook", fields{})
	chat := notifytest.Request(t, f.URL, fields{"server": f.server, "webhookUrl": f.hooks.URL + "/chat", "channel": "slack"})
	wantCode(t, http.MethodPost, confirmLink(string(f.hooks.Wait("/chat", 1).Body)), http.StatusOK)
	for n := 2; n <= 21; n++ {
		f.publish(n)
	}
	for n := 2; n <= 21; n++ {
		if post := f.hooks.Wait("/hook", n); post.Type != event.Rescored || post.Data.Sequence != int64(n) {
			t.Fatalf("post %d: %s", n, post.Body)
		}
	}
	f.wantLog(chat, strings.Repeat("rescored ", 12)+"gathered") // people have less patience
}

func TestACommandWithNoSettingsQueuesNotices(t *testing.T) {
	t.Parallel()
	box := notifytest.NewMailbox(t)
	f := start(t, mailingTo(box))
	store := app.Store{DatabaseURL: f.DB.Pool().Config().ConnString()}
	notifytest.Request(t, f.URL, fields{"server": f.server, "email": "ada@example.com"})
	wantCode(t, http.MethodPost, confirmLink(box.Wait(1).Text), http.StatusOK)

	command, err := app.Open(t.Context(), app.Config{Store: store, Logger: f.Notify.Logger})
	if err != nil {
		t.Fatal(err)
	}
	defer command.Close()
	if _, err := command.Catalog.Hide(t.Context(), f.server, true); err != nil {
		t.Fatal(err)
	}
	if mail := box.Wait(2); mail.Subject != f.server+" was delisted" || !strings.Contains(mail.Text, f.URL+"/subscriptions/") {
		t.Errorf("%s\n%s", mail.Subject, mail.Text)
	}
}
