package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// process is a web server under test, in a process of its own.
type process struct {
	url    string
	cmd    *exec.Cmd
	client *http.Client
}

func startRegistry(ctx context.Context, dir, databaseURL string, interval time.Duration) (*process, error) {
	binary := filepath.Join(dir, "toolscore")
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "./cmd/toolscore").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("build toolscore: %w\n%s", err, out)
	}
	return start(exec.CommandContext(ctx, binary, "serve", "--listen=127.0.0.1:0", "--allow-cidr=127.0.0.0/8", "--rate-limit=0",
		"--log-level=warn", "--database-url", databaseURL, "--crawl-every", interval.String()))
}

// start runs a server whose first line of output ends in its address.
func start(cmd *exec.Cmd) (*process, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, client: &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		p.stop()
		return nil, fmt.Errorf("%s did not start: %w", filepath.Base(cmd.Path), err)
	}
	p.url = strings.TrimSpace(line[strings.LastIndexByte(line, ' ')+1:])
	return p, nil
}

func (p *process) stop() {
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	_ = p.cmd.Wait()
}

// peakMemory is the most that the process has had resident, in bytes.
func (p *process) peakMemory() (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	_, err = fmt.Sscan(rest, &kilobytes)
	return kilobytes << 10, err
}

func (p *process) send(ctx context.Context, method, path string, body io.Reader) (code int, reply []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, method, p.url+path, body)
	if err != nil {
		return 0, nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := p.client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	return response.StatusCode, reply, err
}

// get fails on anything but a 200.
func (p *process) get(ctx context.Context, path string) ([]byte, error) {
	code, reply, err := p.send(ctx, http.MethodGet, path, nil)
	if err == nil && code != http.StatusOK {
		err = fmt.Errorf("GET %s: %d %.200s", path, code, reply)
	}
	return reply, err
}

// metric reads one series from /metrics. One that is not there yet is 0.
func (p *process) metric(ctx context.Context, series string) (float64, error) {
	text, err := p.get(ctx, "/metrics")
	_, rest, found := strings.Cut(string(text), "\n"+series+" ")
	if err != nil || !found {
		return 0, err
	}
	value, _, _ := strings.Cut(rest, "\n")
	return strconv.ParseFloat(value, 64)
}
