package service

import (
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strings"
)

// ETag names a body. It is weak, since it stands for the compressed body too.
func ETag(body []byte) string {
	sum := sha256.Sum256(body)
	return `W/"` + base64.RawURLEncoding.EncodeToString(sum[:12]) + `"`
}

// Send answers with body, or with 304 if the caller already has it.
func Send(w http.ResponseWriter, r *http.Request, etag string, body []byte) {
	w.Header()["Etag"] = []string{etag}
	if have := r.Header.Get("If-None-Match"); have == "*" || strings.Contains(have, strings.TrimPrefix(etag, "W/")) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	_, _ = w.Write(body) // the caller has gone
}
