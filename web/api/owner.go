package api

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/catalog/proof"
	"github.com/toolscore/toolscore/web/service"
)

func ownerOperation(id, method, path, summary, description string) huma.Operation {
	return huma.Operation{
		OperationID: id, Method: method, Path: service.ServerRoute + path, Tags: []string{"Owners"},
		Summary: summary, Description: description,
	}
}

func withToken(op huma.Operation) huma.Operation {
	op.Security = bearer()
	return op
}

// registerOwner adds the routes by which owners claim and update their listings.
func (a *api) registerOwner() {
	a.registerClaims()
	a.registerUploads()
	a.registerAnswers()
	register(a, withToken(ownerOperation("getOwnedServer", http.MethodGet, "/owner", "Get a listing as its owner",
		"This works for a delisted server too.")), a.getOwned)
	register(a, withToken(ownerOperation("changeOwnedServer", http.MethodPatch, "/owner", "Edit, delist or relist",
		"Fields that are left out stay as they are. Empty text gives a synced server its registry's text back.")), a.changeOwned)
	register(a, withToken(ownerOperation("replaceToken", http.MethodPost, "/token", "Replace the token",
		"The token that was sent stops working.")), a.replaceToken)
}

// OwnerPath is the input of a route that takes an owner's token. It is exported
// so that huma can fill it in where it is embedded.
type OwnerPath struct {
	ServerPath
	Authorization string `header:"Authorization" hidden:"true"`
}

func (p OwnerPath) token() catalog.Token {
	if scheme, token, _ := strings.Cut(p.Authorization, " "); strings.EqualFold(scheme, "Bearer") {
		return catalog.Token(strings.TrimSpace(token))
	}
	return catalog.Token(p.Authorization)
}

// privateReply is an answer that no cache may keep.
type privateReply[T any] struct {
	CacheControl string `header:"Cache-Control" hidden:"true"`
	Body         T
}

func privately[T any](body T) *privateReply[T] { return &privateReply[T]{"no-store", body} }

type ownedServer struct {
	Name          string          `json:"name"`
	State         db.ListingState `json:"state" enum:"active,deprecated,delisted"`
	Title         string          `json:"title"`
	Description   string          `json:"description"`
	WebsiteURL    string          `json:"websiteUrl"`
	RepositoryURL string          `json:"repositoryUrl"`
	Verified      bool            `json:"verified"`
	Method        proof.Method    `json:"method" doc:"How you came to own it: well_known, dns, repository, operator or upload."`
	Since         time.Time       `json:"since"`
	URL           string          `json:"url,omitempty" doc:"The server's endpoint."`
	Crawled       bool            `json:"crawled" doc:"Whether its tools are read from that endpoint."`
	CanPublish    bool            `json:"canPublish" doc:"Whether an upload would be taken now."`
}

func (a *api) getOwned(ctx context.Context, in *OwnerPath) (*privateReply[ownedServer], error) {
	o, err := a.Catalog.Owned(ctx, in.server(), in.token())
	if err != nil {
		return nil, err
	}
	return privately(ownedServer{
		Name: o.Name, State: o.State, Title: o.Title, Description: o.Description, WebsiteURL: o.WebsiteURL, RepositoryURL: o.RepositoryURL,
		Verified: o.Verified, Method: o.Method, Since: o.Since.UTC(), URL: o.Endpoint, Crawled: o.Source.URL != nil, CanPublish: o.CanPublish(),
	}), nil
}

type listingChanges struct {
	Title         *string `json:"title,omitempty"`
	Description   *string `json:"description,omitempty"`
	WebsiteURL    *string `json:"websiteUrl,omitempty"`
	RepositoryURL *string `json:"repositoryUrl,omitempty"`
	Listed        *bool   `json:"listed,omitempty" doc:"False delists the server, and true lists it again."`
	Crawl         bool    `json:"crawl,omitempty" doc:"True goes back from uploads to reading the endpoint."`
}

type changeOwnedInput struct {
	OwnerPath
	Body listingChanges
}

func (a *api) changeOwned(ctx context.Context, in *changeOwnedInput) (*privateReply[ownedServer], error) {
	if err := a.Catalog.Change(ctx, in.server(), in.token(), catalog.Changes(in.Body)); err != nil {
		return nil, err
	}
	return a.getOwned(ctx, &in.OwnerPath)
}

type ownerToken struct {
	Token catalog.Token `json:"token" doc:"It is shown only this once."`
}

func (a *api) replaceToken(ctx context.Context, in *OwnerPath) (*privateReply[ownerToken], error) {
	token, err := a.Catalog.ReplaceToken(ctx, in.server(), in.token())
	return privately(ownerToken{token}), err
}
