package pages

import (
	"errors"
	"net/http"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/catalog/proof"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/web/service"
	"github.com/toolscore/toolscore/web/ui"
)

func claimPath(name string) string { return link.Server(name) + "/claim" }

// claimStart is the page for someone who has shown no token yet.
type claimStart struct {
	Name string
	// Unclaimable says why there is nothing to prove, if so.
	Unclaimable            string
	TokenError, ClaimError string
}

func (s *site) showClaimStart(w http.ResponseWriter, r *http.Request) error {
	return s.renderClaimStart(w, r, http.StatusOK, claimStart{})
}

func (s *site) renderClaimStart(w http.ResponseWriter, r *http.Request, code int, view claimStart) error {
	view.Name, _ = service.Target(r)
	_, err := s.Catalog.Challenge(r.Context(), view.Name, "")
	if errors.Is(err, catalog.ErrConflict) {
		view.Unclaimable = err.Error()
	} else if err != nil {
		return err
	}
	return s.render(w, r, code, ui.Page{Title: "Own " + view.Name, Private: true}, claimStartPage(view))
}

// claimView is a claim that is under way.
type claimView struct {
	*catalog.Challenge
	Name string
	// Misses and Problem tell of a check that failed.
	Misses  []proof.Miss
	Problem string
}

// continueClaim starts a claim, shows one again, or checks it.
func (s *site) continueClaim(w http.ResponseWriter, r *http.Request) error {
	if err := readForm(w, r); err != nil {
		return err
	}
	name, _ := service.Target(r)
	challenge, err := s.Catalog.Challenge(r.Context(), name, proof.Claim(r.PostForm.Get("claim")))
	if errors.Is(err, proof.ErrBadClaim) {
		return s.renderClaimStart(w, r, http.StatusUnprocessableEntity, claimStart{ClaimError: err.Error()})
	}
	if err != nil {
		return err
	}
	view, code := claimView{Challenge: challenge, Name: name}, http.StatusOK
	if r.PostForm.Has("verify") {
		var token catalog.Token
		if err = s.Limits.Submit(r.Context()); err == nil {
			token, _, err = s.Catalog.Prove(r.Context(), name, challenge.Claim)
		}
		if err == nil {
			return s.showOwner(w, r, http.StatusOK, &ownerView{Token: token, NewToken: true, Done: "You own this listing now. The proof can be taken down."})
		}
		// Whatever went wrong, the page keeps the claim for another try.
		if notFound, ok := errors.AsType[*proof.NotFoundError](err); ok {
			view.Misses, code = notFound.Misses, http.StatusUnprocessableEntity
		} else {
			explained := s.Explain(r.Context(), err)
			explained.SetHeaders(w.Header())
			view.Problem, code = explained.Detail, explained.Status
		}
	}
	return s.render(w, r, code, ui.Page{Title: "Claim " + name, Private: true}, claimPage(view))
}
