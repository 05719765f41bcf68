package api

import (
	"context"
	"net/http"
	"time"

	"github.com/toolscore/toolscore/internal/catalog/proof"
)

func (a *api) registerClaims() {
	register(a, ownerOperation("startClaim", http.MethodPost, "/claim", "Start a claim",
		"Publish the line in one of the places, then send the claim to /claim/verify. Nothing is stored until then."), a.startClaim)
	register(a, ownerOperation("verifyClaim", http.MethodPost, "/claim/verify", "Finish a claim",
		"Looks for the claim's line, and returns the owner's token. Any earlier token stops working."), a.verifyClaim)
}

type claimChallenge struct {
	Claim     proof.Claim  `json:"claim" doc:"A secret. Whoever has it can finish the claim."`
	Line      string       `json:"line" doc:"What to publish. It is no secret."`
	ExpiresAt time.Time    `json:"expiresAt"`
	Places    []claimPlace `json:"places"`
}

type claimPlace struct {
	Method   proof.Method `json:"method" doc:"well_known, dns or repository."`
	Location string       `json:"location" doc:"The address of the file, the name of the TXT record, or the repository that needs .well-known/toolscore.txt on its default branch."`
}

func (a *api) startClaim(ctx context.Context, in *ServerPath) (*privateReply[claimChallenge], error) {
	challenge, err := a.Catalog.Challenge(ctx, in.server(), "")
	if err != nil {
		return nil, err
	}
	body := claimChallenge{Claim: challenge.Claim, Line: challenge.Line, ExpiresAt: challenge.Claim.Expires()}
	for _, place := range challenge.Places {
		body.Places = append(body.Places, claimPlace{place.Method, place.Location})
	}
	return privately(body), nil
}

type claimToVerify struct {
	Claim proof.Claim `json:"claim"`
}

type verifyClaimInput struct {
	ServerPath
	Body claimToVerify
}

func (a *api) verifyClaim(ctx context.Context, in *verifyClaimInput) (*privateReply[ownerToken], error) {
	if err := a.Limits.Submit(ctx); err != nil {
		return nil, err
	}
	token, _, err := a.Catalog.Prove(ctx, in.server(), in.Body.Claim)
	return privately(ownerToken{token}), err
}
