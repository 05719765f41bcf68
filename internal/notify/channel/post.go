package channel

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/toolscore/toolscore/internal/netguard"
)

const (
	maxRetryAfter = 24 * time.Hour
	// maxReplyBytes is how much of a reply is read, to keep its connection.
	maxReplyBytes = 16 << 10
)

// NewSecret returns a signing secret in the form that Standard Webhooks
// libraries take.
func NewSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

func (s Sender) post(ctx context.Context, m Message) Result {
	request, err := newRequest(ctx, m)
	if err != nil {
		return Result{Outcome: Unsent, Detail: "The registry could not write the message."}
	}
	response, err := s.Client.Do(request)
	if err != nil {
		return Result{Outcome: Failed, Detail: describe(err)}
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxReplyBytes)

	code := response.StatusCode
	result := Result{
		Outcome: Failed, Code: code,
		Detail:     strings.TrimSpace(fmt.Sprintf("The receiver answered %d %s", code, http.StatusText(code))) + ".",
		RetryAfter: retryAfter(response.Header.Get("Retry-After")),
	}
	switch {
	case code/100 == 2:
		return Result{Outcome: Delivered, Code: code}
	case code/100 == 3:
		result.Detail += " Redirects are not followed."
	// Slack and Discord answer 404 for a webhook that has been deleted.
	case code == http.StatusGone, code == http.StatusNotFound && m.To.Kind != Webhook:
		result.Outcome = Gone
	}
	return result
}

func newRequest(ctx context.Context, m Message) (*http.Request, error) {
	body, err := m.body()
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.To.Text, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	switch m.To.Kind {
	case Webhook:
		err = sign(request.Header, m, body)
	case Discord:
		// Without this, Discord reports success before it has saved the message.
		query := request.URL.Query()
		query.Set("wait", "true")
		request.URL.RawQuery = query.Encode()
	}
	return request, err
}

func (m Message) body() ([]byte, error) {
	switch m.To.Kind {
	case Slack:
		return slackBody(m)
	case Discord:
		return discordBody(m)
	default:
		return m.Notice.JSON()
	}
}

func sign(header http.Header, m Message, body []byte) error {
	now := time.Now()
	signatures := make([]string, len(m.Secrets))
	for i, secret := range m.Secrets {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err != nil {
			return err
		}
		if signatures[i], err = signer.Sign(m.ID, now, body); err != nil {
			return err
		}
	}
	header.Set(standardwebhooks.HeaderWebhookID, m.ID)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	return nil
}

// describe names the cause of a failure. The error's own text has the address.
func describe(err error) string {
	var timeout net.Error
	switch {
	case netguard.IsRefused(err):
		return "The address is not a public one."
	case errors.As(err, new(*net.DNSError)):
		return "The host's name could not be looked up."
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "The TLS certificate is not valid."
	case errors.Is(err, http.ErrSchemeMismatch), errors.As(err, new(tls.RecordHeaderError)):
		return "The port does not speak TLS."
	case errors.Is(err, syscall.ECONNREFUSED):
		return "The connection was refused."
	case errors.As(err, &timeout) && timeout.Timeout():
		return "No answer came in time."
	default:
		return "The connection failed."
	}
}

// retryAfter reads a Retry-After header. Discord's seconds have a fraction.
func retryAfter(value string) time.Duration {
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(time.Until(date), 0), maxRetryAfter)
	}
	return 0
}
