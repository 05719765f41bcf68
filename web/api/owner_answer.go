package api

import (
	"context"
	"net/http"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/scorer"
)

func (a *api) registerAnswers() {
	register(a, ownerOperation("listAnswers", http.MethodGet, "/answers", "List the owner's answers to flags",
		"Only answers to flags that the current scorecard has are listed."), a.listAnswers)
	register(a, withToken(ownerOperation("answerFlag", http.MethodPost, "/answers", "Answer a flag",
		"The answer is public, and changes no score. It replaces an earlier one, and an empty one takes that back.")), a.answerFlag)
}

type answerList struct {
	Answers []catalog.Answer `json:"answers"`
}

func (a *api) listAnswers(ctx context.Context, in *ServerPath) (*reply[answerList], error) {
	server, err := a.Server(ctx, in.server())
	if err != nil {
		return nil, err
	}
	card, err := a.Lookup.Current(ctx, server)
	if err != nil {
		return nil, err
	}
	answers, err := a.Catalog.Answers(ctx, server.Listing.ID, card)
	return &reply[answerList]{answerList{answers}}, err
}

type newAnswer struct {
	Tool   string      `json:"tool" doc:"The tool's address, which is its name unless that is odd or repeated."`
	Flag   scorer.Flag `json:"flag" example:"Annotation Contradiction"`
	Answer string      `json:"answer"`
}

type answerFlagInput struct {
	OwnerPath
	Body newAnswer
}

func (a *api) answerFlag(ctx context.Context, in *answerFlagInput) (*struct{}, error) {
	return nil, a.Catalog.AnswerFlag(ctx, in.server(), in.token(), in.Body.Tool, in.Body.Flag, in.Body.Answer)
}
