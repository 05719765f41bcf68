package proof

import (
	"context"
	"crypto/tls"
	"errors"
	"net"

	"github.com/toolscore/toolscore/internal/netguard"
)

// describe words a failed request. Go's own text may name our addresses, or
// quote what a server that is not HTTP sent.
func describe(err error) error {
	if refused, ok := errors.AsType[*netguard.RefusedError](err); ok {
		return refused
	}
	if redirect, ok := errors.AsType[redirectError](err); ok {
		return redirect
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("there was no answer in time")
	case errors.As(err, new(*net.DNSError)):
		return errors.New("the host name did not resolve")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return errors.New("its TLS certificate is not valid")
	default:
		return errors.New("the connection failed")
	}
}
