package notify_test

import (
	"bytes"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/app/apptest"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/notify/notifytest"
	"github.com/toolscore/toolscore/internal/wait"
)

func always(code int) func(*http.Request, notifytest.Post) int {
	return func(*http.Request, notifytest.Post) int { return code }
}

func TestARetryIsTheSameMessage(t *testing.T) {
	t.Parallel()
	f := start(t)
	sub := f.watch("/hook", fields{})
	f.hooks.Answer(always(http.StatusInternalServerError))
	f.publish(2)

	first, second := f.hooks.Wait("/hook", 2), f.hooks.Wait("/hook", 3)
	if first.ID != second.ID || !bytes.Equal(first.Body, second.Body) || verify(sub.Secret, second) != nil {
		t.Errorf("%s %s\nthen %s %s", first.ID, first.Body, second.ID, second.Body)
	}
	d := f.settled(sub, 2)
	if wait := d.NextAttemptAt.Sub(d.Attempts[1].At); d.State != notify.Pending || d.Attempts[1].Code != 500 || wait.Round(5*time.Minute) != 5*time.Minute {
		t.Errorf("after two failures: %+v", d)
	}

	// A message that waits does not hold up the next.
	f.hooks.Answer(nil)
	f.publish(3)
	if post := f.hooks.Wait("/hook", 4); post.Data.Sequence != 3 {
		t.Errorf("next: %s", post.Body)
	}
	f.skipWaits()
	if post := f.hooks.Wait("/hook", 5); post.ID != first.ID {
		t.Errorf("the third attempt has the id %s", post.ID)
	}
}

func TestDisabling(t *testing.T) {
	t.Parallel()
	f := start(t)
	gone, dead, fussy := f.watch("/gone", fields{}), f.watch("/dead", fields{}), f.watch("/fussy", fields{})
	f.hooks.Answer(func(_ *http.Request, p notifytest.Post) int {
		switch {
		case p.Path == "/gone":
			return http.StatusGone
		case p.Path == "/fussy" && p.Data.Sequence == 0:
			return http.StatusOK
		default:
			return http.StatusBadGateway
		}
	})
	f.publish(2)
	f.settled(dead, 2)
	f.settled(fussy, 2)
	f.manage(fussy, http.MethodPost, "/test", nil, http.StatusAccepted)
	f.settled(fussy, 1)

	f.exec(`update deliveries set tries = 9, due_at = now() where state = 'pending'`)
	wait.For(t, "the last attempts", func() bool { return f.log(dead)[0].State == notify.Failed && f.log(fussy)[1].State == notify.Failed })
	if got := fmt.Sprint(f.state(gone), " ", f.state(dead), " ", f.state(fussy)); got != "disabled disabled active" {
		t.Errorf("gone, dead and fussy are %s", got)
	}
	if n := len(f.hooks.Posts("/gone")); n != 2 {
		t.Errorf("a 410 was followed by %d more posts", n-2)
	}

	f.hooks.Answer(nil)
	f.publish(3)
	f.wantLog(dead, "rescored")
	f.manage(dead, http.MethodPost, "/resume", nil, http.StatusOK)
	f.manage(dead, http.MethodPost, "/deliveries/"+f.log(dead)[0].ID+"/redeliver", nil, http.StatusAccepted)
	if d := f.settled(dead, 4); d.State != notify.Delivered {
		t.Errorf("redelivered: %+v", d)
	}
}

// The receivers that hang share a host with the one that works, and outnumber
// that host's share of requests.
func TestDeadReceiversDelayNoOther(t *testing.T) {
	t.Parallel()
	f := start(t)
	const dead = 40
	for i := range dead {
		f.watch(fmt.Sprint("/dead/", i), fields{})
	}
	f.watch("/alive", fields{})
	var hanging atomic.Int64
	f.hooks.Answer(func(r *http.Request, p notifytest.Post) int {
		if p.Path != "/alive" {
			hanging.Add(1)
			<-r.Context().Done()
		}
		return http.StatusOK
	})
	f.publish(2)
	wait.For(t, "the dead to hang", func() bool { return hanging.Load() >= dead })
	f.publish(3)
	f.hooks.Wait("/alive", 3)
	if posts := len(f.hooks.Posts("")); posts != dead+3 {
		t.Errorf("%d attempts timed out before the working receiver was served", posts-dead-3)
	}
}

func TestTwoProcessesSendEachNoticeOnce(t *testing.T) {
	t.Parallel()
	f := start(t)
	apptest.Start(t, func(c *app.Config) { c.DatabaseURL, c.BaseURL = f.DB.Pool().Config().ConnString(), f.URL })
	var subs []notifytest.Subscription
	for i := range 5 {
		subs = append(subs, f.watch(fmt.Sprint("/", i), fields{}))
	}
	for n := 2; n <= 21; n++ {
		f.publish(n)
	}
	for i, sub := range subs {
		f.settled(sub, 1)
		posts := f.hooks.Posts(fmt.Sprint("/", i))
		for n, post := range posts[1:] {
			if post.Data.Sequence != int64(n+2) || len(posts) != 21 {
				t.Fatalf("post %d of %d has sequence %d", n+2, len(posts), post.Data.Sequence)
			}
		}
	}
}

func TestDeliveriesPassTheGuard(t *testing.T) {
	t.Parallel()
	f := start(t)
	sub := f.watch("/hook", fields{})
	f.settled(sub, 1)
	database := f.DB.Pool().Config().ConnString()
	f.Stop()

	f.Registry = apptest.Start(t, func(c *app.Config) { c.DatabaseURL, c.Policy = database, netguard.Policy{} })
	f.publish(2)
	if d := f.settled(sub, 1); d.Attempts[0].Detail != "The address is not a public one." || len(f.hooks.Posts("")) != 1 {
		t.Errorf("%+v, and %d posts", d, len(f.hooks.Posts("")))
	}
	code, body := notifytest.Do(t, http.MethodPost, f.URL+"/api/v1/subscriptions", fields{"server": f.server, "webhookUrl": f.hooks.URL})
	if code != http.StatusBadRequest {
		t.Errorf("subscribing a loopback address: %d %s", code, body)
	}
}

// BenchmarkFanOut is the time from one change to its arrival at the last of
// 1,000 subscribers, on ten loopback ports.
func BenchmarkFanOut(b *testing.B) {
	const subscribers, hosts = 1000, 10
	f := start(b)
	arrived := make(chan string, subscribers)
	for range hosts {
		hooks := notifytest.NewReceiver(b)
		hooks.Answer(func(_ *http.Request, p notifytest.Post) int {
			arrived <- p.Data.ConfirmURL
			return http.StatusNoContent
		})
		for i := range subscribers / hosts {
			notifytest.Request(b, f.URL, fields{"server": f.server, "webhookUrl": fmt.Sprint(hooks.URL, "/", i)})
		}
	}
	for range subscribers {
		wantCode(b, http.MethodPost, <-arrived, http.StatusOK)
	}
	for tools := 2; b.Loop(); tools++ {
		f.publish(tools)
		for range subscribers {
			<-arrived
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/change")
}
