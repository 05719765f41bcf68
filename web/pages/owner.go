package pages

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

// mountOwner adds the pages with which an owner claims and manages a listing.
// There is no session: each form carries the token, so that it is never in an
// address or a cookie.
func (s *site) mountOwner(router chi.Router) {
	router.Get(service.ServerRoute+"/owner", s.handle(s.showClaimStart))
	router.Post(service.ServerRoute+"/owner", s.handle(s.actAsOwner))
	router.Get(service.ServerRoute+"/claim", s.handle(s.showClaimStart))
	router.Post(service.ServerRoute+"/claim", s.handle(s.continueClaim))
}

func ownerPath(name string) string { return link.Server(name) + "/owner" }

// ownerView is the owner's page.
type ownerView struct {
	*catalog.Owned
	BaseURL string
	Token   catalog.Token
	// NewToken is true when the token is shown, which happens once.
	NewToken bool
	// Done and Problem tell how the last action went.
	Done, Problem string
	// Typed is a form that was refused.
	Typed url.Values
	Flags []ownerFlag
}

// ownerFlag is a flag that can be answered.
type ownerFlag struct {
	Tool   string
	Flag   scorer.Flag
	Answer catalog.Answer
}

// maxOwnerFlags bounds the forms on one page.
const maxOwnerFlags = 200

func (v *ownerView) field(name, label, stored, hint string) ui.Field {
	if v.Typed.Get("action") == "save" && v.Typed.Has(name) {
		stored = v.Typed.Get(name)
	}
	return ui.Field{Name: name, Label: label, Value: stored, Hint: hint}
}

func (v *ownerView) answerText(f ownerFlag) string {
	if v.Typed.Get("tool") == f.Tool && v.Typed.Get("flag") == string(f.Flag) {
		return v.Typed.Get("answer")
	}
	return f.Answer.Text
}

func (s *site) actAsOwner(w http.ResponseWriter, r *http.Request) error {
	if err := readForm(w, r); err != nil {
		return err
	}
	name, _ := service.Target(r)
	view := &ownerView{Token: catalog.Token(r.PostForm.Get("token"))}
	err := s.applyOwnerForm(r.Context(), name, view, r.PostForm)
	if err == nil {
		return s.showOwner(w, r, http.StatusOK, view)
	}
	if _, refused := catalog.HTTPStatus(err); !refused {
		return err
	}
	view.Done, view.Problem, view.Typed = "", err.Error(), r.PostForm
	return s.showOwner(w, r, http.StatusUnprocessableEntity, view)
}

func (s *site) applyOwnerForm(ctx context.Context, name string, view *ownerView, form url.Values) error {
	given := func(field string) *string {
		if !form.Has(field) {
			return nil
		}
		return new(form.Get(field))
	}
	var changes catalog.Changes
	switch form.Get("action") {
	case "save":
		view.Done = "The listing is saved."
		changes = catalog.Changes{Title: given("title"), Description: given("description"), WebsiteURL: given("website"), RepositoryURL: given("repository")}
	case "delist":
		view.Done, changes.Listed = "The server is delisted.", new(false)
	case "relist":
		view.Done, changes.Listed = "The server is listed again.", new(true)
	case "crawl":
		view.Done, changes.Crawl = "The endpoint is checked again from now on.", true
	case "answer":
		view.Done = "Your answer is saved."
		return s.Catalog.AnswerFlag(ctx, name, view.Token, form.Get("tool"), scorer.Flag(form.Get("flag")), form.Get("answer"))
	case "token":
		next, err := s.Catalog.ReplaceToken(ctx, name, view.Token)
		view.Token, view.NewToken = cmp.Or(next, view.Token), err == nil
		return err
	default:
		return nil
	}
	return s.Catalog.Change(ctx, name, view.Token, changes)
}

func (s *site) showOwner(w http.ResponseWriter, r *http.Request, code int, view *ownerView) (err error) {
	name, _ := service.Target(r)
	view.BaseURL = s.BaseURL
	view.Owned, err = s.Catalog.Owned(r.Context(), name, view.Token)
	if status, _ := catalog.HTTPStatus(err); status == http.StatusUnauthorized {
		return s.renderClaimStart(w, r, http.StatusForbidden, claimStart{TokenError: err.Error()})
	}
	if err != nil {
		return err
	}
	if view.Flags, err = s.ownerFlags(r.Context(), view.Owned); err != nil {
		return err
	}
	return s.render(w, r, code, ui.Page{Title: "Manage " + name, Private: true}, ownerPage(view))
}

func (s *site) ownerFlags(ctx context.Context, owned *catalog.Owned) ([]ownerFlag, error) {
	card, err := s.Catalog.Card(ctx, owned)
	if card == nil {
		return nil, err
	}
	answers, err := s.Catalog.Answers(ctx, owned.ID, card)
	answered := map[[2]string]catalog.Answer{}
	for _, answer := range answers {
		answered[[2]string{answer.Tool, string(answer.Flag)}] = answer
	}
	var flags []ownerFlag
	for _, tool := range card.Tools {
		for _, flag := range tool.Flags() {
			flags = append(flags, ownerFlag{tool.Address, flag, answered[[2]string{tool.Address, string(flag)}]})
		}
	}
	return flags[:min(len(flags), maxOwnerFlags)], err
}
