package catalog_test

import (
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/catalog"
)

func TestSubmissions(t *testing.T) {
	t.Parallel()
	const listed, unlisted = "http://127.0.0.1:1/listed", "http://127.0.0.1:1/new"
	f := idle(t, catalog.Settings{})
	f.register(listed)
	owner := f.publish("uploads/old", "", "Lists notes.").Token
	submitter, err := f.IssueSubmitter(t.Context(), "team")
	f.ok(err)

	f.Submissions = catalog.Closed
	f.refused(catalog.ErrForbidden, f.registerErr(unlisted, submitter))
	f.refused(catalog.ErrForbidden, f.publishErr("uploads/new", "", "Lists notes."))
	f.register(listed)
	f.publish("uploads/old", owner, "Lists notes, newest first.")

	f.Submissions = catalog.WithToken
	for _, wrong := range []catalog.Token{"", owner} {
		f.refused(catalog.ErrBadToken, f.registerErr(unlisted, wrong))
		f.refused(catalog.ErrBadToken, f.publishErr("uploads/new", wrong, "Lists notes."))
	}
	f.wantRows("sources", 2)
	f.ok(f.registerErr(unlisted, submitter))
	f.publish("uploads/new", submitter, "Lists notes.")
	f.refused(catalog.ErrBadToken, f.publishErr("uploads/new", submitter, "Other."))
	f.ok(f.RevokeSubmitter(t.Context(), "team"))
	f.refused(catalog.ErrBadToken, f.registerErr(unlisted+"er", submitter))
}

func TestQuotasForNewServers(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{Limits: catalog.Limits{NewPerDay: 4, PerHost: 2}})
	f.register("http://127.0.0.10:1/a")
	f.register("http://127.0.0.1:1/a")
	f.register("http://127.0.0.1:2/b")
	f.refused(catalog.ErrQuota, f.registerErr("http://127.0.0.1:3/c", ""))
	f.publish("uploads/a", "", "Lists notes.")
	f.refused(catalog.ErrQuota, f.publishErr("uploads/b", "", "Lists notes."))
	f.refused(catalog.ErrQuota, f.registerErr("http://127.0.0.2:1/a", ""))

	submitter, err := f.IssueSubmitter(t.Context(), "team")
	f.ok(err)
	f.ok(f.registerErr("http://127.0.0.1:3/c", submitter))
	f.exec("update listings set created_at = now() - interval '25 hours'")
	f.register("http://127.0.0.2:1/a")
}

func TestQuotasForUploads(t *testing.T) {
	t.Parallel()
	f := idle(t, catalog.Settings{Limits: catalog.Limits{UploadsPerDay: 2, ServerMiB: 1, TotalMiB: 2}})
	large := strings.Repeat(" ", 800<<10)
	token := f.publish("uploads/a", "", large).Token
	f.refused(catalog.ErrQuota, f.publishErr("uploads/a", token, large+" "))
	f.publish("uploads/a", token, "Two.")
	f.refused(catalog.ErrQuota, f.publishErr("uploads/a", token, "Three."))
	f.publish("uploads/a", token, "Two.")
	f.wantHistory("uploads/a", 2)

	f.publish("uploads/b", "", large)
	f.refused(catalog.ErrQuota, f.publishErr("uploads/c", "", large))
	f.wantRows("listings", 2)
}
