package local_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/local"
)

// BenchmarkCorpus parses, hashes and judges every server of the corpus. It
// reports that time as a multiple of what encoding/json takes to decode the
// same bytes, taking turns so that both sides meet the same load.
func BenchmarkCorpus(b *testing.B) {
	files, judge := corpus.Servers(b), local.New()
	var decoding, parsing, judging time.Duration
	tools := 0
	for b.Loop() {
		for _, file := range files {
			start := time.Now()
			var value any
			if err := json.Unmarshal(file.Data, &value); err != nil {
				b.Fatal(err)
			}
			decoded := time.Now()
			list, err := scorer.ParseList(file.Data)
			if err != nil {
				b.Fatal(err)
			}
			parsed := time.Now()
			if _, err := scorer.Evaluate(b.Context(), judge, list, scorer.Options{}); err != nil {
				b.Fatal(err)
			}
			decoding, parsing, judging = decoding+decoded.Sub(start), parsing+parsed.Sub(decoded), judging+time.Since(parsed)
			tools += len(list.Tools)
		}
	}
	b.ReportMetric(float64(parsing+judging)/float64(decoding), "x-json")
	b.ReportMetric(float64(parsing)/float64(decoding), "parse-x-json")
	b.ReportMetric(float64(tools)/(parsing+judging).Seconds(), "tools/s")
}

// BenchmarkLongDescription shows that a byte costs the same in a long text of
// the phrases that make the judge look around.
func BenchmarkLongDescription(b *testing.B) {
	const phrases = "zebra use this to and delete returns `room` see get_x e.g "
	for _, size := range []int{6_000, 60_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			tool := parse(b, definition{"get_room", "Get " + strings.Repeat(phrases, size/len(phrases)), schema("room", "The room"), nil})
			b.SetBytes(int64(size))
			for b.Loop() {
				score(b, tool)
			}
		})
	}
}

// BenchmarkSet shows that coherence takes the same time a tool at any size,
// even when every tool is like every other.
func BenchmarkSet(b *testing.B) {
	for _, n := range []int{500, scorer.MaxTools} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var set scorer.Set
			for i := range n {
				set.Tools = append(set.Tools, parse(b, definition{Name: fmt.Sprintf("get_order_%04d", i), Description: "Gets one order of the shop."}))
			}
			for b.Loop() {
				if _, err := local.New().JudgeSet(b.Context(), set); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/tool")
		})
	}
}
