package catalog

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog/proof"
)

// Challenge tells a claimant what to publish, and where. One place is enough.
type Challenge struct {
	Claim  proof.Claim
	Line   string
	Places []proof.Place
}

// Challenge starts a claim to the named server or, given a claim, describes
// that one again. It stores nothing.
func (c *Catalog) Challenge(ctx context.Context, name string, claim proof.Claim) (*Challenge, error) {
	listing, err := findListing(ctx, c.DB.Queries, name)
	if err != nil {
		return nil, err
	}
	source, err := c.DB.GetSource(ctx, listing.SourceID)
	if err != nil {
		return nil, err
	}
	places, err := placesOfProof(ctx, c.DB.Queries, listing, source)
	if err != nil {
		return nil, err
	}
	if claim = proof.Claim(strings.TrimSpace(string(claim))); claim == "" {
		claim = proof.NewClaim(time.Now())
	}
	if err := claim.Check(time.Now()); err != nil {
		return nil, refuse(ErrInvalid, "%w", err)
	}
	return &Challenge{Claim: claim, Line: claim.Challenge(listing.Name), Places: places}, nil
}

func placesOfProof(ctx context.Context, q *db.Queries, listing db.Listing, source db.Source) ([]proof.Place, error) {
	if err := withinOwnersReach(listing); err != nil {
		return nil, err
	}
	endpoint, _, err := endpointOf(ctx, q, listing, source)
	if err != nil {
		return nil, err
	}
	if places := placesFor(listing, endpoint); len(places) > 0 {
		return places, nil
	}
	return nil, refuse(ErrConflict, "%s has no endpoint or synced repository to prove control of; the operator of this registry can issue its token", listing.Name)
}

// placesFor trusts a repository only if a registry named it: an uploader can name any.
func placesFor(listing db.Listing, endpoint string) []proof.Place {
	switch {
	case listing.Origin == db.OriginSelf:
		return nil
	case endpoint != "":
		return proof.ForEndpoint(endpoint)
	case listing.Origin == db.OriginSync:
		return proof.ForRepository(listing.RepositoryURL)
	default:
		return nil
	}
}

// Prove looks for a claim's line. If it is there, the claimant becomes the
// owner, and any earlier token stops working. If not, the error wraps a
// [*proof.NotFoundError].
func (c *Catalog) Prove(ctx context.Context, name string, claim proof.Claim) (token Token, method proof.Method, err error) {
	if strings.TrimSpace(string(claim)) == "" {
		return "", "", refuse(ErrInvalid, "%w", proof.ErrBadClaim)
	}
	challenge, err := c.Challenge(ctx, name, claim)
	if err != nil {
		return "", "", err
	}
	found, err := c.proofs.Find(ctx, challenge.Places, challenge.Line)
	if err != nil {
		return "", "", refuse(ErrNoProof, "%w", err)
	}
	err = c.edit(ctx, name, func(e *edit) error {
		places, err := placesOfProof(ctx, e.tx.Queries, e.Listing, e.source)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(places, func(p proof.Place) bool { return p.Location == found.Location }) {
			return refuse(ErrConflict, "%s moved while its proof was being checked", e.Name)
		}
		token, err = e.setOwner(ctx, found.Method)
		return err
	})
	return token, found.Method, err
}
