package api

import (
	"context"
	"net/http"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/service"
)

func (a *api) registerUploads() {
	op := withToken(ownerOperation("publishCapture", http.MethodPost, "/captures", "Publish a tool list",
		"For a server that the registry cannot read by itself. A new name under uploads/ needs no token, and its reply has one. "+
			"The status is 200 if the server already had these tools."))
	op.RequestBody, op.DefaultStatus = toolListBody(), http.StatusCreated
	op.Security = append(op.Security, map[string][]string{})
	register(a, op, a.publishCapture)
}

type uploadResult struct {
	Name        string              `json:"name"`
	Outcome     string              `json:"outcome" doc:"published, unchanged, or queued for the judge."`
	Verified    bool                `json:"verified" doc:"False for an upload that stays out of the rankings."`
	PageURL     string              `json:"pageUrl"`
	BadgeURL    string              `json:"badgeUrl"`
	ServerScore *scorer.ServerScore `json:"serverScore" doc:"Null while the list waits for the judge, or if it has no tools."`
	Token       catalog.Token       `json:"token,omitempty" doc:"The owner's token of a new name. It is shown only this once."`
}

type uploadReply struct {
	Status       int
	CacheControl string `header:"Cache-Control" hidden:"true"`
	Body         uploadResult
}

func (a *api) publishCapture(ctx context.Context, in *OwnerPath) (*uploadReply, error) {
	name := in.server()
	upload, err := a.Catalog.Publish(ctx, name, in.token(), func() (*input.Document, error) {
		if in.token() == "" {
			if err := a.Limits.Submit(ctx); err != nil {
				return nil, err
			}
		}
		data, err := service.ReadBody(ctx)
		if err != nil {
			return nil, err
		}
		return a.ParseList(ctx, data)
	})
	if err != nil {
		return nil, err
	}
	out := &uploadReply{Status: http.StatusCreated, CacheControl: "no-store", Body: uploadResult{
		Name: name, Outcome: "published", Verified: upload.Verified, Token: upload.Token,
		PageURL: a.BaseURL + link.Server(name), BadgeURL: a.BaseURL + link.Badge(name),
	}}
	switch upload.Outcome {
	case record.Unchanged:
		out.Status, out.Body.Outcome = http.StatusOK, "unchanged"
	case record.Queued:
		out.Body.Outcome = "queued"
	}
	// A failure to read the score must not cost the caller their token.
	if server, err := a.Server(ctx, name); err == nil && !server.Scoring() {
		if card, _ := a.Lookup.Current(ctx, server); card != nil {
			out.Body.ServerScore = card.ServerScore
		}
	}
	return out, nil
}
