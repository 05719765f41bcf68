package local_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/local"
)

type object = map[string]any

type definition struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	InputSchema object `json:"inputSchema,omitempty"`
	Annotations object `json:"annotations,omitempty"`
}

// schema has a string parameter for each pair of a name and its description.
// The first is required.
func schema(pairs ...string) object {
	properties := object{}
	for i := 0; i < len(pairs); i += 2 {
		properties[pairs[i]] = object{"type": "string", "description": pairs[i+1]}
	}
	return object{"type": "object", "properties": properties, "required": pairs[:1]}
}

func parse(tb testing.TB, value any) *scorer.Tool {
	tb.Helper()
	raw, err := json.Marshal(value)
	if err != nil {
		tb.Fatal(err)
	}
	tool, err := scorer.ParseTool(raw)
	if err != nil {
		tb.Fatal(err)
	}
	return tool
}

func score(tb testing.TB, tool *scorer.Tool) scorer.ToolReport {
	tb.Helper()
	report, err := scorer.ScoreTool(tb.Context(), local.New(), tool, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

func evaluate(tb testing.TB, definitions ...definition) *scorer.Report {
	tb.Helper()
	list := new(scorer.List)
	for _, d := range definitions {
		list.Tools = append(list.Tools, parse(tb, d))
	}
	report, err := scorer.Evaluate(tb.Context(), local.New(), list, scorer.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

// with returns the tool with another description and, unless they are nil,
// other annotations. The schemas are shared, which is quicker than parsing.
func with(tb testing.TB, tool *scorer.Tool, description string, annotations object) *scorer.Tool {
	changed := *tool
	if changed.Description = description; annotations != nil {
		changed.Annotations = annotations
		changed.Signals.AnnotationValues = parse(tb, object{"annotations": annotations}).Signals.AnnotationValues
	}
	return &changed
}

// parsedCorpus saves each test a second of parsing. No test here is parallel.
var parsedCorpus []*scorer.Tool

// corpusTools returns every described tool of the corpus.
func corpusTools(tb testing.TB) []*scorer.Tool {
	tb.Helper()
	tools := parsedCorpus
	if tools != nil {
		return tools
	}
	for _, file := range corpus.Servers(tb) {
		list, err := scorer.ParseList(file.Data)
		if err != nil {
			tb.Fatal(err)
		}
		for _, tool := range list.Tools {
			if len(tool.Gates()) == 0 {
				tools = append(tools, tool)
			}
		}
	}
	parsedCorpus = tools
	return tools
}

// onTools runs a test on definitions written here, and again on a fifth of the corpus.
func onTools(t *testing.T, test func(*testing.T, []*scorer.Tool)) {
	t.Run("samples", func(t *testing.T) {
		var tools []*scorer.Tool
		for _, d := range samples {
			tools = append(tools, parse(t, d))
		}
		test(t, tools)
	})
	t.Run("corpus", func(t *testing.T) {
		var tools []*scorer.Tool
		for group := range slices.Chunk(corpusTools(t), 5) {
			tools = append(tools, group[0])
		}
		test(t, tools)
	})
}

var readOnly = object{"readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false}

var (
	listTool = definition{
		"list_bookings", "Lists every booking of the hotel in a date range, with no filter by guest. To filter by guest or room, use search_bookings instead.",
		schema("from", "First night, as YYYY-MM-DD", "to", "Last night, as YYYY-MM-DD"), readOnly,
	}
	updateTool = definition{
		"update_booking", "Update a booking's dates, room or guest count.",
		schema("booking_id", "ID of the booking", "dates", "New arrival and departure", "room", "", "guests", ""), nil,
	}
	nameOnlyTool = definition{"process", "process", schema("input", "", "mode", "", "options", ""), nil}
	carefulTool  = definition{
		"cancel_booking", `Cancels one confirmed hotel booking and releases its room for sale.
Use this when a guest asks to call off a stay. Do not use it for a change of dates, which would lose the agreed rate.
The cancellation cannot be undone, and the guest is sent an email at once. Within 48 hours of arrival the first night is charged.
Fails with a conflict if the guest has already checked in. Requires the front-desk role.
booking_id is the code on the confirmation, e.g. BK-20431. Returns the refund amount, its currency and the settlement date.`,
		schema("booking_id", "The booking to cancel", "reason", "Shown to the guest, at most 200 characters"),
		object{"readOnlyHint": false, "destructiveHint": true, "idempotentHint": true, "openWorldHint": false},
	}
	chineseTool = definition{"get_room", "按房间号查询客房的当前状态，包括是否入住、清洁状态和每晚价格。", schema("number", "房间号"), nil}

	samples = []definition{
		listTool, updateTool, carefulTool, chineseTool,
		{"get_rates", "Get rates", schema("room", ""), nil},
		{"delete_guest", "Deletes a guest.", schema("guest_id", "The guest"), nil},
		{"room_stats", "Get room statistics", nil, nil},
		{"manage_keys", "This tool allows you to manage keys for a room", schema("action", "", "room", "", "key", ""), nil},
		{"find_guest", "Find a guest by name.\n\nArgs:\n    name: The name of the guest\n\nReturns:\n    The guest", schema("name", ""), nil},
		{"wake_up", "Schedule a wake-up call for a room. Schedule a wake-up call for a room. It is a powerful tool.", schema("room", "Room number"), nil},
	}
)
