package pages_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/toolscore/toolscore/internal/app/apptest"
)

// shownPage is a response as a browser would parse it.
type shownPage struct {
	t      *testing.T
	path   string
	header http.Header
	root   *html.Node
}

func requestPage(t *testing.T, method, address string, form url.Values, want int) shownPage {
	t.Helper()
	reply := apptest.SendForm(t, method, address, form.Encode())
	root, err := html.Parse(strings.NewReader(reply.Body))
	if err != nil {
		t.Fatal(err)
	}
	if reply.Status != want {
		t.Fatalf("%s: status %d, want %d: %.600s", reply.Path, reply.Status, want, textOf(root))
	}
	return shownPage{t, reply.Path, reply.Header, root}
}

func openPage(t *testing.T, registry *apptest.Registry, path string, want int) shownPage {
	t.Helper()
	return requestPage(t, http.MethodGet, registry.URL+path, nil, want)
}

// postPage submits a form, and follows the redirect if there is one.
func postPage(t *testing.T, registry *apptest.Registry, path string, form url.Values, want int) shownPage {
	t.Helper()
	return requestPage(t, http.MethodPost, registry.URL+path, form, want)
}

func textOf(node *html.Node) string {
	var b strings.Builder
	for n := range node.Descendants() {
		if n.Type == html.TextNode {
			b.WriteString(n.Data)
		}
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

func (p shownPage) says(phrases ...string) {
	p.t.Helper()
	text := textOf(p.root)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			p.t.Errorf("%s does not say %q: %.1500s", p.path, phrase, text)
		}
	}
}

func (p shownPage) omits(phrase string) {
	p.t.Helper()
	if strings.Contains(textOf(p.root), phrase) {
		p.t.Errorf("%s says %q", p.path, phrase)
	}
}

// values returns an attribute of every element called tag that has it.
func (p shownPage) values(tag, key string) (values []string) {
	for n := range p.root.Descendants() {
		if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 && n.Data == tag {
			values = append(values, n.Attr[i].Val)
		}
	}
	return values
}

// textWith returns the text of the first element that has the attribute, as it stands.
func (p shownPage) textWith(key, value string) string {
	p.t.Helper()
	for n := range p.root.Descendants() {
		if slices.Contains(n.Attr, html.Attribute{Key: key, Val: value}) && n.FirstChild != nil {
			return n.FirstChild.Data
		}
	}
	p.t.Fatalf("%s has no element with %s=%q", p.path, key, value)
	return ""
}

func (p shownPage) score() string {
	p.t.Helper()
	return p.textWith("data-score", "")
}

// toolLinks returns the different paths of tool pages that p links to.
func (p shownPage) toolLinks() []string {
	links := slices.DeleteFunc(p.values("a", "href"), func(path string) bool {
		return !strings.HasPrefix(path, "/servers/") || !strings.Contains(path, "/tools/")
	})
	slices.Sort(links)
	return slices.Compact(links)
}
