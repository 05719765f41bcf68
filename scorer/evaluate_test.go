package scorer_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/toolscore/toolscore/scorer"
)

func TestNoDescriptionAsksNoJudge(t *testing.T) {
	for _, raw := range []string{`{"name":"a"}`, `{"description":null}`, `{"description":" \n\t"}`} {
		// The scripted judge would fail on these.
		report, err := scorer.ScoreTool(t.Context(), scripted{}, parseTool(t, raw), nil)
		if err != nil || report.TDQS != 10 || len(report.Smells) != 6 || !slices.Equal(report.Flags, []scorer.Flag{scorer.FlagNoDescription}) {
			t.Errorf("%s: %+v, %v", raw, report, err)
		}
	}
}

func TestTautologyCapsPurpose(t *testing.T) {
	for _, raw := range []string{
		`{"name":"5 5 5 5 5 5 Go","description":" 5 5 5 5 5 5 go "}`,
		`{"name":"a","title":"5 5 5 5 5 5","description":"5 5 5 5 5 5"}`,
	} {
		report, err := scorer.ScoreTool(t.Context(), scripted{}, parseTool(t, raw), nil)
		if err != nil || report.Scores != vector([6]int{2, 5, 5, 5, 5, 5}) || report.Justifications.Purpose.Score != 2 ||
			!slices.Equal(report.Flags, []scorer.Flag{scorer.FlagTautological}) {
			t.Errorf("%s: %+v, %v", raw, report, err)
		}
	}
}

func TestContradictionSetsBehaviorToOne(t *testing.T) {
	tool := evaluate(t, scripted{contradiction: true}, described(t, "5 3 5 2 5 5")).Tools[0]
	if tool.Scores.Behavior != 1 || !slices.Equal(tool.Flags, []scorer.Flag{scorer.FlagContradiction}) ||
		!slices.Equal(tool.Smells, []scorer.Dimension{scorer.Behavior, scorer.Parameters}) {
		t.Errorf("got %+v", tool)
	}
}

func TestScoreOutsideTheScaleIsRefused(t *testing.T) {
	if _, err := scorer.ScoreTool(t.Context(), scripted{}, described(t, "5 5 6 5 5 5").Tools[0], nil); err == nil {
		t.Error("a 6 was accepted")
	}
}

func rollUp(t *testing.T, coherence [4]int, scores ...scorer.Score) *scorer.ServerScore {
	t.Helper()
	reports := make([]scorer.ToolReport, len(scores))
	for i, score := range scores {
		reports[i].TDQS = score
	}
	server, err := scorer.ScoreServer(t.Context(), scripted{coherence: coherence}, described(t, make([]string, len(scores))...).Tools, reports)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func TestPublishedServerVectors(t *testing.T) {
	s := rollUp(t, [4]int{5, 4, 5, 4}, 30)
	if s.DescriptionQualityScore != 30 || s.CoherenceScore != 45 || s.OverallScore != 35 || s.OverallTier != scorer.TierA {
		t.Errorf("quality 3.0 with coherence 4.5 gave %+v", s)
	}
	s = rollUp(t, [4]int{5, 4, 5, 5}, 36, 33, 46, 31, 38, 36, 24, 36, 20)
	if s.DescriptionQualityScore != 28 || s.CoherenceScore != 48 || s.OverallScore != 34 || s.MeanTDQS != 33 || s.MinTDQS != 20 {
		t.Errorf("the nine tools gave %+v", s)
	}
}

func TestRollUpsEqualExactArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		scores, sum := make([]scorer.Score, 1+r.IntN(12)), 0
		for i := range scores {
			scores[i] = scorer.Score(10 + r.IntN(41))
			sum += int(scores[i])
		}
		c := [4]int{1 + r.IntN(5), 1 + r.IntN(5), 1 + r.IntN(5), 1 + r.IntN(5)}
		quality := halfUp(new(big.Rat).Add(big.NewRat(int64(6*sum), int64(100*len(scores))), big.NewRat(int64(4*slices.Min(scores)), 100)))
		coherence := halfUp(big.NewRat(int64(c[0]+c[1]+c[2]+c[3]), 4))
		overall := halfUp(big.NewRat(int64(7*quality+3*coherence), 100))
		if s := rollUp(t, c, scores...); s.DescriptionQualityScore != quality || s.CoherenceScore != coherence || s.OverallScore != overall {
			t.Fatalf("%v with %v gave %+v, want %s, %s, %s", scores, c, s, quality, coherence, overall)
		}
	}
}

func TestServerNeedsFourFifthsScored(t *testing.T) {
	const good = "4 4 4 4 4 4"
	report, err := scorer.Evaluate(t.Context(), scripted{}, described(t, good, "?", good, good, good), scorer.Options{Concurrency: 3})
	if !errors.Is(err, errRefused) || report.ServerScore == nil || !report.ServerScore.Partial() ||
		report.Server.ToolCount != 5 || !slices.Equal(report.Unscored, []string{"t1"}) {
		t.Errorf("4 of 5: %+v, %v", report, err)
	}
	report, err = scorer.Evaluate(t.Context(), scripted{}, described(t, good, "?", good, good), scorer.Options{})
	if !errors.Is(err, errRefused) || report.ServerScore != nil || len(report.Tools) != 3 {
		t.Errorf("3 of 4: %+v, %v", report, err)
	}
	if report := evaluate(t, scripted{}, described(t)); report.ServerScore != nil {
		t.Error("a server with no tools has a score")
	}
}

func costing(t *testing.T, costs map[string]int) *scorer.List {
	t.Helper()
	list := &scorer.List{}
	for name, cost := range costs {
		list.Tools = append(list.Tools, parseTool(t, fmt.Sprintf(`{"name":%q,"description":"3 3 3 3 3 3","inputSchema":%s}`, name, flat(cost))))
	}
	return list
}

func TestShadowCandidates(t *testing.T) {
	got := map[string]string{}
	for _, c := range scorer.ShadowCandidates(costing(t, map[string]int{"a1": 1, "b3": 3, "a3": 3, "a5": 5, "a6": 6, "a7": 7, "a10": 10}).Tools) {
		got[c.Tool] = c.CheaperSibling
	}
	// 6 is twice 3 but not 4 more; 7 ties between a3 and b3; 10 takes the dearest that qualifies.
	if want := map[string]string{"a5": "a1", "a6": "a1", "a7": "a3", "a10": "a5"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShadowingFlagsTheDearerToolAndMovesNoScore(t *testing.T) {
	list := costing(t, map[string]int{"cheap": 1, "dear": 8})
	yes, no := evaluate(t, scripted{overlaps: true}, list), evaluate(t, scripted{}, list)
	for i, tool := range yes.Tools {
		if flagged := slices.Contains(tool.ServerFlags, scorer.FlagShadowing); flagged != (tool.Name == "dear") || len(no.Tools[i].ServerFlags) > 0 {
			t.Errorf("%s has flags %v and %v", tool.Name, tool.ServerFlags, no.Tools[i].ServerFlags)
		}
	}
	if len(yes.ServerScore.ShadowingRisks) != 1 || len(no.ServerScore.ShadowingRisks) != 0 || yes.ServerScore.OverallScore != no.ServerScore.OverallScore {
		t.Errorf("got %+v and %+v", yes.ServerScore, no.ServerScore)
	}
}

func TestCreditForAMissingToolIsPointedOut(t *testing.T) {
	list := described(t, "4 5 4 4 4 4", "4 5 4 4 4 4")
	if caveat := evaluate(t, scripted{named: []string{"t1"}}, list).Tools[0].Justifications.Usage.Caveat; caveat != "" {
		t.Errorf("naming a real sibling gave %q", caveat)
	}
	caveat := evaluate(t, scripted{named: []string{"t1", "ghost"}}, list).Tools[0].Justifications.Usage.Caveat
	if !strings.Contains(caveat, "ghost") || strings.Contains(caveat, "t1") {
		t.Errorf("naming a missing tool gave %q", caveat)
	}
}

func TestReportKeepsTheReferenceKeys(t *testing.T) {
	text, err := json.Marshal(evaluate(t, scripted{overlaps: true}, costing(t, map[string]int{"cheap": 1, "dear": 8})))
	if err != nil {
		t.Fatal(err)
	}
	for path, keys := range map[string]string{
		"":                       "specVersion generatedAt model server serverScore tools",
		"server":                 "name toolCount",
		"tools.0":                "name tdqs tier scores justifications smells flags serverFlags summary contextSignals",
		"tools.0.scores":         "purpose_clarity usage_guidelines behavioral_transparency parameter_semantics conciseness_structure contextual_completeness",
		"tools.0.justifications": "purpose_clarity.score purpose_clarity.justification",
		"tools.0.contextSignals": `paramCount requiredParamCount paramsWithDescriptions paramsWithEnums schemaDescriptionCoverage hasNestedObjects
			hasOutputSchema hasAnnotations annotationValues titleIsMeaningful requiredFieldCount schemaDepth unionChoiceCount invocationCost definitionBytes inputHash`,
		"serverScore": `toolCount scoredToolCount meanTdqs minTdqs descriptionQualityScore descriptionQualityTier disambiguation namingConsistency
			toolCountAppropriateness completeness coherenceScore coherenceTier overallScore overallTier coherenceSummary`,
		"serverScore.coherenceJustifications": "disambiguation.score naming_consistency.justification tool_count_appropriateness completeness",
		"serverScore.shadowingRisks.0":        "tool invocationCost cheaperSibling cheaperSiblingInvocationCost justification",
	} {
		for key := range strings.FieldsSeq(keys) {
			if full := strings.TrimPrefix(path+"."+key, "."); gjson.GetBytes(text, full).Type == gjson.Null {
				t.Errorf("the report has no %s", full)
			}
		}
	}
}
