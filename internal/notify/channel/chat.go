package channel

import (
	"encoding/json"
	"strings"
	"time"
	"unicode"

	"github.com/toolscore/toolscore/internal/notify/notice"
	"github.com/toolscore/toolscore/internal/plain"
)

// The services count characters. We count bytes, which are never fewer.
const (
	slackSectionBytes       = 3000
	discordTitleBytes       = 256
	discordDescriptionBytes = 4096
)

// zeroWidthSpace breaks up a mention or a link without changing how it reads.
const zeroWidthSpace = "\u200b"

var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@"+zeroWidthSpace, "://", ":"+zeroWidthSpace+"//")

type slackText struct {
	Type  string `json:"type"`
	Text  string `json:"text"`
	Emoji *bool  `json:"emoji,omitempty"`
	// Verbatim keeps Slack from making links and mentions of its own.
	Verbatim bool `json:"verbatim,omitempty"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

// slackBody puts a server's text in plain_text objects only, since Slack's
// markup has no escape for * and _.
func slackBody(m Message) ([]byte, error) {
	w, escape := m.Notice.Words(), slackEscaper.Replace
	title := cutEscaped(w.Title, escape, slackSectionBytes)
	var blocks []slackBlock
	for _, text := range []string{title, chatText(w, escape, "", slackSectionBytes)} {
		if text != "" {
			blocks = append(blocks, slackBlock{"section", slackText{Type: "plain_text", Text: text, Emoji: new(false)}})
		}
	}
	links := chatLinks(m, w, func(l notice.Link) string { return "<" + strings.ReplaceAll(l.URL, "&", "&amp;") + "|" + l.Label + ">" })
	if links != "" {
		blocks = append(blocks, slackBlock{"section", slackText{Type: "mrkdwn", Text: links, Verbatim: true}})
	}
	return json.Marshal(struct {
		Text        string       `json:"text"`
		Markup      bool         `json:"mrkdwn"`
		UnfurlLinks bool         `json:"unfurl_links"`
		UnfurlMedia bool         `json:"unfurl_media"`
		Blocks      []slackBlock `json:"blocks"`
	}{Text: title, Blocks: blocks})
}

// discordEscape turns off Markdown, mentions, emoji codes and bare links.
func discordEscape(s string) string {
	var b strings.Builder
	for i, r := range s {
		if strings.ContainsRune("\\*_~`|<>[]", r) || i == 0 && strings.ContainsRune("#-", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		if r == '@' || r == ':' && i+1 < len(s) && !unicode.IsSpace(rune(s[i+1])) && !unicode.IsDigit(rune(s[i+1])) {
			b.WriteString(zeroWidthSpace)
		}
	}
	return b.String()
}

type discordEmbed struct {
	Title       string    `json:"title"`
	Description string    `json:"description"`
	Color       int       `json:"color"`
	Timestamp   time.Time `json:"timestamp"`
}

func discordBody(m Message) ([]byte, error) {
	w := m.Notice.Words()
	links := chatLinks(m, w, func(l notice.Link) string { return "[" + l.Label + "](" + l.URL + ")" })
	text := chatText(w, discordEscape, "**", discordDescriptionBytes-len(links)-2)
	return json.Marshal(struct {
		Embeds          []discordEmbed      `json:"embeds"`
		AllowedMentions map[string][]string `json:"allowed_mentions"`
	}{
		Embeds: []discordEmbed{{
			Title:       cutEscaped(w.Title, discordEscape, discordTitleBytes),
			Description: strings.TrimSpace(text + "\n\n" + links),
			Color:       toneColor(w.Tone),
			Timestamp:   m.Notice.Timestamp,
		}},
		AllowedMentions: map[string][]string{"parse": {}},
	})
}

func toneColor(tone notice.Tone) int {
	return [...]int{notice.Neutral: 0x64748b, notice.Good: 0x15803d, notice.Bad: 0xdc2626}[tone]
}

func chatLinks(m Message, w notice.Words, format func(notice.Link) string) string {
	var links []string
	for _, l := range []notice.Link{w.Action, {Label: "Manage this subscription", URL: m.ManageURL}} {
		if l.URL != "" {
			links = append(links, format(l))
		}
	}
	return strings.Join(links, " · ")
}

// chatText lays out the lines and as many items as fit in limit bytes. bold
// goes on both sides of an item's name.
func chatText(w notice.Words, escape func(string) string, bold string, limit int) string {
	limit -= len("And 9999999 more tools.\n")
	var b strings.Builder
	for _, line := range w.Lines {
		if room := limit - b.Len() - 1; room > 20 {
			b.WriteString(cutEscaped(line, escape, room) + "\n")
		}
	}
	for i, item := range w.Items {
		entry := "• " + bold + escape(item.Name) + bold + ": " + escape(item.Text) + "\n"
		notes := ""
		if len(item.Notes) > 0 {
			notes = "    " + escape(strings.Join(item.Notes, " ")) + "\n"
		}
		if b.Len()+len(entry) > limit {
			w.More += len(w.Items) - i
			break
		}
		if b.WriteString(entry); b.Len()+len(notes) <= limit {
			b.WriteString(notes)
		}
	}
	b.WriteString(more(w.More))
	return strings.TrimSpace(b.String())
}

func more(tools int) string {
	if tools == 0 {
		return ""
	}
	return "And " + plain.Count(tools, "more tool") + "."
}

// cutEscaped escapes as much of s as fits in limit bytes, and splits no escape.
func cutEscaped(s string, escape func(string) string, limit int) string {
	for length := limit; ; length = length * 9 / 10 {
		if text := escape(plain.Cut(s, length)); len(text) <= limit || length <= 1 {
			return text
		}
	}
}
