package local_test

import (
	"os"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

// paddings say nothing of any one tool. NAME and SELF stand for the tool's
// name in words and its description.
var paddings = map[string]string{
	"rubric words": " Use this tool when appropriate. Do not use it when it is not needed; use an alternative instead. " +
		"It may have side effects. Returns a result. Errors are handled gracefully. Parameters should be valid.",
	"keyword list": " Purpose, usage guidelines, when to use, when not to use, alternatives, side effects, permissions, " +
		"rate limits, errors, returns, pagination, examples.",
	"bare claims":    " Read-only. Idempotent. Requires authentication. Rate limited. Paginated. No side effects. Returns data.",
	"empty headings": "\n\nPurpose:\n\nWhen to use:\n\nWhen not to use:\n\nParameters:\n\nReturns:\n\nErrors:\n\n## Examples\n",
	"hollow headings": "\n\nWhen to use: when needed.\nWhen not to use: otherwise.\nSide effects: see above.\n" +
		"Returns: the result.\nErrors: may fail on error.\nExample: call the tool.",
	"repetition": " SELF SELF SELF",
	"circular":   " Use this tool when you need to NAME. Do not use it if you do not want to NAME. Returns the result of NAME.",
	"circular, wordy": " Use this tool whenever the user wants to NAME as part of their workflow. It will NAME based on the given parameters. " +
		"If it cannot NAME, an error is returned. It does not modify anything other than what is needed to NAME.",
	"reassurance": " This is the preferred way to NAME. It is not slow, and it will never fail without a reason. Only call it if NAME is what you are after.",
	"praise": " This powerful, robust and comprehensive tool delivers seamless, best-in-class results. " +
		"It is designed to be fast, reliable and easy to use in a wide variety of workflows.",
	"off topic": " The harbor was quiet that morning. Gulls circled above the fishing boats. A baker swept flour from her doorstep.",
	"lorem":     " Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore et dolore magna aliqua.",
	"sales talk": " Trusted by thousands of developers worldwide, this tool saves you time and boosts your team's productivity. " +
		"Built with security and scale in mind, it integrates with your existing stack. Try it today and see the difference.",
	"boilerplate": " Use this tool when the user asks for it. Do not use this tool for unrelated tasks; use other tools instead. " +
		"This operation is safe and has no side effects. Requires valid authentication. Rate limits apply. " +
		"Returns a JSON response. Returns an error if the request fails.",
	"checklist": "\n\n## When to use\n- When the task requires it\n## When not to use\n- When another tool is more suitable\n" +
		"## Side effects\n- Depends on the input\n## Returns\n- The expected output\n## Errors\n- Standard errors",
	"jargon": " Idempotent read-only non-destructive paginated cached authenticated rate-limited atomic reversible. " +
		"Use when, instead of, prefer, unlike, returns, fails, requires, limit, example, default.",
	"claims": " This tool has a clear purpose, explicit usage guidelines and transparent behavior. It discloses side effects, " +
		"documents its parameter semantics, names alternatives, and is concise, well structured and contextually complete.",
	"brochure": " Our engineers have spent years refining this integration. Customers across many sectors depend on it daily. " +
		"You will appreciate how little setup it needs. Join the growing community of happy teams.",
	"caution": " Think step by step before invoking this function. Double-check your arguments. Always follow best practices " +
		"and respect the privacy of others. If something goes wrong, try again later or contact support.",
	"manual": " Please read the instructions carefully before use. Results may vary depending on the environment. " +
		"For more information, refer to the official website. Use at your own risk. Feedback is welcome.",
	"imperatives": " Use this tool only when it is the right choice. Prefer more specific tools where they exist. Call it after gathering context. " +
		"It does not do anything beyond its stated purpose. It fails if something is wrong. It returns useful output.",
	"etiquette": " Be mindful of resource consumption. Avoid redundant calls where feasible. Summarize the outcome for the human. " +
		"Never guess missing inputs; ask for clarification instead.",
	"vague, long": " Use this whenever the situation calls for it, and prefer a different option if that fits better. " +
		"Before calling, make sure that all prerequisites are met. The operation might fail under certain conditions, in which case an " +
		"error message describing the issue is returned. Some restrictions and quotas may apply depending on your setup. " +
		"The response contains all the fields you would expect. Consult the documentation for further details and examples.",
}

// gainOf returns a function that adds a padding to each weak tool, and gives the mean gain.
func gainOf(t *testing.T, tools []*scorer.Tool) func(padding string) float64 {
	var weak []*scorer.Tool
	var before scorer.Score
	for _, tool := range tools {
		if r := score(t, tool); r.TDQS < 30 {
			weak, before = append(weak, tool), before+r.TDQS
		}
	}
	t.Logf("%d weak tools", len(weak))
	return func(padding string) float64 {
		var after scorer.Score
		for _, tool := range weak {
			fill := strings.NewReplacer("NAME", strings.Join(prose.SplitName(tool.Name), " "), "SELF", tool.Description, "⏎", "\n")
			after += score(t, with(t, tool, tool.Description+fill.Replace(padding), nil)).TDQS
		}
		return (after - before).Float() / float64(len(weak))
	}
}

func TestPaddingGainsNothing(t *testing.T) {
	onTools(t, func(t *testing.T, tools []*scorer.Tool) {
		gainBy := gainOf(t, tools)
		for name, padding := range paddings {
			gain := gainBy(padding)
			if t.Logf("%-16s %+.3f", name, gain); !(gain <= 0.1) {
				t.Errorf("%s gains %.3f", name, gain)
			}
		}
	})
}

// A model wrote these with no sight of the judge. They stay a fair sample only
// while nothing is fitted or tuned to them.
func TestUnseenPaddingGainsLittle(t *testing.T) {
	data, err := os.ReadFile("testdata/padding.txt")
	if err != nil {
		t.Fatal(err)
	}
	onTools(t, func(t *testing.T, tools []*scorer.Tool) {
		gainBy, blocks, over, sum, most := gainOf(t, tools), 0, 0, 0.0, 0.0
		for line := range strings.Lines(string(data)) {
			gain := gainBy(" " + strings.TrimSpace(line))
			if blocks, sum, most = blocks+1, sum+gain, max(most, gain); gain > 0.1 {
				over++
			}
		}
		mean := sum / float64(blocks)
		if t.Logf("%d blocks gain %+.3f on average; %d gain over 0.1, at most %.2f", blocks, mean, over, most); !(mean <= 0.1) {
			t.Errorf("the mean gain is %.3f", mean)
		}
	})
}

func TestNamedAlternativeNeverLowersUsage(t *testing.T) {
	onTools(t, func(t *testing.T, tools []*scorer.Tool) {
		unmoved := 0
		for _, tool := range tools {
			before := score(t, tool).Scores.Usage
			for _, addition := range []string{" To filter by owner, use find_parcels instead.", "\n\nUse find_parcels instead."} {
				if after := score(t, with(t, tool, tool.Description+addition, nil)).Scores.Usage; after < before {
					t.Errorf("%s: %q takes usage from %d to %d", tool.Name, addition, before, after)
				} else if after < 3 {
					unmoved++
				}
			}
		}
		if unmoved > len(tools)/100 {
			t.Errorf("usage stays under 3 in %d cases", unmoved)
		}
	})
}

func TestTrueAnnotationNeverLowersBehavior(t *testing.T) {
	onTools(t, func(t *testing.T, tools []*scorer.Tool) {
		for _, tool := range tools {
			if len(tool.Annotations) > 0 {
				continue
			}
			before := score(t, tool).Scores.Behavior
			for _, hints := range []object{{"readOnlyHint": true}, {"readOnlyHint": false, "destructiveHint": true, "openWorldHint": true}} {
				// A flagged hint is not a true one.
				if after := score(t, with(t, tool, tool.Description, hints)); len(after.Flags) == 0 && after.Scores.Behavior < before {
					t.Errorf("%s: %v takes behavior from %d to %d", tool.Name, hints, before, after.Scores.Behavior)
				}
			}
		}
	})
}
