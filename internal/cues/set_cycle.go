package cues

import (
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
)

// job is the part that a tool plays in the life of its object.
type job uint8

const (
	other job = iota
	gets
	lists
	searches
	creates
	updates
	deletes
	runs
	produces
	jobCount
)

var jobNames = [jobCount]string{"", "get", "list", "search", "create", "update", "delete", "run", "compute"}

var jobs = func() map[string]job {
	m := map[string]job{}
	for j, verbs := range [jobCount]string{
		gets:     "get fetch retrieve read describe show view lookup inspect",
		lists:    "list enumerate browse",
		searches: "search find query filter discover",
		creates:  "create add insert post save store upload write register",
		updates:  "update edit modify patch change set",
		deletes:  "delete remove drop destroy",
		runs:     "run execute exec call invoke evaluate",
		produces: "generate convert render calculate compute translate analyze",
	} {
		for verb := range strings.FieldsSeq(verbs) {
			m[verb] = job(j)
		}
	}
	return m
}()

// changers and enders stand in for updating and deleting.
var (
	changers = []string{"manage", "upsert", "move", "rename", "replace", "append", "write"}
	enders   = []string{"manage", "close", "stop", "cancel", "kill", "terminate", "clear", "archive", "trash", "revoke", "reset", "forget"}
)

func (r *SetReading) readLifeCycle() {
	var tools [jobCount]int
	var example [jobCount]string
	cycles := map[prose.Stem]uint16{}
	needsID, changes, ends := "", false, false
	for i := range r.members {
		m := &r.members[i]
		if tools[m.job]++; tools[m.job] == 1 || m.verb == "create" && !strings.Contains(example[creates], "create") {
			example[m.job] = m.tool.Name
		}
		changes, ends = changes || slices.Contains(changers, m.verb), ends || slices.Contains(enders, m.verb)
		var object prose.Stem
		for _, stem := range m.object {
			object += stem
		}
		const full = 1<<creates | 1<<updates | 1<<deletes
		if before := cycles[object]; before&full != full && (before|1<<m.job)&full == full {
			r.fire(FullCycles, m.tool.Name, "")
		}
		cycles[object] |= 1 << m.job
		if needsID == "" && m.job == gets && requiresID(m) {
			needsID = m.tool.Name
		}
	}
	for j := gets; j < jobCount; j++ {
		if tools[j] > 0 {
			r.Jobs = append(r.Jobs, jobNames[j])
		}
	}
	r.Counts[Operations] = len(r.Jobs)
	finders := tools[lists] + tools[searches]
	r.Counts[Finders], r.Counts[OpenEnded] = finders, tools[runs]
	r.Counts[Readers], r.Counts[Producers] = r.share(finders+tools[gets]), r.share(tools[produces])
	r.Counts[Writers] = tools[creates] + tools[updates] + tools[deletes]
	if tools[creates] > 0 && tools[updates] == 0 && !changes {
		r.fire(NoUpdate, example[creates], "")
	}
	if tools[creates] > 0 && tools[deletes] == 0 && !ends {
		r.fire(NoDelete, example[creates], "")
	}
	if tools[creates] > 0 && finders+tools[gets] == 0 {
		r.fire(WriteOnly, example[creates], "")
	}
	if needsID != "" && finders == 0 {
		r.fire(NoFinder, needsID, "")
	}
}

func requiresID(m *member) bool {
	required, _ := m.tool.InputSchema["required"].([]any)
	return slices.ContainsFunc(required, func(value any) bool {
		name, _ := value.(string)
		return name == "id" || strings.HasSuffix(name, "_id") || strings.HasSuffix(name, "Id")
	})
}
