package chattest

import (
	"regexp"
	"strconv"

	"github.com/toolscore/toolscore/scorer"
)

var pairNumber = regexp.MustCompile(`"pair":(\d+)`)

// Grader plays the model behind the llm judge: it gives one score on every
// dimension and aspect, and finds that no pair of tools overlaps.
func Grader(score int) Script {
	return func(r Request) Response {
		verdict := object{"justification": "Scripted.", "score": score, "fix": "Say more.", "score_after_fix": min(5, score+1)}
		scores := object{}
		switch r.ResponseFormat.JSONSchema.Name {
		case "pair_verdicts":
			pairs := []object{}
			for _, match := range pairNumber.FindAllStringSubmatch(r.Messages[1].Content, -1) {
				number, _ := strconv.Atoi(match[1])
				pairs = append(pairs, object{"pair": number, "justification": "Scripted.", "overlaps": false})
			}
			return JSON(object{"pairs": pairs})
		case "set_scores":
			for _, aspect := range scorer.Aspects() {
				scores[string(aspect)] = verdict
			}
			return JSON(object{"scores": scores, "summary": "Scripted."})
		default:
			for _, dimension := range scorer.Dimensions() {
				scores[string(dimension)] = verdict
			}
			return JSON(object{"scores": scores, "annotation_contradiction": false, "summary": "Scripted."})
		}
	}
}
