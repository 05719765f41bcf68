package chat

import (
	"encoding/json"
	"net/http"
	"testing"
)

func FuzzReply(f *testing.F) {
	f.Add(`{"choices":[{"message":{"content":"a {b} {\"n\":1}","tool_calls":[{"function":{"arguments":"{}"}}]}}]}`)
	f.Add(`{"error":{"code":502,"message":"down"}}`)
	f.Fuzz(func(t *testing.T, body string) {
		reply, _ := decode(http.StatusOK, []byte(body))
		for _, object := range objectsIn(reply.Content + body) {
			if !json.Valid(object) || object[0] != '{' {
				t.Fatalf("%q is no JSON object", object)
			}
		}
	})
}
