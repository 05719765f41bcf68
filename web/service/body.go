package service

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/toolscore/toolscore/scorer"
)

const (
	maxBodyBytes = 1 << 20
	// maxListBodyBytes leaves room for a list's encoding, as UTF-16 or in a form.
	maxListBodyBytes = 2*scorer.MaxListBytes + maxBodyBytes
	// freeBodyBytes is what a request reads before it draws on the shared
	// budget, so that large requests never shut out ordinary ones.
	freeBodyBytes = 128 << 10

	bodyTimeout = 20 * time.Second
	listTimeout = 2 * time.Minute
)

// upload is the body of one request, and the memory held on its account.
type upload struct {
	w      http.ResponseWriter
	body   io.ReadCloser
	length int64
	desk   *listDesk
	read   int64

	mu       sync.Mutex
	releases []func()
	ended    bool
}

type uploadKey struct{}

// LimitBodies bounds the size and the time of a request's body. A handler that
// takes a tool list raises the bounds with [AllowList] or [ReadBody].
func (s *Services) LimitBodies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength == 0 {
			next.ServeHTTP(w, r)
			return
		}
		u := &upload{w: w, body: r.Body, length: r.ContentLength, desk: s.lists}
		defer u.end()
		r = r.WithContext(context.WithValue(r.Context(), uploadKey{}, u))
		r.Body = u.limit(maxBodyBytes, bodyTimeout)
		next.ServeHTTP(w, r)
	})
}

// AllowList lets r's body be as large as a tool list. Call it before parsing a form.
func AllowList(r *http.Request) {
	if u, ok := r.Context().Value(uploadKey{}).(*upload); ok {
		r.Body = u.limit(maxListBodyBytes, listTimeout)
	}
}

// ReadBody returns the body of the request that ctx belongs to, which may be as
// large as a tool list.
func ReadBody(ctx context.Context) ([]byte, error) {
	u, ok := ctx.Value(uploadKey{}).(*upload)
	if !ok {
		return nil, nil
	}
	tooLarge := Errorf(http.StatusRequestEntityTooLarge, "the tool list is over the limit of %d MiB", scorer.MaxListBytes>>20)
	if u.length > maxListBodyBytes {
		return nil, tooLarge
	}
	data, err := io.ReadAll(u.limit(maxListBodyBytes, listTimeout))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLarge
	}
	return data, err
}

func (u *upload) limit(bytes int64, timeout time.Duration) io.ReadCloser {
	_ = http.NewResponseController(u.w).SetReadDeadline(time.Now().Add(timeout)) // a test's recorder has none
	return http.MaxBytesReader(u.w, u, bytes)
}

// Read pays for bytes as they arrive, so a slow sender holds only what it has sent.
func (u *upload) Read(p []byte) (int, error) {
	n, err := u.body.Read(p)
	size := int64(n)
	if u.read += size; u.read > freeBodyBytes {
		if !u.desk.bodies.TryAcquire(size) {
			return 0, errBusy()
		}
		u.hold(func() { u.desk.bodies.Release(size) })
	}
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return n, err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return n, Errorf(http.StatusRequestTimeout, "the request's body took too long to arrive")
	default:
		return n, Errorf(http.StatusBadRequest, "the request's body was cut short")
	}
}

func (u *upload) Close() error { return u.body.Close() }

// hold puts off release until the answer has been sent.
func (u *upload) hold(release func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.ended {
		release()
		return
	}
	u.releases = append(u.releases, release)
}

func (u *upload) end() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.ended = true
	for _, release := range u.releases {
		release()
	}
}
