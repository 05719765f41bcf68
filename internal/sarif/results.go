package sarif

import (
	"strings"

	"github.com/toolscore/toolscore/scorer/diff"
	"github.com/toolscore/toolscore/scorer/lint"
)

// Findings returns a result for each finding of a report on file.
func Findings(report *lint.Report, file File) *Log {
	rules := map[string]rule{}
	for _, r := range lint.Rules() {
		rules[r.ID] = rule{r.ID, messageOf(r.Summary), messageOf(r.Why), messageOf(r.Fix), configuration{levelOf(r.Severity)}}
	}
	log := newLog()
	for _, f := range report.Findings {
		text := f.Message + " " + f.Fix
		if f.Inferred {
			text += " (Inferred from the wording.)"
		}
		log.add(rules[f.Rule], levelOf(f.Severity), text, file, place{f.ToolIndex, f.Tool, f.Pointer})
	}
	return log
}

func levelOf(severity lint.Severity) string {
	if severity == lint.Info {
		return "note"
	}
	return string(severity)
}

// Changes returns a result for each change: an error if it is breaking, a
// warning if it is risky, and else a note. It points into the new file, or
// into the old one where the tool is gone or the new list is in no file.
func Changes(d *diff.Diff, before, after File) *Log {
	log := newLog()
	for tool, change := range d.All() {
		level := "note"
		if change.Breaking {
			level = "error"
		} else if change.Risky {
			level = "warning"
		}
		file, at := after, place{index: -1, pointer: change.Pointer}
		if tool != nil {
			at.index, at.tool = tool.NewIndex, tool.Name
			if tool.NewIndex < 0 || (after.Path == "" && tool.OldIndex >= 0) {
				file, at.index = before, tool.OldIndex
			}
		}
		if file.Path == "" { // the top of the only file there is
			file.Path, file.Line = before.Path+after.Path, func(int, string) int { return 0 }
		}
		kind := string(change.Kind)
		log.add(rule{ID: kind, ShortDescription: message{strings.ReplaceAll(kind, "-", " ")}}, level, change.Message, file, at)
	}
	return log
}
