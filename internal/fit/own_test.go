package fit

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/scorer"
)

func TestInventedRow(t *testing.T) {
	s := &Server{List: new(scorer.List)}
	if err := s.addInvented([]string{"532413", "get_berth", "reads output", "code*+ depth# filter{", "Get a berth.⏎Returns: its size"}); err != nil {
		t.Fatal(err)
	}
	tool, signals := s.List.Tools[0], s.List.Tools[0].Signals
	if tool.Description != "Get a berth.\nReturns: its size" || signals.ParamCount != 3 || signals.RequiredParamCount != 1 ||
		signals.ParamsWithDescriptions != 1 || !signals.HasNestedObjects || !signals.HasOutputSchema || !*signals.AnnotationValues.ReadOnly {
		t.Errorf("%q has signals %+v", tool.Description, signals)
	}
	if want := (scorer.PerDimension[int]{Purpose: 5, Usage: 3, Behavior: 2, Parameters: 4, Conciseness: 1, Completeness: 3}); s.Tools[0].Scores != want {
		t.Errorf("scores = %v", s.Tools[0].Scores)
	}
	for _, bad := range [][]string{{"532413", "short"}, {"53241", "a", "", "", "b"}, {"530413", "a", "", "", "b"}} {
		if s.addInvented(bad) == nil {
			t.Errorf("%q was read", bad)
		}
	}
}

func TestEveryInventedRowIsRead(t *testing.T) {
	servers, err := inventedServers()
	if err != nil || len(servers) < 1000 {
		t.Fatalf("%d servers, %v", len(servers), err)
	}
}

func TestReservedServersGetNoAddedLabel(t *testing.T) {
	examples, err := added(corpus.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	// A folder of one server that has added labels, under two names.
	dir := t.TempDir()
	capture, err := os.ReadFile(filepath.Join(corpus.Dir(t), "servers", examples[0].server+".json"))
	if err != nil || os.Mkdir(filepath.Join(dir, "servers"), 0o755) != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"servers/open.json": capture, "servers/kept.json": capture, "reserved.txt": []byte("kept\n")} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	examples, err = added(dir)
	if err != nil || len(examples) == 0 || slices.ContainsFunc(examples, func(e *Example) bool { return e.server != "open" }) {
		t.Errorf("%d examples, %v: want some, all of the open server", len(examples), err)
	}
}

func example(t *testing.T, server, description string) (*Example, *scorer.Tool) {
	raw, err := json.Marshal(definition{Name: "get_berth", Description: description})
	if err != nil {
		t.Fatal(err)
	}
	tool, err := scorer.ParseTool(raw)
	if err != nil {
		t.Fatal(err)
	}
	return newExample(server, tool, LabeledTool{}), tool
}

func TestHeldOutServersTeachNothing(t *testing.T) {
	_, tool := example(t, "held", "Gets a berth.")
	sibling, _ := example(t, "held", "Gets a quay.")
	copied, _ := example(t, "fork", "Gets a berth.")
	other, _ := example(t, "fork", "Gets a crane.")
	held := &Server{Name: "held", List: &scorer.List{Tools: []*scorer.Tool{tool}}}
	if got := unrelated([]*Example{sibling, copied, other}, []*Server{held}); !slices.Equal(got, []*Example{other}) {
		t.Errorf("%d examples are left, want only the other server's own tool", len(got))
	}
}

func TestOneAuthorsWordsGetNoWeight(t *testing.T) {
	var examples []*Example
	for i := range minServers {
		shared, _ := example(t, fmt.Sprint(i), "Gets the moorings of Acme.")
		own, _ := example(t, "0", "Gets a pontoon.")
		examples = append(examples, shared, own)
	}
	wording, _ := commonTerms(examples)
	var words []string
	for _, term := range wording {
		if term.Place == cues.InLead {
			words = append(words, term.Words[0])
		}
	}
	if want := []string{"@", "gets", "moorings", "of", "the"}; !slices.Equal(words, want) {
		t.Errorf("the lead's terms are %q, want %q", words, want)
	}
}
