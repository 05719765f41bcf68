package channel

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/notify/notifytest"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
)

const markup = "@everyone <!channel> <b>**x**</b> [a](https://b.test) :x: =?utf-8?q?=0D=0A?=\r\nBcc: eve@b.test"

// saying returns a message in which a server has put text everywhere that it can.
func saying(text string, tools int, watchOne bool) Message {
	line := plain.Line(text)
	changes := &scorecard.Changes{}
	for i := range tools {
		note := plain.Cut(line, 200)
		changes.Changed = append(changes.Changed, scorecard.ToolChange{
			Name: plain.Cut(line, 128), Address: scorecard.Address(fmt.Sprint(text, i)), Notes: []string{note, note, note},
		})
	}
	tool := ""
	if watchOne {
		tool = changes.Changed[0].Address
	}
	e := event.Event{Server: "a/b", Type: event.Changed, At: time.Now(), Data: event.Data{Changes: changes, Detail: text}}
	return Message{
		ID: "msg_1", Notice: notice.Of(e, tool, "https://registry.test"), Secrets: []string{NewSecret()},
		ManageURL: "https://registry.test/manage", UnsubscribeURL: "https://registry.test/leave",
	}
}

func checkChat(t *testing.T, m Message) {
	t.Helper()
	var slack struct {
		Text   string
		Blocks []slackBlock
	}
	var discord struct {
		Embeds   []discordEmbed
		Mentions json.RawMessage `json:"allowed_mentions"`
	}
	for kind, into := range map[Kind]any{Slack: &slack, Discord: &discord, Webhook: new(notice.Notice)} {
		m.To.Kind = kind
		body, err := m.body()
		if err != nil || json.Unmarshal(body, into) != nil || kind == Webhook && len(body) >= notice.MaxBytes {
			t.Fatalf("%s: %d bytes, %v", kind, len(body), err)
		}
	}

	links := slack.Blocks[len(slack.Blocks)-1].Text
	if links.Type != "mrkdwn" || strings.Count(links.Text, "<https://registry.test/") != 2 || strings.Count(links.Text, "<") != 2 {
		t.Errorf("Slack's links: %+v", links)
	}
	live := regexp.MustCompile(`[<>]|@\w|://`)
	for _, block := range append(slack.Blocks[:len(slack.Blocks)-1], slackBlock{Text: slackText{Type: "plain_text", Text: slack.Text}}) {
		if text := block.Text; text.Type != "plain_text" || text.Text == "" || len(text.Text) > slackSectionBytes || live.MatchString(text.Text) {
			t.Errorf("Slack block of %d bytes: %+v", len(text.Text), text)
		}
	}

	embed := discord.Embeds[0]
	text, _, found := strings.Cut(embed.Description, "[See the diff](https://registry.test/")
	text = regexp.MustCompile(`(?m)^• \*\*(.*)\*\*: `).ReplaceAllString(text, "$1 ")
	text = regexp.MustCompile(`\\.`).ReplaceAllString(embed.Title+"\n"+text, " ")
	if !found || len(embed.Title) > discordTitleBytes || len(embed.Description) > discordDescriptionBytes ||
		string(discord.Mentions) != `{"parse":[]}` || live.MatchString(text) || strings.ContainsAny(text, "*_~`|[]\\") {
		t.Errorf("Discord embed of %d bytes: %+v", len(embed.Description), embed)
	}
}

func FuzzChat(f *testing.F) {
	for _, text := range []string{"get_time", markup, strings.Repeat("<&", 400), strings.Repeat("@😀\\", 300), "# -\x00\xff", ""} {
		f.Add(text, uint8(1), true)
		f.Add(text, uint8(200), false)
	}
	f.Fuzz(func(t *testing.T, text string, tools uint8, watchOne bool) {
		checkChat(t, saying(text, int(tools)+1, watchOne))
	})
}

func TestMailKeepsTextAsText(t *testing.T) {
	box := notifytest.NewMailbox(t)
	mailer, err := NewMailer(box.URL, "notices@registry.test")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{markup, "=?utf-8?q?=0D=0A?= é"} {
		m := saying(text, 1, true)
		m.To = Address{Email, "ada@example.com"}
		if result := (Sender{Mailer: mailer}).Send(t.Context(), m); result.Outcome != Delivered {
			t.Fatalf("%+v", result)
		}
	}
	for _, mail := range box.Mails() {
		if mail.Header.Get("Bcc") != "" || len(mail.To) != 1 || strings.ContainsAny(mail.Subject, "\r\n") || mail.Header.Get("Message-Id") != "<msg_1@registry.test>" {
			t.Errorf("headers: %v", mail.Header)
		}
	}
	if html := box.Mails()[0].HTML; strings.Contains(html, "<b>") || !strings.Contains(html, "&lt;b&gt;**x**") || strings.Contains(html, "ZgotmplZ") {
		t.Errorf("HTML:\n%s", html)
	}
}

func TestMailFailures(t *testing.T) {
	box := notifytest.NewMailbox(t)
	for _, c := range []struct {
		url, to string
		want    Outcome
	}{
		{box.URL, "nobody@example.com", Gone},
		{strings.Replace(box.URL, "p%40ss", "wrong", 1), "ada@example.com", Unsent},
		{strings.Replace(box.URL, "smtp:", "smtps:", 1), "ada@example.com", Unsent},
	} {
		mailer, err := NewMailer(c.url, "notices@registry.test")
		if err != nil {
			t.Fatal(err)
		}
		m := saying("x", 1, false)
		m.To = Address{Email, c.to}
		if result := (Sender{Mailer: mailer}).Send(t.Context(), m); result.Outcome != c.want || strings.Contains(result.Detail, "@") {
			t.Errorf("%+v, want %s", result, c.want)
		}
	}
	for _, bad := range [][2]string{
		{"mail.test:25", "a@b.test"}, {"smtp://u:hunter2/@mail.test", "a@b.test"}, {"smtp://u:hunter2@mail.test", ""},
		{"smtp://mail.test:0", "a@b.test"}, {"smtp://mail.test?tls=no", "a@b.test"},
	} {
		if _, err := NewMailer(bad[0], bad[1]); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", bad, err)
		}
	}
}

func TestReplies(t *testing.T) {
	var redirected atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		code := http.StatusOK
		if _, err := fmt.Sscanf(r.URL.Path, "/%d", &code); err != nil {
			redirected.Store(true)
		}
		w.Header().Set("Location", "/elsewhere")
		w.Header().Set("Retry-After", r.URL.Query().Get("after"))
		w.WriteHeader(code)
	}))
	defer server.Close()
	loopback := netguard.Policy{AllowCIDRs: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}
	sender := Sender{Client: netguard.NewClient(netguard.Options{Policy: loopback})}
	for _, c := range []struct {
		kind Kind
		path string
		want Outcome
		wait time.Duration
	}{
		{Webhook, "/202", Delivered, 0},
		{Webhook, "/307", Failed, 0},
		{Webhook, "/404", Failed, 0},
		{Webhook, "/410", Gone, 0},
		{Webhook, "/503?after=1e30", Failed, 24 * time.Hour},
		{Slack, "/404", Gone, 0},
		{Discord, "/429?after=1.5", Failed, 1500 * time.Millisecond},
	} {
		m := saying("x", 1, false)
		m.To = Address{c.kind, server.URL + c.path}
		if result := sender.Send(t.Context(), m); result.Outcome != c.want || result.RetryAfter != c.wait || redirected.Load() {
			t.Errorf("%s %s: %+v", c.kind, c.path, result)
		}
	}
}

func TestAddresses(t *testing.T) {
	for raw, want := range map[string]Address{
		" https://u:p@Example.COM:443/a%2fb?token=s#x ":    {Webhook, "https://u:p@example.com/a%2fb?token=s"},
		"https://hooks.slack.com/services/T/B/x":           {Slack, "https://hooks.slack.com/services/T/B/x"},
		"https://canary.discord.com/api/webhooks/1/x":      {Discord, "https://canary.discord.com/api/webhooks/1/x"},
		"https://discord.com/api/webhooks/1/x/slack":       {Slack, "https://discord.com/api/webhooks/1/x/slack"},
		"https://notdiscord.com.test/api/webhooks/1/x":     {Webhook, "https://notdiscord.com.test/api/webhooks/1/x"},
		"ftp://example.com/":                               {},
		"https:///path":                                    {},
		"https://example.com/a\r\nHost: b":                 {},
		"https://example.com/" + strings.Repeat("a", 3000): {},
	} {
		if got, err := ParseURL(raw, ""); got != want || (err == nil) != (want != Address{}) {
			t.Errorf("%.60q = %v, %v", raw, got, err)
		}
	}
	for raw, want := range map[string]string{
		"Ada <Ada+x@Bücher.example>": "Ada+x@xn--bcher-kva.example",
		"a@b.test, c@d.test":         "", "a@b.test\r\nBcc: c@d.test": "", `"a b"@c.test`: "", `"a@b"@c.test`: "", "root@localhost": "", "a@[127.0.0.1]": "",
	} {
		if got, _ := ParseEmail(raw); got.Text != want {
			t.Errorf("%q = %q", raw, got.Text)
		}
	}
}

func FuzzAddress(f *testing.F) {
	for _, raw := range []string{"https://u:p@example.com:8443/a?b=c", "http://[::1]/", "https://example.com%80", "Ada <ada+x@example.com>"} {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		for _, parse := range []func(string) (Address, error){ParseEmail, func(s string) (Address, error) { return ParseURL(s, "") }} {
			a, err := parse(raw)
			if err != nil {
				continue
			}
			if a.Text != strings.ToValidUTF8(a.Text, "") || strings.ContainsAny(a.Text, "\x00\r\n ") || a.Hint() == "" {
				t.Errorf("%q became %q", raw, a.Text)
			}
			if again, err := parse(a.Text); len(a.Text) < maxEmailLength && (err != nil || !bytes.Equal(again.Destination(), a.Destination())) {
				t.Errorf("%q became %q, and then %q, %v", raw, a.Text, again.Text, err)
			}
		}
	})
}
