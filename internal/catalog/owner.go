package catalog

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog/proof"
	"github.com/toolscore/toolscore/internal/endpoint"
	"github.com/toolscore/toolscore/internal/plain"
)

// The longest text of a listing, in characters.
const (
	MaxTitle       = 100
	MaxDescription = 500
)

// Owned is a listing as its owner sees it, which includes a delisted one.
type Owned struct {
	db.Listing
	Source db.Source
	Method proof.Method
	Since  time.Time
	// Endpoint is the server's URL, if any. Parked means that uploads stand in for it.
	Endpoint string
	Parked   bool
}

// CanPublish reports whether an upload would be taken now.
func (o *Owned) CanPublish() bool { return checkUploadable(o.Listing, o.Source) == nil }

// Owned returns the named listing, if token is its owner's.
func (c *Catalog) Owned(ctx context.Context, name string, token Token) (*Owned, error) {
	listing, err := findListing(ctx, c.DB.Queries, name)
	if err != nil {
		return nil, err
	}
	owner, err := authorize(ctx, c.DB.Queries, listing, token)
	if err != nil {
		return nil, err
	}
	owned := &Owned{Listing: listing, Method: proof.Method(owner.Method), Since: owner.Since}
	if owned.Source, err = c.DB.GetSource(ctx, listing.SourceID); err != nil {
		return nil, err
	}
	owned.Endpoint, owned.Parked, err = endpointOf(ctx, c.DB.Queries, listing, owned.Source)
	return owned, err
}

// asOwner is [Catalog.edit] for the holder of the listing's token.
func (c *Catalog) asOwner(ctx context.Context, name string, token Token, change func(*edit) error) error {
	return c.edit(ctx, name, func(e *edit) error {
		if _, err := authorize(ctx, e.tx.Queries, e.Listing, token); err != nil {
			return err
		}
		return change(e)
	})
}

// Changes is what an owner may change. Nil leaves a thing as it is, and empty
// text gives a synced listing its registry's text back.
type Changes struct {
	Title, Description, WebsiteURL, RepositoryURL *string
	// Listed is false to delist, and true to list again.
	Listed *bool
	// Crawl is true to check the endpoint again, in place of uploads.
	Crawl bool
}

// Change applies all of changes, or none.
func (c *Catalog) Change(ctx context.Context, name string, token Token, changes Changes) error {
	return c.asOwner(ctx, name, token, func(e *edit) error {
		if err := e.setText(ctx, changes); err != nil {
			return err
		}
		if changes.Listed != nil {
			if err := e.withdraw(ctx, db.StateDelisted, !*changes.Listed); err != nil {
				return err
			}
		}
		if changes.Crawl {
			return e.unpark(ctx)
		}
		return nil
	})
}

func (e *edit) setText(ctx context.Context, changes Changes) error {
	err := errors.Join(
		setLine(&e.Title, changes.Title, "title", MaxTitle),
		setLine(&e.Description, changes.Description, "description", MaxDescription),
		setLink(&e.WebsiteURL, changes.WebsiteURL, "website"),
		setLink(&e.RepositoryURL, changes.RepositoryURL, "repository"),
	)
	if err != nil || e.Origin != db.OriginSync {
		return err
	}
	if e.RepositoryURL != e.before.RepositoryURL {
		return refuse(ErrInvalid, "the repository of a synced server can prove who owns it, so change it in the registry that the server came from")
	}
	synced, err := e.tx.GetSyncedEntry(ctx, e.ID)
	e.Title = cmp.Or(e.Title, synced.Title)
	e.Description = cmp.Or(e.Description, synced.Description)
	e.WebsiteURL = cmp.Or(e.WebsiteURL, synced.WebsiteURL)
	return err
}

func setLine(field, value *string, what string, limit int) error {
	if value == nil {
		return nil
	}
	if *field = plain.Line(*value); utf8.RuneCountInString(*field) > limit {
		return refuse(ErrInvalid, "the %s is longer than %d characters", what, limit)
	}
	return nil
}

func setLink(field, value *string, what string) (err error) {
	if value == nil {
		return nil
	}
	if *field, err = cleanLink(*value); err != nil {
		return refuse(ErrInvalid, "%s: %w", what, err)
	}
	return nil
}

// cleanLink returns an address that is safe to link to, or nothing.
func cleanLink(raw string) (string, error) {
	if raw = strings.TrimSpace(raw); raw == "" {
		return "", nil
	}
	normal, err := endpoint.Normalize(raw)
	if err != nil {
		return "", err
	}
	if given, err := url.Parse(raw); err == nil {
		normal.Fragment = given.Fragment
	}
	return normal.String(), nil
}

// ReplaceToken returns a new token, and ends the old one.
func (c *Catalog) ReplaceToken(ctx context.Context, name string, token Token) (Token, error) {
	next := newToken()
	err := c.asOwner(ctx, name, token, func(e *edit) error { return e.tx.ReplaceOwnerToken(ctx, e.ID, next.digest()) })
	if err != nil {
		return "", err
	}
	return next, nil
}
