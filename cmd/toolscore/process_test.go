package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/internal/wait"
)

// served is "toolscore serve" in a process of its own.
type served struct {
	// url is where the process listens.
	url string

	t      *testing.T
	cmd    *exec.Cmd
	exited chan struct{}

	mu  sync.Mutex
	log strings.Builder
}

// startServe runs serve until the test ends, on a free port, with no request
// limits, and with only loopback in reach. args come after those flags.
func startServe(t *testing.T, args ...string) *served {
	t.Helper()
	s := &served{t: t, exited: make(chan struct{})}
	s.cmd = exec.CommandContext(t.Context(), "toolscore",
		append([]string{"serve", "--listen=127.0.0.1:0", "--allow-cidr=127.0.0.0/8", "--rate-limit=0"}, args...)...)
	s.cmd.Env = append(os.Environ(), "DATABASE_URL=")
	s.cmd.Stdout, s.cmd.Stderr = s, s
	s.cmd.Cancel = func() error { return s.cmd.Process.Signal(syscall.SIGTERM) }
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _ = s.cmd.Wait(); close(s.exited) }()
	t.Cleanup(func() {
		if <-s.exited; t.Failed() || strings.Contains(s.output(), "DATA RACE") {
			t.Errorf("serve %s printed:\n%s", args, s.output())
		}
	})

	started := regexp.MustCompile(`msg=started .*listen=(\S+) `)
	wait.For(t, "serve to start", func() bool {
		select {
		case <-s.exited:
			t.Fatal("serve ended at once")
		default:
		}
		return started.MatchString(s.output())
	})
	s.url = "http://" + started.FindStringSubmatch(s.output())[1]
	return s
}

func (s *served) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

func (s *served) output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

// signal sends sig and returns the exit code.
func (s *served) signal(sig os.Signal) int {
	s.t.Helper()
	if err := s.cmd.Process.Signal(sig); err != nil {
		s.t.Fatal(err)
	}
	<-s.exited
	return s.cmd.ProcessState.ExitCode()
}

// request follows redirects, and returns the last reply with its body read.
func (s *served) request(method, path string, header http.Header, body string) (code int, finalPath, text string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	maps.Copy(request.Header, header)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	data, err := io.ReadAll(response.Body)
	if err := cmp.Or(err, response.Body.Close()); err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, response.Request.URL.Path, string(data)
}

func (s *served) get(path string) (code int, body string) {
	s.t.Helper()
	code, _, body = s.request(http.MethodGet, path, nil, "")
	return code, body
}

// call sends JSON to a path under /api/v1, with a bearer token if one is given.
func (s *served) call(method, path, token, body string) (code int, reply string) {
	s.t.Helper()
	header := http.Header{"Content-Type": {"application/json"}}
	if token != "" {
		header.Set("Authorization", "Bearer "+token)
	}
	code, _, reply = s.request(method, "/api/v1"+path, header, body)
	return code, reply
}

// api reads a path under /api/v1.
func (s *served) api(path string) gjson.Result {
	s.t.Helper()
	code, body := s.get("/api/v1" + path)
	if code != http.StatusOK {
		s.t.Fatalf("GET %s: %d %s", path, code, body)
	}
	return gjson.Parse(body)
}

// register lists a server through the API, and returns its path.
func (s *served) register(url string) string {
	s.t.Helper()
	code, body := s.call(http.MethodPost, "/servers", "", fmt.Sprintf(`{"url":%q}`, url))
	if code != http.StatusCreated {
		s.t.Fatalf("register %s: %d %s", url, code, body)
	}
	return "/servers/" + gjson.Get(body, "name").Str
}

// awaitHistory waits until the server at path has n entries or more, and
// returns how many it has.
func (s *served) awaitHistory(path string, n int) (entries int) {
	s.t.Helper()
	wait.For(s.t, "the history of "+path, func() bool {
		entries = int(s.api(path + "/history").Get("history.#").Int())
		return entries >= n
	})
	return entries
}
