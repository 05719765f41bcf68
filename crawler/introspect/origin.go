package introspect

import (
	"context"
	"net/http"

	"github.com/toolscore/toolscore/internal/status"
)

// foreignOrigin can belong to no one: RFC 2606 reserves the name.
const foreignOrigin = "https://toolscore.invalid"

// ProbeOrigin reports whether the server turns away a request from a foreign
// web origin, as MCP requires against DNS rebinding. It fails if the server
// cannot be reached without one either, since a refusal then shows nothing.
func ProbeOrigin(ctx context.Context, client *http.Client, target Target) (refused bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	s, failure := connect(ctx, client, target)
	if failure != nil {
		return false, failure
	}
	s.close(ctx)

	s, failure = open(ctx, s.endpoint.With("Origin", foreignOrigin), s.result.Hint.ways()[0], Timeout)
	switch {
	case failure == nil:
		s.close(ctx)
		return false, nil
	case failure.Status == status.RateLimited, failure.Reason == ReasonTimeout, failure.Reason == ReasonCanceled:
		return false, failure
	default:
		return true, nil
	}
}
