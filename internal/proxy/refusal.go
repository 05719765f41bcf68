package proxy

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/tidwall/sjson"

	"github.com/toolscore/toolscore/internal/mcpwire"
)

// ErrorPrefix starts the message of each JSON-RPC error that is the proxy's own.
const ErrorPrefix = "toolscore proxy: "

// refusal is an HTTP reply that turned a message away.
type refusal struct {
	status int
	body   []byte
}

func (e *refusal) Error() string {
	text := fmt.Sprintf("the server answered HTTP %d %s", e.status, http.StatusText(e.status))
	if e.status == http.StatusUnauthorized || e.status == http.StatusForbidden {
		text += " (give it credentials with --header)"
	}
	return text
}

func (e *refusal) suggestsLegacy() bool {
	return e.status == http.StatusBadRequest || e.status == http.StatusNotFound || e.status == http.StatusMethodNotAllowed
}

// errorResponse puts a failure of HTTP in the one form that a stdio client can
// see. Where the server wrote a JSON-RPC error, that is what the client gets.
func errorResponse(request mcpwire.Message, err error) []byte {
	code := mcpwire.CodeInternal
	if refused, ok := errors.AsType[*refusal](err); ok {
		if messages := mcpwire.Parse(refused.body); len(messages) == 1 && messages[0].Error.IsObject() {
			if response, err := sjson.SetRaw(messages[0].Raw, "id", request.ID.Raw); err == nil {
				return []byte(response)
			}
		}
		if request.Method == "server/discover" && refused.suggestsLegacy() {
			code = mcpwire.CodeMethodNotFound
		}
	}
	return mcpwire.ErrorResponse(request.ID.Raw, code, ErrorPrefix+err.Error())
}

// withoutURL keeps a key in the address out of the client's logs and the
// model's context.
func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}
