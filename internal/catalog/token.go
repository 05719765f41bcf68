package catalog

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"strings"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog/proof"
)

// Token is the secret of an owner or a submitter. Only its digest is stored.
type Token string

// The ways to own a listing without a proof.
const (
	ByOperator proof.Method = "operator"
	ByUpload   proof.Method = "upload"
)

// newToken has a prefix, so that secret scanners can know it.
func newToken() Token { return Token("tscore_" + rand.Text()) }

func (t Token) digest() []byte {
	digest := sha256.Sum256([]byte(strings.TrimSpace(string(t))))
	return digest[:]
}

// authorize returns the owner of listing, if token is theirs.
func authorize(ctx context.Context, q *db.Queries, listing db.Listing, token Token) (db.Owner, error) {
	if token == "" {
		return db.Owner{}, refuse(ErrBadToken, "%s is taken, and only its owner's token can change it", listing.Name)
	}
	owner, err := q.GetOwner(ctx, listing.ID)
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return db.Owner{}, err
	}
	if subtle.ConstantTimeCompare(owner.TokenDigest, token.digest()) != 1 {
		return db.Owner{}, refuse(ErrBadToken, "this is not the token of %s, or it has been replaced", listing.Name)
	}
	return owner, withinOwnersReach(listing)
}

// withinOwnersReach refuses a listing that someone other than its owner withdrew.
func withinOwnersReach(listing db.Listing) error {
	switch {
	case listing.State.Public() || listing.State == db.StateDelisted:
		return nil
	case listing.State == db.StateDeleted:
		return refuse(ErrGone, "%s has been deleted", listing.Name)
	default:
		return refuse(ErrGone, "%s was withdrawn by this registry's operator", listing.Name)
	}
}

// setOwner gives the listing a new owner, whose token it returns.
func (e *edit) setOwner(ctx context.Context, method proof.Method) (Token, error) {
	token := newToken()
	e.Verified = method != ByUpload
	return token, e.tx.SaveOwner(ctx, db.SaveOwnerParams{ListingID: e.ID, TokenDigest: token.digest(), Method: string(method)})
}

// dropOwner also drops their answers, which nobody stands behind any more.
func (e *edit) dropOwner(ctx context.Context) error {
	e.Verified = false
	return errors.Join(e.tx.DeleteOwner(ctx, e.ID), e.tx.DeleteFlagAnswers(ctx, e.ID))
}
