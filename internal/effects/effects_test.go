package effects_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

func TestContradictions(t *testing.T) {
	const (
		readOnly       = `{"readOnlyHint":true}`
		notDestructive = `{"readOnlyHint":false,"destructiveHint":false}`
		closed         = `{"openWorldHint":false}`
	)
	for _, c := range []struct{ want, annotations, name, description string }{
		{"sure", readOnly, "create_invoice", "Creates an invoice for a customer."},
		{"sure", readOnly, "get_ticket", "Creates a new ticket record."},
		{"sure", readOnly, "tidy", "Finds stale branches and deletes them."},
		{"sure", readOnly, "tidy", "This tool will permanently delete the stale branches."},
		{"sure", readOnly, "flags", "[Admin] Bulk-update the flags of a tenant."},
		{"sure", readOnly, "inbox", "Lists unread mail. Updates the time of the last visit."},
		{"sure", readOnly, "delete_parcel", "移除一个包裹"},
		{"sure", readOnly, "shell", "Runs a shell command on the build host."},
		{"sure", readOnly, "rename_shelf", "Rename a shelf. Does not change its books."},
		{"sure", readOnly, "drop_rows", "Deletes rows. With dry_run, nothing is deleted."},
		{"sure", readOnly, "export_ledger", "Exports one year of the ledger to a local folder."},
		{"sure", readOnly, "download_scan", "Download a scan. Saves the pages to disk."},
		{"sure", readOnly, "build_app", "Builds the app for a phone."},
		{"sure", readOnly, "ship", "Compile and deploy the site."},
		{"sure", readOnly, "git_pull", "Pulls a branch from its remote."},
		{"sure", readOnly, "request_approval", "Requests a manager's approval."},
		{"sure", readOnly, "sql", "Runs one statement. Supports SELECT, INSERT and DELETE."},
		{"sure", readOnly, "drive", "Interact with a page. A click can have lasting side effects."},
		{"sure", readOnly, "page_eval", "Evaluate JavaScript in the open tab."},
		{"sure", readOnly, "batch", "Execute a transaction with read and write operations."},
		{"sure", readOnly, "dml", "Execute (INSERT, UPDATE) SQL on the warehouse."},
		{"sure", readOnly, "rows", "Perform bulk inserts, updates or deletes."},
		{"sure", readOnly, "page_click", "Perform a click on the page."},
		{"sure", readOnly, "resolve_ticket", "Resolve a ticket in the help desk."},
		{"sure", readOnly, "run_ci", "Triggers a new pipeline."},
		{"sure", readOnly, "delete_doc", "删除一个文档"},
		{"unsure", readOnly, "python", "Execute Python code in a throwaway sandbox."},
		{"unsure", readOnly, "inspect", "Run code analysis on a file."},
		{"unsure", readOnly, "html_cleaner", "Parse HTML and remove the scripts."},
		{"unsure", readOnly, "relay", "Build a prompt and send it to a colleague."},
		{"unsure", readOnly, "run_workflow", "Run a workflow to find papers."},
		{"unsure", readOnly, "eval_js", "Evaluate JavaScript code for style."},
		{"none", readOnly, "run_sql", "Execute a transaction of SELECT statements."},
		{"none", readOnly, "resolve_ref", "Resolve an issue in the tracker to its URL."},
		{"none", readOnly, "resolve_account", "Resolve an account with its address."},
		{"none", readOnly, "transition_matrix", "Transition probabilities between states."},
		{"none", readOnly, "backup_status", "Backup status of a server."},
		{"none", readOnly, "grade", "Evaluate Python code for style."},
		{"none", readOnly, "resolve_key", "Resolve an issue key to its ID."},
		{"none", readOnly, "updates", "Perform update checks for a package."},
		{"none", readOnly, "aggregate", "Run an aggregation pipeline."},
		{"none", readOnly, "install_widget", "Generates installation commands for a widget."},
		{"none", readOnly, "add_numbers", "Adds two numbers together and returns their sum."},
		{"none", readOnly, "drive", "Interact with a page. It has no lasting side effects."},
		{"none", readOnly, "sql", "Runs one statement. Use of INSERT or DELETE is refused."},
		{"none", readOnly, "export_ledger", "Exports the ledger as CSV text, not to a file."},
		{"none", readOnly, "build_link", "Builds the URL of a project."},
		{"none", readOnly, "request_review_status", "Requests the status of a review."},
		{"unsure", readOnly, "create_transfer", "Creates an unsigned transfer."},
		{"unsure", readOnly, "use_project", "Activates the project for this chat."},
		{"none", readOnly, "list_issues", "Lists created issues and deleted comments."},
		{"none", readOnly, "inspect_cache", "Shows stale entries. Does not delete or update them."},
		{"none", readOnly, "list_changes", "List creates, updates and deletes."},
		{"none", readOnly, "get_guide", "Explains how to create and delete a cluster."},
		{"none", readOnly, "get_note", "Fetch a note. Delete it with delete_note."},
		{"none", readOnly, "add", "Add two numbers."},
		{"none", readOnly, "digest", "Creates a summary of the thread."},
		{"none", readOnly, "post_list", "Lists the posts of a blog."},
		{"none", readOnly, "sql", "Runs a SELECT query."},
		{"none", readOnly, "noop", "Changes nothing."},
		{"none", `{"destructiveHint":true}`, "list_parcels", "Lists parcels."},
		{"none", `{}`, "delete_parcel", "Deletes a parcel."},
		{"sure", notDestructive, "delete_parcel", "Deletes a parcel."},
		{"sure", notDestructive, "close_ledger", "Archives the ledger. This cannot be undone."},
		{"sure", notDestructive, "pay_invoice", "Pays an invoice from the main account."},
		{"unsure", notDestructive, "delete_parcel", "Deletes a parcel. It can be restored for 30 days."},
		{"unsure", notDestructive, "send_text", "Sends a message to a phone."},
		{"none", notDestructive, "add_parcel", "Adds a parcel. Never overwrites one."},
		{"sure", closed, "lookup", "Searches the web for a phrase."},
		{"sure", closed, "grab", "Fetches any URL as text."},
		{"none", closed, "lookup", "Searches the handbook, and does not search the web."},
	} {
		t.Run(c.description, func(t *testing.T) {
			raw, _ := json.Marshal(map[string]any{"name": c.name, "description": c.description, "annotations": json.RawMessage(c.annotations)})
			tool, err := scorer.ParseTool(raw)
			if err != nil {
				t.Fatal(err)
			}
			e := effects.Of(tool, prose.Parse(tool.Description))
			found, got := e.Contradictions(tool.Signals.AnnotationValues), "none"
			for _, f := range found {
				if got = "unsure"; f.Sure {
					got = "sure"
				}
				if f.Source == effects.Description && c.description[f.Start:f.End] != f.Quote || !strings.Contains(f.Message, f.Quote) {
					t.Errorf("the span, the quote and the message disagree: %+v", f)
				}
			}
			if got != c.want {
				t.Errorf("got %s, want %s: %+v", got, c.want, found)
			}
		})
	}
}

func TestWritesInTheSchema(t *testing.T) {
	const choices = `"properties":{"action":{"enum":["list","delete_rule"]}}`
	for _, c := range []struct{ name, description, schema, want string }{
		{"rules", "Firewall rules.", `{"required":["action"],` + choices + `}`, "The input schema has “action: delete_rule”, but readOnlyHint is true."},
		{"to_pdf", "Converts a letter to PDF.", `{"required":["outputPath"]}`, "The input schema has “outputPath”, but readOnlyHint is true."},
		{"rules", "Firewall rules.", `{` + choices + `}`, ""},
		{"audit", "Lists the changes of one kind.", `{"required":["action"],` + choices + `}`, ""},
		{"build_log", "Reads what a build printed.", `{"required":["output_file"]}`, ""},
		{"to_pdf", "Converts a letter to PDF.", `{"required":["output_format"]}`, ""},
	} {
		tool, err := scorer.ParseTool(fmt.Appendf(nil, `{"name":%q,"description":%q,"inputSchema":%s}`, c.name, c.description, c.schema))
		if err != nil {
			t.Fatal(err)
		}
		e, got := effects.Of(tool, prose.Parse(tool.Description)), ""
		for _, f := range e.Contradictions(scorer.Hints{ReadOnly: new(true)}) {
			got = f.Message
		}
		if got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.name, c.schema, got, c.want)
		}
	}
}

func TestNameVerb(t *testing.T) {
	for name, want := range map[string]string{
		"jira_create_issue": "create", "post_list": "list", "post_message": "post", "commentDelete": "delete", "weather": "",
	} {
		if got, _ := effects.NameVerb(prose.SplitName(name)); got != want {
			t.Errorf("NameVerb(%s) = %q, want %q", name, got, want)
		}
	}
}
