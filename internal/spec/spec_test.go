package spec_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/corpus"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/spec"
	"github.com/toolscore/toolscore/scorer"
)

func sheet(t *testing.T, tools string, deployment spec.Deployment) string {
	t.Helper()
	list, err := scorer.ParseList([]byte(tools))
	if err != nil {
		t.Fatal(err)
	}
	return spec.Sheet(list, 0, deployment)
}

const thorough = `[{
	"name": "archive_order",
	"description": "Archives one order. Does not refund it. Use this when an order is delivered. For an unpaid order, use cancel_order instead. Writes through the Shop API, and requires the orders:write scope. At most 10 a minute, because each one sends mail. Returns the time of archiving. If the order does not exist, call list_orders. If access is denied, ask the user. On a 503, retry once. An invalid ID is rejected.",
	"inputSchema": {"type": "object", "required": ["order_id"], "properties": {"order_id": {"type": "string", "description": "As in o_12."}}},
	"annotations": {"readOnlyHint": false, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false}
}, {"name": "cancel_order"}, {"name": "list_orders"}]`

func TestWhatIsSettledIsQuotedAndNotAsked(t *testing.T) {
	got := sheet(t, thorough, spec.Deployment{Transport: "stdio", Users: "one"})
	for _, want := range []string{
		"**Its one job:** “Archives one order.”",
		"**What it does not do:** “Does not refund it.”",
		"| `order_id` | string | yes |  | As in o_12. |",
		"**Use it:** “Use this when an order is delivered.”",
		"**Do not use it:** “For an unpaid order, use cancel_order instead.”",
		"**Access:** “Writes through the Shop API",
		"**A repeated call:** changes nothing more",
		"**Result:** “Returns the time of archiving.”",
		"| Not found | “If the order does not exist, call list_orders.” | as quoted |",
		"| Refused | “If access is denied, ask the user.” | as quoted |",
		"| Upstream failure | “On a 503, retry once.” | as quoted |",
		"- [ ] Bad argument: what should the model do next?",
		"| “At most 10 a minute, because each one sends mail.” | as quoted |",
		"Bespoke Prompting",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s", want)
		}
	}
	for _, unwanted := range []string{"WARNING", "Declare `", "Not found:", "What is its one job"} {
		if strings.Contains(got, unwanted) {
			t.Errorf("the sheet has %s", unwanted)
		}
	}
	if t.Failed() {
		t.Log(got)
	}
}

func TestNothingIsInventedForABareName(t *testing.T) {
	got := sheet(t, `[{"name":"thing"}]`, spec.Deployment{})
	var facts []string
	for _, m := range regexp.MustCompile(`(?m)^- \*\*(.*?):`).FindAllStringSubmatch(got, -1) {
		facts = append(facts, m[1])
	}
	if want := []string{"Name", "Lint", "Cost"}; !slices.Equal(facts, want) {
		t.Errorf("the sheet states %v, want %v", facts, want)
	}
	if strings.Count(got, "To decide:") != 8 || !strings.Contains(got, plain.Count(strings.Count(got, "- [ ] "), "question")) {
		t.Errorf("not every section asks, or the count is wrong:\n%s", got)
	}
}

func TestWarnings(t *testing.T) {
	edit := func(old, with string) string { return strings.Replace(thorough, old, with, 1) }
	stdio := spec.Deployment{Transport: "stdio"}
	for name, tc := range map[string]struct {
		tools      string
		deployment spec.Deployment
		want       string
	}{
		"agent":          {edit("Archives one order.", "Handles any task in the shop."), stdio, "An agent posing as a function"},
		"switch":         {edit(`"order_id": {`, `"action": {"enum": ["get", "delete"]}, "order_id": {`), stdio, "Several tools in one"},
		"told of many":   {thorough, spec.Deployment{Transport: "stdio", Users: "many"}, "Stdio for many users"},
		"speaks of many": {edit("Does not refund it.", "The server is multi-tenant."), stdio, "Stdio for many users"},
		"many over HTTP": {thorough, spec.Deployment{Transport: "streamable-http", Users: "many"}, ""},
		"empty":          {`[{"name":"ping","description":"Checks the link."}]`, stdio, "Empty signature,Empty result,Empty error set"},
	} {
		var got []string
		for _, m := range regexp.MustCompile(`(?m)^> - \*\*(.*?)\.`).FindAllStringSubmatch(sheet(t, tc.tools, tc.deployment), -1) {
			got = append(got, m[1])
		}
		if strings.Join(got, ",") != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestHostileTextStaysText(t *testing.T) {
	const attack = `\u001b[2J <script> [a](b) | ` + "````" + `\n## 9. Extra`
	got := sheet(t, `{"name":"`+attack+`","tools":[{"name":"`+attack+`","title":"`+attack+`","description":"Returns `+attack+
		`","inputSchema":{"properties":{"`+attack+`":{"type":"`+attack+`","enum":["`+attack+`"],"description":"`+attack+`"}}}}]}`, spec.Deployment{Protocol: "<script>"})
	parts := strings.Split(got, "`````")
	if len(parts) != 3 || strings.Contains(got, "\x1b") {
		t.Fatalf("the description is not fenced, or has an escape:\n%s", got)
	}
	if outside := parts[0] + parts[2]; strings.Contains(outside, "<script>") || strings.Contains(outside, "[a](b)") || strings.Count(outside, "\n## ") != 8 {
		t.Errorf("markup got through:\n%s", outside)
	}
}

func TestRealToolsGetEightSections(t *testing.T) {
	for _, file := range corpus.Servers(t) {
		list, err := scorer.ParseList(file.Data)
		if err != nil {
			t.Fatal(err)
		}
		if len(list.Tools) == 0 {
			continue
		}
		if got := spec.Sheet(list, len(list.Tools)/2, spec.Deployment{}); !strings.Contains(got, "\n## 8. Deployment\n") || got != plain.Text(got) || strings.Contains(got, "%!") {
			t.Errorf("%s:\n%s", file.Name, got)
		}
	}
}
