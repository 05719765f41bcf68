package grade

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/scorer"
)

// released has the fingerprints of each version: of its verdicts on
// testdata/tools.json, and of the code and weights behind them. Add a line for
// a new version. Change a line's code only after an edit that can change no
// output, such as a renaming, and never change its verdicts.
var released = map[string]struct{ verdicts, code string }{
	"1": {"c5cfd55c0f22ed87", "ab6f4cc8b9b24d79"},
	"2": {"b858872d4a81214f", "ab0827d95aadbf4b"},
}

func TestVersion(t *testing.T) {
	want := released[Version]
	if got := verdictsFingerprint(t); got != want.verdicts {
		t.Errorf("the verdicts have changed (%s): raise Version, so that registries rescore", got)
	}
	if got := codeFingerprint(t); got != want.code {
		t.Errorf("the judge's code or weights have changed (%s): raise Version, unless no output can differ", got)
	}
}

func verdictsFingerprint(t *testing.T) string {
	judge, hash, set := committedJudge(t), sha256.New(), scorer.Set{Tools: sampleList(t).Tools}
	set.Candidates = scorer.ShadowCandidates(set.Tools)
	write := func(judgement any, err error) {
		if err == nil {
			err = json.NewEncoder(hash).Encode(judgement)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, tool := range set.Tools {
		write(judge.JudgeTool(t.Context(), tool, nil))
	}
	write(judge.JudgeSet(t.Context(), set))
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// codeFingerprint catches what the samples cannot, such as a word added to a
// list. Comments and layout do not count.
func codeFingerprint(t *testing.T) string {
	hash := sha256.New()
	fmt.Fprintln(hash, strings.Fields(committed), strings.Fields(committedWording))
	fillerWords, err := os.ReadFile("../filler/words.tsv")
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(hash, strings.Fields(string(fillerWords)))
	for _, pkg := range []string{"cues", "effects", "filler", "grade", "mention", "ordinal", "prose"} {
		paths, _ := filepath.Glob(filepath.Join("..", pkg, "*.go"))
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var s scanner.Scanner
			s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
			for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
				fmt.Fprintln(hash, kind, text)
			}
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

func committedJudge(tb testing.TB) *Judge {
	tb.Helper()
	weights, err := Committed()
	if err != nil {
		tb.Fatal(err)
	}
	return New(weights)
}

func sampleList(t *testing.T) *scorer.List {
	t.Helper()
	data, err := os.ReadFile("testdata/tools.json")
	if err != nil {
		t.Fatal(err)
	}
	list, err := scorer.ParseList(data)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func mustParse(t *testing.T, raw []byte) *scorer.Tool {
	t.Helper()
	tool, err := scorer.ParseTool(raw)
	if err != nil {
		t.Fatal(err)
	}
	return tool
}

func BenchmarkCommitted(b *testing.B) {
	for b.Loop() {
		committedJudge(b)
	}
}
