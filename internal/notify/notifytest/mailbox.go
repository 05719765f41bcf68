package notifytest

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/mail"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/toolscore/toolscore/internal/wait"
)

// Mail is one message that a [Mailbox] caught.
type Mail struct {
	To         []string
	Header     mail.Header
	Subject    string
	Text, HTML string
}

// Mailbox is an SMTP server that wants a password. It has every address but
// those that start with "nobody".
type Mailbox struct {
	// URL is for --smtp-url.
	URL string

	tb    testing.TB
	mu    sync.Mutex
	mails []Mail
}

// NewMailbox runs a mail server until the test ends.
func NewMailbox(tb testing.TB) *Mailbox {
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	m := &Mailbox{URL: "smtp://registry:p%40ss@" + listener.Addr().String(), tb: tb}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{box: m}, nil }))
	server.AllowInsecureAuth = true
	go func() { _ = server.Serve(listener) }() // it ends with Close
	tb.Cleanup(func() { _, _ = server.Close(), listener.Close() })
	return m
}

// Mails returns what has been caught so far.
func (m *Mailbox) Mails() []Mail {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.mails)
}

// Wait returns the nth mail, counting from 1, once it has come.
func (m *Mailbox) Wait(n int) Mail {
	m.tb.Helper()
	wait.For(m.tb, "a mail", func() bool { return len(m.Mails()) >= n })
	return m.Mails()[n-1]
}

type session struct {
	box      *Mailbox
	signedIn bool
	to       []string
}

func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if s.signedIn = user == "registry" && password == "p@ss"; !s.signedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "nobody") {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: to + " is unknown"}
	}
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	caught, err := parse(r)
	if err != nil {
		return err
	}
	caught.To = s.to
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	s.box.mails = append(s.box.mails, caught)
	return nil
}

func (s *session) Reset() { s.to = nil }

func (s *session) Logout() error { return nil }

func parse(r io.Reader) (m Mail, err error) {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return m, err
	}
	m.Header = message.Header
	if m.Subject, err = new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject")); err != nil {
		return m, err
	}
	_, params, err := mime.ParseMediaType(m.Header.Get("Content-Type"))
	if err != nil {
		return m, err
	}
	for parts := multipart.NewReader(message.Body, params["boundary"]); ; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return m, nil
		} else if err != nil {
			return m, err
		}
		text, err := io.ReadAll(part)
		if err != nil {
			return m, err
		}
		if strings.HasPrefix(part.Header.Get("Content-Type"), "text/html") {
			m.HTML = string(text)
		} else {
			m.Text = string(text)
		}
	}
}
