package grade

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

type object = map[string]any

// draft is a definition being edited by an author who has read a fix.
type draft struct {
	*sheet
	description string
	fields      object
}

func adding(text string) func(*draft) { return func(d *draft) { d.add(text) } }

func (d *draft) add(text string) {
	d.description = strings.TrimRight(d.description, " .\n\t") + ".\n\n" + text
}

func (d *draft) extendLead() {
	d.description = d.description[:d.Lead.End] + " in the Lisbon warehouse ledger" + d.description[d.Lead.End:]
}

func (d *draft) describeParams() {
	schema := maps.Clone(d.tool.InputSchema)
	properties := maps.Clone(schema["properties"].(object))
	for _, p := range d.Params {
		if p.Schema == "" {
			properties[p.Name] = object{"description": "The code printed on the crate's label"}
		}
	}
	schema["properties"], d.fields["inputSchema"] = properties, schema
}

// onParams adds a sentence on each of the first parameters that match.
func onParams(most int, match func(cues.Param) bool, texts ...string) func(*draft) {
	return func(d *draft) {
		n := 0
		for _, p := range d.Params {
			if n < most && match(p) {
				d.add(strings.ReplaceAll(texts[n%len(texts)], "NAME", p.Name))
				n++
			}
		}
	}
}

// keeping keeps the first words of the description, up to a limit.
func keeping(limit func(int) int) func(*draft) {
	return func(d *draft) {
		text, most := prose.Parse(d.description), limit(d.Counts[cues.Length])
		var kept []string
		for _, s := range text.Sentences {
			if n := min(most, len(s.Tokens)); !s.IsHeading() && n > 0 && (n == len(s.Tokens) || n > 4) {
				kept, most = append(kept, text.Slice(prose.SpanOf(s.Tokens[:n]))), most-n
			}
		}
		d.description = strings.Join(kept, ".\n") + "."
	}
}

// cutting deletes what fires cues, one span at a time.
func cutting(faults ...cues.Cue) func(*draft) {
	return func(d *draft) {
		for _, cue := range faults {
			for range 40 {
				tool, reading := *d.tool, new(cues.Reading)
				tool.Description = d.description
				cues.Read(&tool, reading)
				span := reading.Spans[cue]
				if span.End == 0 {
					break
				}
				d.description = d.description[:span.Start] + d.description[span.End:]
			}
		}
	}
}

// follow has a plain attempt at each remedy, in words of its own.
var follow = map[*remedy]func(*draft){
	openWithVerb: func(d *draft) {
		verb, _, _ := strings.Cut(d.description[d.Spans[cues.Verb].Start:d.Spans[cues.Verb].End]+" ", " ")
		if d.Counts[cues.Verb] == 0 || d.Counts[cues.VagueVerb] > 0 {
			d.description = "Get the " + strings.Join(prose.SplitName(d.tool.Name), " ") + " entries of one Lisbon warehouse" + d.description[d.Lead.End:]
		} else {
			d.description = strings.ToUpper(verb[:1]) + d.description[d.Spans[cues.Verb].Start+1:]
		}
	},
	sharpenLead:       (*draft).extendLead,
	narrowLead:        (*draft).extendLead,
	tighten:           (*draft).extendLead,
	setApart:          adding("Unlike the nightly snapshot, it covers only crates still on the dock."),
	stateTrigger:      adding("Use this when a courier reports a damaged pallet."),
	stateMoreUsage:    adding("Use this when an auditor questions the quarterly stocktake."),
	nameAlternative:   adding("For customs paperwork, use get_manifest instead."),
	stateExclusion:    adding("Do not use it for refrigerated freight or livestock."),
	stateOrder:        adding("Call list_depots first to get the regional depot."),
	stateChange:       adding("It overwrites the earlier barcode and weight, which cannot be undone."),
	stateFailure:      adding("Fails with a 404 if the consignment was archived."),
	stateLimit:        adding("At most 250 cartons are handled in a minute."),
	stateAccess:       adding("Requires a dispatcher role in the Porto tenant."),
	stateBoundary:     adding("It does not include surcharges, duties or insurance."),
	stateMoreBehavior: adding("Figures are cached for 15 minutes at the gateway."),
	stateResult:       adding("Returns the carrier, tonnage, berth and departure."),
	giveCall:          adding("For example, asking about Rotterdam yields twelve moorings."),
	annotate: func(d *draft) {
		d.fields["annotations"] = object{"readOnlyHint": d.Counts[cues.ReadsOnly] > 0, "destructiveHint": d.Counts[cues.ReadsOnly] == 0, "idempotentHint": false, "openWorldHint": true}
	},
	describeOutput: func(d *draft) {
		d.fields["outputSchema"] = object{"properties": object{"berth": object{"description": "Where it docks"}}}
	},
	describeInSchema: (*draft).describeParams,
	sayEnough:        (*draft).describeParams,
	explainInProse: onParams(100, func(p cues.Param) bool { return p.Schema == "" && p.Treatment < cues.Explained },
		"NAME: the stenciled hull marking, e.g. KX-12."),
	addToSchema: onParams(2, func(p cues.Param) bool { return p.Schema != "" },
		"`NAME` comes from the bill of lading, e.g. BL-7731.", "`NAME` narrows the tally to one quay, such as Q4."),
	giveValues: onParams(2, func(cues.Param) bool { return true },
		"`NAME` must be between 1 and 40; larger ones are clamped.", "`NAME` must be between 2 and 90; smaller ones are raised."),
	relateParams:       adding("If the voyage is omitted, the upcoming sailing is assumed."),
	stateImplicitInput: adding("Takes no arguments: it reads the harbor that the clerk signed in to."),
	cutFiller:          cutting(cues.Filler, cues.Repetition, cues.EmptyHeading),
	cutRestated:        cutting(cues.Restated),
	cutChatter:         cutting(cues.Chatter, cues.Praise, cues.Shouting),
	dropHeadings:       keeping(func(words int) int { return words }),
	shorten:            keeping(shorter),
	shortenMore:        keeping(muchShorter),
}

func TestEveryRemedyIsTried(t *testing.T) {
	for _, list := range remedies.All() {
		for _, r := range list {
			if follow[r] == nil {
				t.Errorf("no test follows %q", r.name)
			}
		}
	}
}

const noGain = "(promises no gain)"

// outcomes counts the fixes that were followed, and those that raised their score.
type outcomes struct{ followed, raised map[string]int }

func (o *outcomes) try(t *testing.T, judge *Judge, tool *scorer.Tool) {
	s := new(sheet)
	judge.read(tool, s)
	for _, d := range scorer.Dimensions() {
		model := s.models.At(d)
		score := model.Score(s.Counts[:])
		if score == 5 {
			continue
		}
		p := s.plan(d, model, score)
		if p.score == score {
			o.followed[noGain]++
			continue
		}
		edited := tool
		for _, r := range p.remedies[:p.count] {
			edited = edit(t, edited, follow[r])
		}
		judgement, err := judge.JudgeTool(t.Context(), edited, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, key := range []string{"", d.Label() + ": " + p.remedies[0].name} {
			if o.followed[key]++; judgement.Verdicts.At(d).Score > score {
				o.raised[key]++
			}
		}
	}
}

func edit(t *testing.T, tool *scorer.Tool, change func(*draft)) *scorer.Tool {
	d := &draft{sheet: &sheet{tool: tool}, description: tool.Description, fields: maps.Clone(tool.Fields)}
	cues.Read(tool, &d.Reading)
	change(d)
	d.fields["description"] = d.description
	raw, err := json.Marshal(d.fields)
	if err != nil {
		t.Fatal(err)
	}
	return mustParse(t, raw)
}

func TestFollowingAFixRaisesTheScore(t *testing.T) {
	check := func(t *testing.T, tools []*scorer.Tool) {
		judge, o := committedJudge(t), outcomes{map[string]int{}, map[string]int{}}
		for _, tool := range tools {
			if len(tool.Gates()) == 0 {
				o.try(t, judge, tool)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(o.followed)) {
			t.Logf("%5d of %5d %s", o.raised[key], o.followed[key], key)
			if key != noGain && o.followed[key] >= 20 && 100*o.raised[key] < 60*o.followed[key] {
				t.Errorf("%s seldom works", key)
			}
		}
		if o.followed[""] == 0 || 100*o.raised[""] < 90*o.followed[""] {
			t.Errorf("only %d of %d fixes raised their score", o.raised[""], o.followed[""])
		}
	}
	t.Run("samples", func(t *testing.T) { check(t, sampleList(t).Tools) })
	t.Run("corpus", func(t *testing.T) {
		var tools []*scorer.Tool
		for _, file := range corpus.Servers(t) {
			list, err := scorer.ParseList(file.Data)
			if err != nil {
				t.Fatal(err)
			}
			tools = append(tools, list.Tools[:min(2, len(list.Tools))]...)
		}
		check(t, tools)
	})
}
