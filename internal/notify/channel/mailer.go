package channel

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/textproto"
	"net/url"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"
)

// Mailer sends mail through the operator's server. That address is the
// operator's own, so it does not pass the guard.
type Mailer struct {
	host    string
	from    *netmail.Address
	options []mail.Option
	// implicitTLS is true for smtps, which starts with the handshake.
	implicitTLS bool
}

// NewMailer reads smtp://user:password@host:port or smtps://..., and the
// sender's address. smtp insists on STARTTLS, unless the host is loopback or
// the URL ends in ?tls=off. Errors never repeat the URL.
func NewMailer(rawURL, from string) (*Mailer, error) {
	u, err := url.Parse(rawURL)
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" {
		return nil, errors.New("--smtp-url must look like smtp://user:password@host:587 or smtps://user:password@host:465, with the user and password percent-encoded")
	}
	if u.RawQuery != "" && (u.RawQuery != "tls=off" || u.Scheme == "smtps") {
		return nil, errors.New("the only option of --smtp-url is ?tls=off, on smtp://")
	}
	m := &Mailer{host: u.Hostname(), implicitTLS: u.Scheme == "smtps"}
	if m.from, err = netmail.ParseAddress(from); err != nil {
		return nil, errors.New(`--smtp-url needs --smtp-from, such as "toolscore <notices@example.com>"`)
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), map[string]string{"smtp": "587", "smtps": "465"}[u.Scheme]), 10, 16)
	if err != nil || port == 0 {
		return nil, errors.New("the port of --smtp-url must be from 1 to 65535")
	}

	policy, auth := mail.TLSMandatory, mail.SMTPAuthAutoDiscover
	addr, _ := netip.ParseAddr(m.host)
	switch {
	case m.implicitTLS:
		policy, auth = mail.NoTLS, mail.SMTPAuthPlain // the connection is encrypted already
	case u.RawQuery == "tls=off", m.host == "localhost", addr.IsLoopback():
		policy, auth = mail.NoTLS, mail.SMTPAuthPlainNoEnc
	}
	m.options = []mail.Option{mail.WithTLSPolicy(policy), mail.WithPort(int(port)), mail.WithTimeout(Timeout), mail.WithoutNoop(), mail.WithoutRset()}
	if u.User != nil {
		password, _ := u.User.Password()
		m.options = append(m.options, mail.WithSMTPAuth(auth), mail.WithUsername(u.User.Username()), mail.WithPassword(password))
	}
	m.options = m.options[:len(m.options):len(m.options)]
	return m, nil
}

func (m *Mailer) send(ctx context.Context, message Message) Result {
	letter, err := m.compose(message)
	if err != nil {
		return Result{Outcome: Unsent, Detail: "The registry could not write the message."}
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	client, err := mail.NewClient(m.host, append(m.options, mail.WithDialContextFunc(m.dialer(ctx)))...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, letter)
	}
	if letter.IsDelivered() {
		return Result{Outcome: Delivered, Code: 250}
	}
	return mailFailure(err)
}

// dialer ties the connection to the attempt. The library's own deadlines start
// again at each step, and it leaves a connection open when sign-in fails.
func (m *Mailer) dialer(attempt context.Context) mail.DialContextFunc {
	dial := new(net.Dialer).DialContext
	if m.implicitTLS {
		dial = new(tls.Dialer).DialContext
	}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err == nil {
			context.AfterFunc(attempt, func() { _ = conn.Close() })
		}
		return conn, err
	}
}

func mailFailure(err error) Result {
	if refusal, ok := errors.AsType[*mail.SendError](err); ok && refusal.ErrorCode() != 0 {
		result := Result{Outcome: Unsent, Code: refusal.ErrorCode(), Detail: fmt.Sprintf("The mail server answered %d.", refusal.ErrorCode())}
		switch {
		case refusal.Reason != mail.ErrSMTPRcptTo:
		// 5.1.1 is "no such mailbox". Other refusals may be of the registry.
		case refusal.EnhancedStatusCode() == "5.1.1":
			result.Outcome, result.Detail = Gone, "The mail server says that there is no such address."
		default:
			result.Outcome = Failed
		}
		return result
	}
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return Result{Outcome: Unsent, Code: reply.Code, Detail: fmt.Sprintf("The mail server turned the registry away with %d.", reply.Code)}
	}
	cause := describe(err)
	if err != nil && strings.Contains(err.Error(), "STARTTLS") {
		cause = "It does not offer STARTTLS."
	}
	return Result{Outcome: Unsent, Detail: "The registry could not use its mail server. " + cause}
}
