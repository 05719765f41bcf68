package embedded

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"time"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres"
)

const (
	downloadTimeout = 15 * time.Minute
	maxDownloadSize = 512 << 20
)

// relay stands on loopback between embedded-postgres and the mirror. By itself
// that library cannot be canceled, hides why a request failed, and goes on
// without a checksum when the mirror has none.
type relay struct {
	url    string
	mirror string
	server *http.Server
	failed atomic.Pointer[error]
}

// defaultMirror is the library's own default, for which it has no getter.
func defaultMirror() string {
	return reflect.ValueOf(embeddedpostgres.DefaultConfig()).FieldByName("binaryRepositoryURL").String()
}

func startRelay(ctx context.Context, mirror string) (*relay, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	// The mirror's URL may hold a password, which other local users must not borrow.
	secret := "/" + rand.Text()
	r := &relay{url: "http://" + listener.Addr().String() + secret, mirror: strings.TrimRight(mirror, "/")}
	r.server = &http.Server{
		Handler:           http.StripPrefix(secret, r),
		ReadHeaderTimeout: time.Minute,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	go r.server.Serve(listener) //nolint:errcheck // It ends with close.
	return r, nil
}

func (r *relay) close() { r.server.Close() }

// failure returns the first request that failed.
func (r *relay) failure() error {
	if err := r.failed.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, err := r.get(request.Context(), request.URL.Path)
	if err != nil {
		r.failed.CompareAndSwap(nil, &err)
		// Only a broken connection stops the library before it unpacks.
		panic(http.ErrAbortHandler)
	}
	if strings.HasSuffix(request.URL.Path, ".sha256") {
		// sha256sum adds a file name and a line break, which the library would count.
		sum, _, _ := strings.Cut(strings.TrimSpace(string(body)), " ")
		body = []byte(strings.ToLower(sum))
	}
	_, _ = w.Write(body)
}

func (r *relay) get(ctx context.Context, path string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.mirror+path, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", request.URL.Redacted(), response.Status)
	}
	return io.ReadAll(http.MaxBytesReader(nil, response.Body, maxDownloadSize))
}
