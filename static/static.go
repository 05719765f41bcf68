// Package static embeds the site's stylesheet, script and icon. It is the
// application's own, not an API for other programs.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// Prefix is the path that [Serve] answers under.
const Prefix = "/static/"

//go:embed site.css site.js icon.svg
var embedded embed.FS

type file struct {
	url     string
	content []byte
}

var files = sync.OnceValue(func() map[string]file {
	all := map[string]file{}
	entries, _ := embedded.ReadDir(".") // embedded files always read
	for _, entry := range entries {
		content, _ := embedded.ReadFile(entry.Name())
		sum := sha256.Sum256(content)
		all[entry.Name()] = file{fmt.Sprintf("%s%x/%s", Prefix, sum[:5], entry.Name()), content}
	}
	return all
})

// URL returns a file's path on the site. It changes when the file does.
func URL(name string) string { return files()[name].url }

// Serve answers a request for a [URL].
func Serve(w http.ResponseWriter, r *http.Request) {
	name := path.Base(r.URL.Path)
	f, ok := files()[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	// While two versions run side by side, a page of one may ask the other for
	// its files. What it gets then must not be kept under that hash.
	w.Header().Set("Cache-Control", "no-cache")
	if r.URL.Path == f.url {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if strings.HasSuffix(name, ".js") {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8") // the Windows registry may say text/plain
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(f.content))
}
