package catalog_test

import (
	"context"
	"net/netip"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/catalog/proof"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/netguard"
	"github.com/toolscore/toolscore/scorer"
)

func (f fixture) owns(name string, token catalog.Token) bool {
	_, err := f.Owned(f.t.Context(), name, token)
	return err == nil
}

func TestClaimByFile(t *testing.T) {
	t.Parallel()
	f, server := idle(t, catalog.Settings{}), newSite(t)
	name := f.register(server.url)
	first := f.claim(name, server)
	if !f.owns(name, first) || !f.server(name).Listing.Verified {
		t.Fatal("the claim gave no ownership")
	}
	f.wantRows("owners where position('"+string(first)+"'::bytea in token_digest) > 0", 0)

	// The published line is of no use to someone who reads it.
	stranger, err := f.Challenge(t.Context(), name, "")
	f.ok(err)
	_, _, err = f.Prove(t.Context(), name, stranger.Claim)
	f.refused(catalog.ErrNoProof, err)
	_, _, err = f.Prove(t.Context(), name, proof.Claim(server.file.Load().(string)))
	f.refused(catalog.ErrInvalid, err)

	second, err := f.ReplaceToken(t.Context(), name, first)
	f.ok(err)
	if f.owns(name, first) || !f.owns(name, second) {
		t.Error("replacing the token did not replace it")
	}
	if third := f.claim(name, server); f.owns(name, second) || !f.owns(name, third) {
		t.Error("a new proof did not end the earlier token")
	}
}

type records map[string][]string

func (r records) LookupTXT(_ context.Context, name string) ([]string, error) { return r[name], nil }

func TestClaimByDNS(t *testing.T) {
	t.Parallel()
	txt := records{}
	f := idle(t, catalog.Settings{Resolver: txt})
	name := f.register(strings.Replace(newSite(t).url, "127.0.0.1", "notes.localhost", 1))
	challenge, err := f.Challenge(t.Context(), name, "")
	f.ok(err)
	txt["_toolscore.notes.localhost."] = []string{challenge.Line}
	if token, method, err := f.Prove(t.Context(), name, challenge.Claim); method != proof.DNS || !f.owns(name, token) {
		t.Errorf("got %q, %v", method, err)
	}
}

func TestClaimByRepositoryLapsesWithIt(t *testing.T) {
	t.Parallel()
	f, forge := idle(t, catalog.Settings{}), newSite(t)
	f.sync(entry{Name: notes, Repository: forge.url + "/acme/notes"})
	token := f.claim(notes, forge)
	f.refused(catalog.ErrInvalid, f.Change(t.Context(), notes, token, catalog.Changes{RepositoryURL: new(forge.url + "/other/notes")}))
	f.ok(f.Change(t.Context(), notes, token, catalog.Changes{Title: new("Mine")}))

	f.sync(entry{Name: notes, Repository: forge.url + "/acme/notes", Description: "New"})
	if !f.owns(notes, token) {
		t.Fatal("a change of text ended the ownership")
	}
	f.sync(entry{Name: notes, Repository: forge.url + "/other/notes"})
	if listing := f.server(notes).Listing; f.owns(notes, token) || listing.Verified || listing.Title != "" {
		t.Errorf("the ownership outlived its proof: %+v", listing)
	}
}

func TestClaimsGoThroughTheGuard(t *testing.T) {
	t.Parallel()
	f, server := idle(t, catalog.Settings{}), newSite(t)
	f.sync(entry{Name: "a/endpoint", Endpoint: server.url}, entry{Name: "a/repository", Repository: server.url + "/acme/notes"})
	config := f.Config
	config.Policy = netguard.Policy{AllowCIDRs: []netip.Prefix{netip.MustParsePrefix("127.0.0.2/32")}}
	strict, err := catalog.New(config)
	f.ok(err)
	for _, name := range []string{"a/endpoint", "a/repository"} {
		challenge, err := f.Challenge(t.Context(), name, "")
		f.ok(err)
		server.file.Store(challenge.Line)
		if _, _, err := strict.Prove(t.Context(), name, challenge.Claim); err == nil || !strings.Contains(err.Error(), "not a public address") {
			t.Errorf("%s: got %v", name, err)
		}
		_, _, err = f.Prove(t.Context(), name, challenge.Claim)
		f.ok(err)
	}
}

func TestAnUploadCannotBeClaimed(t *testing.T) {
	t.Parallel()
	f, forge := idle(t, catalog.Settings{}), newSite(t)
	token := f.publish("uploads/notes", "", "Lists notes.").Token
	f.ok(f.Change(t.Context(), "uploads/notes", token, catalog.Changes{RepositoryURL: new(forge.url + "/acme/notes")}))
	_, err := f.Challenge(t.Context(), "uploads/notes", "")
	f.refused(catalog.ErrConflict, err)
}

func TestChange(t *testing.T) {
	t.Parallel()
	const url = "http://127.0.0.1:1/mcp"
	f := idle(t, catalog.Settings{})
	name := f.register(url)
	token, other := f.issue(name), f.issue(f.register(url+"/other"))
	before := f.server(name).Listing

	for _, wrong := range []catalog.Token{"", "wrong", other} {
		f.refused(catalog.ErrBadToken, f.Change(t.Context(), name, wrong, catalog.Changes{Title: new("x"), Listed: new(false)}))
	}
	for _, bad := range []catalog.Changes{
		{Title: new("Fine"), WebsiteURL: new("javascript:alert(1)")},
		{Title: new(strings.Repeat("x", catalog.MaxTitle+1)), Listed: new(false)},
	} {
		f.refused(catalog.ErrInvalid, f.Change(t.Context(), name, token, bad))
	}
	f.refused(catalog.ErrNotFound, f.Change(t.Context(), "url/\x00", token, catalog.Changes{}))
	if after := f.server(name).Listing; after != before {
		t.Fatalf("a refused change left %+v", after)
	}

	f.ok(f.Change(t.Context(), name, token, catalog.Changes{Listed: new(false)}))
	f.refused(catalog.ErrGone, f.registerErr(url, ""))
	f.hide(name, true)
	f.refused(catalog.ErrGone, f.Change(t.Context(), name, token, catalog.Changes{Listed: new(true)}))
	f.hide(name, false)
	f.wantState(name, db.StateDelisted)
	f.ok(f.Change(t.Context(), name, token, catalog.Changes{Listed: new(true)}))
	f.wantEvents(name, event.Delisted, event.Restored)
}

func TestAnswers(t *testing.T) {
	t.Parallel()
	const name, flag = "uploads/notes", scorer.FlagNoDescription
	f := idle(t, catalog.Settings{})
	token := f.publish(name, "", "", "Lists the notes of a notebook, newest first.").Token
	answers := func() []catalog.Answer {
		owned, err := f.Owned(t.Context(), name, token)
		f.ok(err)
		card, err := f.Card(t.Context(), owned)
		f.ok(err)
		answers, err := f.Answers(t.Context(), owned.ID, card)
		f.ok(err)
		return answers
	}
	f.refused(catalog.ErrBadToken, f.AnswerFlag(t.Context(), name, "wrong", "tool_0", flag, "No."))
	f.refused(catalog.ErrNotFound, f.AnswerFlag(t.Context(), name, token, "tool_1", flag, "No."))
	f.refused(catalog.ErrInvalid, f.AnswerFlag(t.Context(), name, token, "tool_0", flag, strings.Repeat("x", catalog.MaxAnswer+1)))
	f.ok(f.AnswerFlag(t.Context(), name, token, "tool_0", flag, "First thought."))
	f.ok(f.AnswerFlag(t.Context(), name, token, "tool_0", flag, " It is internal.\x00"))
	if got := answers(); len(got) != 1 || got[0].Text != `It is internal.\x00` || got[0].Outdated {
		t.Fatalf("got %+v", got)
	}
	f.publish(name, token, " ")
	if got := answers(); len(got) != 1 || !got[0].Outdated {
		t.Fatalf("after the definition changed: %+v", got)
	}
	f.ok(f.AnswerFlag(t.Context(), name, token, "tool_0", flag, ""))
	if got := answers(); len(got) != 0 {
		t.Fatalf("after taking it back: %+v", got)
	}
}
