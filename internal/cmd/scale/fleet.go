package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"path"
	"strconv"
	"sync"
	"time"

	"github.com/toolscore/toolscore/internal/mcptest"
)

const (
	fleetHosts = 1000
	// fleetPort is fixed because the generated registry stores the URLs.
	fleetPort = 18427
)

func hostAddress(host int) string {
	return fmt.Sprintf("127.27.%d.%d:%d", host/250, 1+host%250, fleetPort)
}

func endpointURL(id int) string {
	return fmt.Sprintf("http://%s/mcp/%d", hostAddress(id%fleetHosts), id)
}

// fleet is the MCP servers, spread over many loopback addresses. Half speak
// each era of the protocol.
type fleet struct {
	server    *http.Server
	endpoints []*mcptest.Raw
}

func startFleet(ctx context.Context, n int) (*fleet, error) {
	f := &fleet{endpoints: make([]*mcptest.Raw, n)}
	for id := range f.endpoints {
		f.endpoints[id] = mcptest.NewRaw(toolsOf(id)...).SetStateless(id%2 == 0)
	}
	f.server = &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if id, err := strconv.Atoi(path.Base(r.URL.Path)); err == nil && id >= 0 && id < n {
			f.endpoints[id].ServeHTTP(w, r)
		}
	})}
	for host := range fleetHosts {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", hostAddress(host))
		if err != nil {
			f.close()
			return nil, err
		}
		go func() { _ = f.server.Serve(listener) }() // ends with close
	}
	return f, nil
}

func (f *fleet) close() { _ = f.server.Close() }

// change takes the description from one tool of an endpoint, which is sure to
// move its score, and calls fetched when that is first listed.
func (f *fleet) change(id int, fetched func()) {
	tools := toolsOf(id)
	tools[0] = mcptest.Tool("changed", "")
	once := sync.OnceFunc(fetched)
	f.endpoints[id].SetTools(tools...).OnList(func(context.Context, int) { once() })
}
