package notify_test

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/notify"
	"github.com/toolscore/toolscore/internal/notify/notifytest"
	"github.com/toolscore/toolscore/internal/wait"
)

func buildDocsReceiver(t *testing.T) (program string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/notifications.md")
	if err != nil {
		t.Fatal(err)
	}
	_, code, _ := strings.Cut(string(page), "```go\n")
	code, _, _ = strings.Cut(code, "```")
	dir := t.TempDir()
	source, program := filepath.Join(dir, "receiver.go"), filepath.Join(dir, "receiver.exe")
	if err := os.WriteFile(source, []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

func TestTheReceiverInTheDocs(t *testing.T) {
	t.Parallel()
	program, f := buildDocsReceiver(t), start(t)

	// The receiver picks its port only once it has the secret, so this stands in front.
	var target *url.URL
	ready := make(chan struct{})
	front := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		select {
		case <-ready:
			r.SetURL(target)
		case <-t.Context().Done():
		}
	}})
	t.Cleanup(front.Close)
	sub := notifytest.Request(t, f.URL, fields{"server": f.server, "webhookUrl": front.URL})

	cmd := exec.CommandContext(t.Context(), program)
	cmd.Env = append(os.Environ(), "SECRET="+sub.Secret, "LISTEN=127.0.0.1:0")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed when the test ends
	lines := bufio.NewScanner(stdout)
	lines.Scan()
	target = &url.URL{Scheme: "http", Host: strings.TrimPrefix(lines.Text(), "listening on ")}
	close(ready)

	wait.For(t, "the receiver to confirm", func() bool { return f.state(sub) == notify.Active })
	if code, _ := notifytest.Do(t, http.MethodPost, target.String(), fields{"type": "server.down"}); code != http.StatusUnauthorized {
		t.Errorf("an unsigned request got %d", code)
	}
	f.publish(2)
	wait.For(t, "the notice", func() bool { return f.log(sub)[0].State == notify.Delivered })
	if lines.Scan(); !strings.HasPrefix(lines.Text(), f.server+" ") {
		t.Errorf("the receiver printed %q", lines.Text())
	}
}
