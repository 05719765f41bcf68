package channel

import (
	_ "embed" // for the HTML part
	"fmt"
	"html/template"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/plain"
)

const maxSubjectLength = 160

//go:embed letter.html
var letterSource string

var letterHTML = template.Must(template.New("letter").Parse(letterSource))

// letter is what both parts of a mail show.
type letter struct {
	notice.Words
	MoreText                  string
	Color                     string
	ManageURL, UnsubscribeURL string
}

func letterOf(m Message) letter {
	w := m.Notice.Words()
	return letter{
		Words: w, MoreText: more(w.More), Color: fmt.Sprintf("#%06x", toneColor(w.Tone)),
		ManageURL: m.ManageURL, UnsubscribeURL: m.UnsubscribeURL,
	}
}

func (m *Mailer) compose(message Message) (*mail.Msg, error) {
	l := letterOf(message)
	msg := mail.NewMsg(mail.WithNoDefaultUserAgent())
	msg.FromMailAddress(m.from)
	if err := msg.To(message.To.Text); err != nil {
		return nil, err
	}
	// A reader would decode "=?", and show text that no one has checked.
	msg.Subject(strings.ReplaceAll(plain.Cut(plain.Line(l.Title), maxSubjectLength), "=?", "= ?"))
	// The same ID on every attempt lets a mailbox drop a repeat.
	msg.SetMessageIDWithValue(message.ID + m.from.Address[strings.LastIndexByte(m.from.Address, '@'):])
	msg.SetDate()
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetListUnsubscribe(l.UnsubscribeURL)
	msg.SetListUnsubscribePost()
	msg.SetBodyString(mail.TypeTextPlain, l.text())
	return msg, msg.AddAlternativeHTMLTemplate(letterHTML, l)
}

func (l letter) text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n", l.Title)
	if len(l.Lines) > 0 {
		fmt.Fprintf(&b, "%s\n\n", strings.Join(l.Lines, "\n"))
	}
	for _, item := range l.Items {
		fmt.Fprintf(&b, "* %s: %s\n", item.Name, item.Text)
		for _, note := range item.Notes {
			fmt.Fprintf(&b, "    %s\n", note)
		}
	}
	if len(l.Items) > 0 {
		fmt.Fprintln(&b, l.MoreText)
	}
	if l.Action.URL != "" {
		fmt.Fprintf(&b, "%s:\n%s\n\n", l.Action.Label, l.Action.URL)
	}
	if l.ManageURL != "" {
		fmt.Fprintf(&b, "-- \nManage this subscription:\n%s\nUnsubscribe:\n%s\n", l.ManageURL, l.UnsubscribeURL)
	}
	return b.String()
}
