// Package mcpwire carries MCP messages as the bytes that were sent.
//
// The SDK's client decodes into its own types, which fills in absent hints and
// drops unknown fields, and it hides HTTP statuses and reads bodies of any
// size. Scoring and proxying need the exact JSON, so they use this instead.
package mcpwire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"
)

// The protocol versions that toolscore offers.
const (
	// StatelessVersion is the first version with no handshake.
	StatelessVersion = "2026-07-28"
	// HandshakeVersion is the last version that begins with initialize.
	HandshakeVersion = "2025-11-25"
)

// JSON-RPC error codes.
const (
	CodeInvalidRequest = -32600
	CodeMethodNotFound = -32601
	CodeInvalidParams  = -32602
	CodeInternal       = -32603
)

// ErrTooLarge reports a message that is past the reader's limit.
var ErrTooLarge = errors.New("the message is too large")

// Message is one JSON-RPC message. A field that was absent does not exist.
type Message struct {
	Raw                       string
	Method                    string
	ID, Params, Result, Error gjson.Result
}

// IsRequest reports whether m expects a response.
func (m Message) IsRequest() bool { return m.Method != "" && m.ID.Type != gjson.Null }

// IsResponse reports whether m carries a result or an error.
func (m Message) IsResponse() bool {
	return m.Method == "" && (m.Result.Exists() || m.Error.Type != gjson.Null)
}

// Parse reads one message or a batch. It returns nothing for data that is not
// JSON-RPC, such as a line of logging.
func Parse(data []byte) []Message {
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	if !json.Valid(data) {
		return nil
	}
	value := gjson.ParseBytes(data)
	var messages []Message
	add := func(_, item gjson.Result) bool {
		m, ok := parseOne(item)
		if ok {
			messages = append(messages, m)
		}
		return ok && len(messages) < maxBatch
	}
	if value.IsArray() {
		value.ForEach(add)
	} else {
		add(value, value)
	}
	return messages
}

const (
	byteOrderMark = "\xef\xbb\xbf"
	// maxBatch keeps a flood of tiny messages from costing far more memory
	// than its own size.
	maxBatch = 1000
)

func parseOne(value gjson.Result) (Message, bool) {
	if !value.IsObject() {
		return Message{}, false
	}
	m, versioned := Message{Raw: value.Raw}, false
	value.ForEach(func(key, field gjson.Result) bool {
		switch key.Str {
		case "jsonrpc":
			versioned = true
		case "id":
			m.ID = field
		case "method":
			m.Method = field.Str
		case "params":
			m.Params = field
		case "result":
			m.Result = field
		case "error":
			m.Error = field
		}
		return true
	})
	if m.IsResponse() {
		return m, versioned || m.ID.Exists()
	}
	return m, versioned && m.Method != ""
}

// Request encodes a request. params is a JSON object.
func Request(id int, method string, params []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%s,"params":%s}`, id, Quote(method), params)
}

// Notification encodes a notification that has no parameters.
func Notification(method string) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","method":%s}`, Quote(method))
}

// Response encodes the result of the request whose id is the JSON value id.
func Response(id, result string) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":%s}`, id, result)
}

// ErrorResponse encodes the failure of the request whose id is the JSON value id.
func ErrorResponse(id string, code int, message string) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`, id, code, Quote(message))
}

// Quote encodes s as a JSON string.
func Quote(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}
