package catalog

import (
	"context"
	"errors"
	"slices"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/plain"
)

func (c *Catalog) asOperator(ctx context.Context, name string, change func(*edit) error) error {
	return c.edit(ctx, name, func(e *edit) error {
		if e.State == db.StateErased {
			return refuse(ErrGone, "%s has been erased, which cannot be undone", e.Name)
		}
		return change(e)
	})
}

// IssueToken makes its receiver the owner of a listing, and ends any earlier
// token. The listing counts as verified from then on, except for an unverified
// upload, which does only if the operator vouches for it.
func (c *Catalog) IssueToken(ctx context.Context, name string, vouch bool) (token Token, err error) {
	err = c.asOperator(ctx, name, func(e *edit) (err error) {
		method := ByOperator
		if !e.Ranked() && !vouch {
			method = ByUpload
		}
		token, err = e.setOwner(ctx, method)
		return err
	})
	return token, err
}

// RevokeToken leaves a listing without an owner, and removes their answers.
func (c *Catalog) RevokeToken(ctx context.Context, name string) error {
	return c.asOperator(ctx, name, func(e *edit) error { return e.dropOwner(ctx) })
}

// IssueSubmitter returns a token that adds servers when submissions need one,
// and past the quotas for new servers. It ends an earlier token of that label.
func (c *Catalog) IssueSubmitter(ctx context.Context, label string) (Token, error) {
	if label = plain.Line(label); label == "" || len(label) > maxNameLength {
		return "", refuse(ErrInvalid, "a submitter's label has 1 to %d characters", maxNameLength)
	}
	token := newToken()
	return token, c.DB.SaveSubmitter(ctx, label, token.digest())
}

// RevokeSubmitter ends the token of that label.
func (c *Catalog) RevokeSubmitter(ctx context.Context, label string) error {
	deleted, err := c.DB.DeleteSubmitter(ctx, plain.Line(label))
	if err == nil && deleted == 0 {
		return refuse(ErrNotFound, "there is no submitter labeled %q", label)
	}
	return err
}

// Hide takes a listing out of sight or, with hidden false, undoes that. It
// returns the state that results, which others have a say in.
func (c *Catalog) Hide(ctx context.Context, name string, hidden bool) (db.ListingState, error) {
	var changed *edit
	err := c.asOperator(ctx, name, func(e *edit) error {
		changed = e
		return e.withdraw(ctx, db.StateHidden, hidden)
	})
	if err != nil {
		return "", err
	}
	return changed.State, nil
}

// Erase deletes all that is kept of a listing but its name, which stays taken,
// and a digest of its URL, which cannot be submitted again. It returns the
// other listings of the same endpoint, for whose sake its tools have been kept.
func (c *Catalog) Erase(ctx context.Context, name string) (sharers []string, err error) {
	err = c.edit(ctx, name, func(e *edit) (err error) {
		sharers, err = e.erase(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return sharers, c.deleteUnusedTools(ctx)
}

func (e *edit) erase(ctx context.Context) (sharers []string, err error) {
	if e.State == db.StateErased {
		return nil, nil
	}
	endpoint, _, err := endpointOf(ctx, e.tx.Queries, e.Listing, e.source)
	if err == nil && endpoint != "" {
		err = e.tx.BarEndpoint(ctx, endpoint)
	}
	if err != nil {
		return nil, err
	}
	sources, err := e.tx.ForgetMoves(ctx, e.ID)
	if err != nil {
		return nil, err
	}
	if e.SourceID, err = sourceFor(ctx, e.tx, ""); err != nil {
		return nil, err
	}
	e.Title, e.Description, e.WebsiteURL, e.RepositoryURL = "", "", "", ""
	err = errors.Join(e.dropOwner(ctx), e.tx.ForgetListing(ctx, e.ID), e.withdraw(ctx, db.StateErased, true), e.save(ctx))
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Concat(sources, []int64{e.source.ID}) {
		if err := deleteUnusedSource(ctx, e.tx, id); err != nil {
			return nil, err
		}
	}
	others, err := e.tx.SourceListings(ctx, e.source.ID)
	for _, other := range others {
		sharers = append(sharers, other.Name)
	}
	return sharers, err
}

// deleteUnusedSource locks first, so that it sees a listing that has only just
// come to the source.
func deleteUnusedSource(ctx context.Context, tx *db.Tx, id int64) error {
	if _, err := tx.LockSource(ctx, id); err != nil && !errors.Is(err, db.ErrNotFound) {
		return err
	}
	return errors.Join(tx.DeleteUnusedSource(ctx, id), tx.DeleteJudgementsOfDeletedSource(ctx, id))
}
