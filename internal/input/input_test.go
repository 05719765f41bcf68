package input_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/scorer"
)

const (
	schema   = `{"type":"object","properties":{"note_id":{"type":"string","default":null,"enum":["yes","2026-01-01"]}},"required":["note_id"]}`
	readNote = `{"name":"read_note","description":"Read a café note // or /* not */, ]","inputSchema":` + schema + `,"annotations":{"readOnlyHint":true}}`
	ping     = `{"name":"ping","description":"Check the link.","inputSchema":{"type":"object"}}`
	array    = `[` + readNote + `,` + ping + `]`
	list     = `{"tools":` + array + `}`
	reply    = `{"jsonrpc":"2.0","id":2,"result":` + list + `}`
	hello    = `{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"notes","version":"1.2"},"instructions":"Be brief."}}`
	request  = `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`
	page1    = `{"jsonrpc":"2.0","id":2,"result":{"tools":[` + readNote + `],"nextCursor":"b"}}`
	page2    = `{"jsonrpc":"2.0","id":3,"result":{"tools":[` + ping + `]}}`
	asYAML   = `# Notes
base: &object
  type: object
tools:
  - name: read_note
    description: >-
      Read a café note
      // or /* not */, ]
    inputSchema:
      <<: *object
      properties:
        note_id: {type: string, default: ~, enum: [yes, 2026-01-01]}
      required:
        - note_id
    annotations:
      readOnlyHint: yes
  - name: ping
    description: Check the link.
    inputSchema: *object
`
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func indented(text string) string {
	var b bytes.Buffer
	if err := json.Indent(&b, []byte(text), "", "  "); err != nil {
		panic(err)
	}
	return b.String()
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	must(w.Write([]byte(text)))
	w.Close()
	return b.String()
}

func digests(list *scorer.List) []scorer.Hash {
	var all []scorer.Hash
	for _, tool := range list.Tools {
		all = append(all, tool.Digest())
	}
	return all
}

func forms() map[string]string {
	snake := strings.NewReplacer("inputSchema", "input_schema", `"readOnlyHint":true`, `"title":null,"read_only_hint":true,"open_world_hint":null`,
		`"name"`, `"title":null,"output_schema":null,"meta":null,"name"`)
	openAI := strings.NewReplacer("inputSchema", "parameters", `"name"`, `"strict":true,"name"`)
	return map[string]string{
		"result":             list,
		"array":              array,
		"reply":              reply,
		"batch":              "[" + hello + "," + reply + "]",
		"JSON Lines":         readNote + "\n\n" + ping + "\n",
		"copied from array":  readNote + ",\n" + ping + ",",
		"pages":              page1 + "\n" + page2,
		"listed twice":       reply + "\n" + reply,
		"event stream":       "event: endpoint\ndata: /m?s=1\n\n: ping\n\nid: 1\nevent: message\ndata: " + reply + "\n\n",
		"multi-line event":   "data:" + strings.ReplaceAll(indented(reply), "\n", "\r\ndata: ") + "\r\n\r\n",
		"curl -i":            "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n" + list,
		"transcript":         "[info] starting {port: 1}\n--> " + request + "\n<-- " + hello + "\n<-- " + page1 + " { metadata: undefined }\nlog\n<-- " + indented(page2),
		"fence":              "Here:\n```sh\nrun --name x\n```\n```json\n{\"mcpServers\":{\"name\":{}}}\n```\n\n```json\n" + indented(list) + "\n```\nBye.",
		"fence for each":     "~~~\n" + readNote + "\n~~~\nand\n````json\n" + ping + "\n````",
		"indented fence":     "1. Tools: all\n   of: them: here\n   ```json\n   " + list + "\n   ```\n",
		"fenced YAML":        "Tools:\n\n```yaml\n" + asYAML + "```\n",
		"YAML":               asYAML,
		"YAML with CRLF":     "---\r\n" + strings.ReplaceAll(asYAML, "\n", "\r\n"),
		"pasted YAML":        strings.NewReplacer("  ", "\u00a0 ", ": ", ":\u00a0").Replace(strings.Replace(asYAML, "{type: string, default: ~, enum: ", `{"type":"string","default":null,"enum":`, 1)),
		"pasted event":       "data:\u00a0{\u00a0" + reply[1:],
		"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(indented(list), "\n", "\r\n") + "\x1a",
		"UTF-16LE":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(list)),
		"UTF-16BE, no BOM":   must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(list)),
		"Windows-1252":       must(charmap.Windows1252.NewEncoder().String(list)),
		"gzip":               gzipped(list),
		"comments":           "// saved\n{\"tools\":\u00a0[" + readNote + ", /* two */ " + ping + ",\n],}",
		"quoted":             string(must(json.Marshal(list))),
		"PowerShell array":   `{"value":` + array + `,"Count":2}`,
		"Python, snake_case": `{"meta":null,"next_cursor":null,"tools":` + snake.Replace(array) + `}`,
		"Python, nulls":      strings.Replace(list, `"readOnlyHint"`, `"title":null,"destructiveHint":null,"idempotentHint":null,"openWorldHint":null,"readOnlyHint"`, 1),
		"C#":                 strings.NewReplacer(`"tools"`, `"Tools"`, `"name"`, `"Name"`, "inputSchema", "InputSchema", "readOnly", "ReadOnly").Replace(list),
		"OpenAI chat":        `[{"type":"function","function":` + openAI.Replace(readNote) + `},{"type":"function","function":` + openAI.Replace(ping) + `}]`,
		"OpenAI responses":   `{"tools":[{"type":"web_search"},` + strings.ReplaceAll(openAI.Replace(array[1:]), `"strict"`, `"type":"function","strict"`) + `}`,
		"Anthropic":          strings.ReplaceAll(array, `"inputSchema"`, `"cache_control":{"type":"ephemeral"},"input_schema"`),
	}
}

func TestEveryFormGivesTheSameTools(t *testing.T) {
	want := must(scorer.ParseList([]byte(list)))
	for name, text := range forms() {
		t.Run(name, func(t *testing.T) {
			doc, err := input.Read(strings.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(digests(doc.List), digests(want)) {
				t.Errorf("read %s", must(json.Marshal(doc.Tools)))
			}
			if assumes := name == "Windows-1252" || name == "pasted YAML" || name == "OpenAI responses"; assumes != (len(doc.Warnings) > 0) {
				t.Errorf("warnings: %q", doc.Warnings)
			}
		})
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	bomb := func(form string) string {
		lines := []string{"a0: &a0 {x: 1}"}
		for i := range 30 {
			lines = append(lines, fmt.Sprintf("a%d: &a%[1]d ", i+1)+fmt.Sprintf(form, strings.Repeat(fmt.Sprintf("*a%d,", i), 8)))
		}
		return strings.Join(lines, "\n")
	}
	for _, c := range []struct{ text, want string }{
		{" \n", "empty"},
		{"hello", "not a tool list"},
		{"<!doctype html><p>no", "HTML"},
		{"PK\x03\x04\x00\x00\x01", "binary"},
		{`{"name":"app","version":"1.0.0","description":"An app."}`, `keys "name", "version"`},
		{`[{"id":1}]`, "object with a name"},
		{`{"tools":["a"]}`, "no entry"},
		{`{"tools":{"a":{}}}`, "must be an array"},
		{`{"name":"notes","tools":null}`, "must be an array"},
		{"tools:\n\t- name: a\n", "not tabs"},
		{strings.Repeat("[", 300) + strings.Repeat("]", 300), "200 levels"},
		{`{"tools":[],"tools":[]}`, "second time"},
		{`{"mcpServers":{}}`, "list of servers"},
		{request, "reply to tools/list"},
		{`{"jsonrpc":"2.0","id":1,"error":{"code":-1,"message":"No session"}}`, "No session"},
		{page1, "nextCursor"},
		{reply + "\n" + page2, "lines 1 and 2"},
		{"{\r\n  \"é\": [1 2]}", "line 2, column 11"},
		{"Text\n```json\n{\"tools\": [}\n```", "line 3, column 12"},
		{"data: " + page1 + "\n\ndata: " + page2[:60] + "\n", "line 3"},
		{list[:40], "ends too soon"},
		{`{'tools': []}`, "json.dumps"},
		{`{“tools”: []}`, "typographic"},
		{`{"tools":[{"name":"a","inputSchema":"@{type=object}"}]}`, "-Depth"},
		{"tools:\n  - name: a\n    name: b\n", "line 3"},
		{"tools:\n  - name: a\n   bad: [\n", "valid YAML: line"},
		{bomb("[%s]"), "aliases"},
		{bomb("{<<: [%s]}"), "aliases"},
		{"tools: &a [*a]", "200 levels"},
		{`[{"name":"a","x":` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `}]`, "200 levels"},
		{strings.Repeat("[", 20000), "200 levels"},
		{strings.Repeat(ping+"\n", 5001), "5,000 tools"},
		{gzipped(strings.Repeat(" ", 17<<20)), "16 MiB"},
	} {
		if _, err := input.Parse([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %q", c.text, err, c.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadStopsAtTheLimit(t *testing.T) {
	_, err := input.Read(endless{})
	if _, ok := errors.AsType[*scorer.LimitError](err); !ok {
		t.Fatalf("got %v", err)
	}
}

func TestHandshakeNamesTheServer(t *testing.T) {
	doc := must(input.Parse([]byte(hello + "\n" + reply)))
	if got := []string{doc.Name, doc.ServerVersion, doc.Protocol, doc.Instructions}; !slices.Equal(got, []string{"notes", "1.2", "2025-11-25", "Be brief."}) {
		t.Errorf("got %q", got)
	}
}

func TestWhatAServerSentIsNeverAltered(t *testing.T) {
	const odd = `{"tools":[{"name":"a <b>","title":null,"input_schema":{"n":1e999},"annotations":{"readOnlyHint":null}}]}`
	sent := must(scorer.ParseList([]byte(odd)))
	at := time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC)
	var file bytes.Buffer
	doc := input.Document{List: sent, CapturedAt: at, URL: "https://me:pw@example.com/s/a1B2c3D4e5F6g7H8i9/mcp?key=k#f", CacheScope: "private"}
	if err := doc.WriteCapture(&file); err != nil {
		t.Fatal(err)
	}
	back := must(input.Parse(file.Bytes()))
	if back.URL != "https://example.com/s/REDACTED/mcp" || !back.CapturedAt.Equal(at) || back.CacheScope != "private" {
		t.Errorf("read back %+v", back)
	}
	wire := must(input.Parse([]byte(`{"jsonrpc":"2.0","id":1,"result":` + odd + `}`)))
	for _, got := range []*input.Document{back, wire} {
		if !slices.Equal(digests(got.List), digests(sent)) || len(got.Warnings) != 1 {
			t.Errorf("read %s, with warnings %q", got.Tools[0].Raw, got.Warnings)
		}
	}
}

func TestCorpusIsReadAsTheCrawlerReadsIt(t *testing.T) {
	for _, file := range corpus.Servers(t) {
		doc, err := input.Parse(file.Data)
		if err != nil || !slices.Equal(digests(doc.List), digests(must(scorer.ParseList(file.Data)))) {
			t.Errorf("%s was altered (%v)", file.Name, err)
		}
	}
}

func TestLinesAreThoseOfTheFile(t *testing.T) {
	all := forms()
	all["indented snake_case"] = indented(all["Python, snake_case"])
	all["indented OpenAI"] = indented(all["OpenAI chat"])
	for _, name := range []string{"fence", "YAML", "fenced YAML", "BOM and CRLF", "multi-line event", "indented snake_case", "indented OpenAI"} {
		locator := must(input.Parse([]byte(all[name]))).Locator()
		lines := strings.Split(all[name], "\n")
		for _, c := range []struct {
			tool          int
			pointer, want string
		}{
			{0, "/inputSchema/properties/note_id/description", "note_id"},
			{0, "/annotations/readOnlyHint", "int"},
			{1, "/description", "Check the link."},
		} {
			if line := lines[locator.Line(c.tool, c.pointer)-1]; !strings.Contains(line, c.want) {
				t.Errorf("%s: %s is on %q", name, c.pointer, line)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range forms() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := input.Parse(data)
		if err != nil {
			return
		}
		doc.Locator().Line(len(doc.Tools)-1, "/inputSchema/required/0")
		var file bytes.Buffer
		if err := doc.WriteCapture(&file); err != nil {
			t.Fatal(err)
		}
		back, err := input.Parse(file.Bytes())
		if err != nil || !slices.Equal(digests(back.List), digests(doc.List)) {
			t.Fatalf("the capture reads back differently (%v):\n%s", err, file.Bytes())
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, n := range []int{500, 5000} {
		clean := "[" + strings.Repeat(readNote+",", n-1) + readNote + "]"
		for name, text := range map[string]string{
			"JSON":       clean,
			"snake_case": strings.ReplaceAll(clean, "inputSchema", "input_schema"),
			"YAML":       strings.Repeat("- "+readNote+"\n", n),
		} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					must(input.Parse([]byte(text)))
				}
			})
		}
	}
}
