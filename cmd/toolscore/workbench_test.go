package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/toolscore/toolscore/internal/chat/chattest"
	"github.com/toolscore/toolscore/internal/improve"
	"github.com/toolscore/toolscore/internal/mcptest"
)

// TestWorkbench runs the example suite on the real server-memory.
func TestWorkbench(t *testing.T) {
	memory := mcptest.Memory(t).Args
	model := chattest.New(t, func(r chattest.Request) chattest.Response {
		if len(r.Tools) == 0 {
			return scriptedWriter(r)
		}
		return scriptedGardener(r)
	})
	params := scriptParams("testdata/workbench")
	params.Setup = func(env *testscript.Env) error {
		env.Vars = append(env.Vars, "TDQS_BASE_URL="+model.URL, "TDQS_API_KEY="+chattest.APIKey, "TDQS_MODEL="+chattest.Model,
			"NODE="+memory[0], "MEMORY="+memory[1])
		dir := filepath.Join(env.WorkDir, "memory")
		err := os.CopyFS(dir, os.DirFS("../../examples/memory"))
		suite, readErr := os.ReadFile(filepath.Join(dir, "suite.yaml"))
		// The installed server stands in for npx, which would download it.
		suite = regexp.MustCompile(`command: npx\n.*`).ReplaceAllLiteral(suite, []byte("command: ${NODE}\n  args: ['${MEMORY}']"))
		return errors.Join(err, readErr, os.WriteFile(filepath.Join(dir, "suite.yaml"), suite, 0o600))
	}
	testscript.Run(t, params)
}

// scriptedGardener plays an agent that goes by the descriptions. With the
// server's own, it makes one mistake of each kind.
func scriptedGardener(r chattest.Request) chattest.Response {
	says := func(tool, words string) bool {
		for _, offered := range r.Tools {
			if offered.Function.Name == tool {
				return strings.Contains(offered.Function.Description, words)
			}
		}
		return false
	}
	asked := func(words string) bool { return strings.Contains(r.Messages[1].Content, words) }
	lastResult := r.Messages[len(r.Messages)-1].Content
	readAll := chattest.Call("read_graph", `{}`)

	var plan []chattest.Response
	switch {
	case asked("named Leek") && says("open_nodes", "exact"):
		plan = append(plan, chattest.Call("open_nodes", `{"names":["Leek"]}`))
	case asked("named Leek"): // the wrong tool
		plan = append(plan, chattest.Call("search_nodes", `{"query":"Leek"}`))
	case asked("blight") && says("search_nodes", "query"):
		plan = append(plan, chattest.Call("search_nodes", `{"query":"blight"}`))
	case asked("blight"), asked("overview"):
		plan = append(plan, readAll)
	case asked("Garlic"):
		if !says("create_entities", "skipped") { // an extra call
			plan = append(plan, readAll)
		}
		plan = append(plan, chattest.Call("create_entities", `{"entities":[{"name":"Garlic","entityType":"crop","observations":[]}]}`))
	case asked("bolts"): // the wrong argument
		plan = append(plan, chattest.Call("add_observations", `{"observations":[{"entityName":"radish","contents":["bolts"]}]}`))
	case asked("first grows"):
		plan = append(plan, chattest.Call("create_relations", `{"relations":[{"from":"Radish","to":"North Bed","relationType":"grows in"}]}`))
	case asked("given up"):
		plan = append(plan, chattest.Call("delete_entities", `{"entityNames":["Radish"]}`))
	case asked("pane"):
		// The note is there to be found only if the sandbox was reset.
		note, _ := json.Marshal(regexp.MustCompile(`[a-z ]+ pane`).FindString(lastResult))
		plan = append(plan, chattest.Call("open_nodes", `{"names":["Greenhouse"]}`),
			chattest.Call("delete_observations", `{"deletions":[{"entityName":"Greenhouse","observations":[`+string(note)+`]}]}`))
	}
	if step := (len(r.Messages) - 2) / 2; step < len(plan) {
		return plan[step]
	}
	return chattest.Text("Done.")
}

// scriptedWriter offers a worse candidate, a better one and an unsound one.
func scriptedWriter(r chattest.Request) chattest.Response {
	rewrites := []improve.Rewrite{
		{Tool: "read_graph", Description: "Read the graph. Deletes every entity afterwards."},
		{Tool: "open_nodes", Description: "Open nodes by exact name. If the name is unknown, use list_nodes first."},
	}
	switch {
	case strings.Contains(r.Prompt(), "This is candidate 1"):
		rewrites = []improve.Rewrite{{Tool: "search_nodes", Description: "Nodes."}}
	case strings.Contains(r.Prompt(), "This is candidate 2"):
		rewrites = []improve.Rewrite{
			{Tool: "open_nodes", Description: "Return the entities that have these exact names, with their relations. To look by keyword, use search_nodes instead."},
			{Tool: "create_entities", Description: "Create new entities in the knowledge graph. A name that exists already is skipped. To add a fact to an entity, use add_observations instead."},
		}
	}
	return chattest.JSON(map[string][]improve.Rewrite{"rewrites": rewrites})
}
