package input

import (
	"cmp"
	"time"
)

// describe keeps what a list or a handshake says about its server.
func (g *gatherer) describe(f fields) {
	info := f["serverinfo"].fields()
	if len(info) == 0 {
		info = f["meta"].fields()["io.modelcontextprotocol/serverinfo"].fields()
	}
	keep := func(into *string, values ...value) {
		for _, v := range values {
			*into = cmp.Or(*into, v.text())
		}
	}
	keep(&g.about.Name, f["name"], info["name"])
	keep(&g.about.Instructions, f["instructions"])
	keep(&g.doc.URL, f["url"])
	keep(&g.doc.Repository, f["repository"], f["repository"].fields()["url"])
	keep(&g.doc.ServerVersion, f["serverversion"], info["version"])
	keep(&g.doc.Transport, f["transport"])
	keep(&g.doc.Protocol, f["protocol"], f["protocolversion"])
	if !f.has("capabilities") {
		keep(&g.doc.CacheScope, f["cachescope"])
	}
	if at := f["capturedat"]; at.present() {
		g.verbatim = true
		g.setCapturedAt(at)
	}
}

func (g *gatherer) setCapturedAt(at value) {
	for _, layout := range [...]string{time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if t, err := time.Parse(layout, at.text()); err == nil {
			g.doc.CapturedAt = t.UTC()
			return
		}
	}
	g.doc.warn("ignored capturedAt %s, which is not a time such as 2026-01-31T12:00:00Z", brief(at))
}
