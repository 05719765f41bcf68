package catalog

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer"
)

// The limits on answers: the characters of one, and how many a listing may have.
const (
	MaxAnswer  = 1000
	maxAnswers = 500
)

// Answer is what an owner says, in public, of a flag on a tool. It changes no score.
type Answer struct {
	// Tool is the tool's address.
	Tool string      `json:"tool"`
	Flag scorer.Flag `json:"flag"`
	Text string      `json:"answer"`
	At   time.Time   `json:"at"`
	// Outdated is true when the definition has changed since it was written.
	Outdated bool `json:"outdated"`
}

// Answers returns the owner's answers to the flags that card has.
func (c *Catalog) Answers(ctx context.Context, listingID int64, card *scorecard.Card) ([]Answer, error) {
	rows, err := c.DB.FlagAnswers(ctx, listingID)
	answers := []Answer{}
	for _, row := range rows {
		if tool := flagged(card, row.Address, scorer.Flag(row.Flag)); tool != nil {
			answers = append(answers, Answer{
				Tool: row.Address, Flag: scorer.Flag(row.Flag), Text: row.Answer, At: row.At.UTC(),
				Outdated: !bytes.Equal(row.InputHash, tool.Definition.Hash[:]),
			})
		}
	}
	return answers, err
}

func flagged(card *scorecard.Card, address string, flag scorer.Flag) *scorecard.Tool {
	if card == nil {
		return nil
	}
	if tool := card.Tool(address); tool != nil && slices.Contains(tool.Flags(), flag) {
		return tool
	}
	return nil
}

// Card returns the current scorecard of an owner's listing, or nil if it has none.
func (c *Catalog) Card(ctx context.Context, owned *Owned) (*scorecard.Card, error) {
	if owned.Source.ScorecardID == nil {
		return nil, nil
	}
	return scorecard.Load(ctx, c.DB.Queries, *owned.Source.ScorecardID)
}

// AnswerFlag sets the owner's answer to a flag that the tool at address has
// now. Empty text takes the answer back.
func (c *Catalog) AnswerFlag(ctx context.Context, name string, token Token, address string, flag scorer.Flag, text string) error {
	owned, err := c.Owned(ctx, name, token)
	if err != nil {
		return err
	}
	if text = strings.TrimSpace(plain.Text(text)); utf8.RuneCountInString(text) > MaxAnswer {
		return refuse(ErrInvalid, "the answer is longer than %d characters", MaxAnswer)
	}
	card, err := c.Card(ctx, owned)
	if err != nil {
		return err
	}
	tool := flagged(card, address, flag)
	if tool == nil {
		return refuse(ErrNotFound, "%s has no tool %q with the flag %q", owned.Name, plain.Cut(address, 100), plain.Cut(string(flag), 100))
	}
	return c.asOwner(ctx, name, token, func(e *edit) error {
		rows, err := e.tx.FlagAnswers(ctx, e.ID)
		if err != nil {
			return err
		}
		others := 0
		for _, row := range rows {
			// Answers to flags that have gone are dropped too, so they never fill the limit.
			if same := row.Address == address && row.Flag == string(flag); !same && flagged(card, row.Address, scorer.Flag(row.Flag)) != nil {
				others++
			} else if err := e.tx.DeleteFlagAnswer(ctx, db.DeleteFlagAnswerParams{ListingID: e.ID, Address: row.Address, Flag: row.Flag}); err != nil {
				return err
			}
		}
		switch {
		case text == "":
			return nil
		case others >= maxAnswers:
			return refuse(ErrQuota, "a server can have %d answers", maxAnswers)
		}
		return e.tx.SaveFlagAnswer(ctx, db.SaveFlagAnswerParams{
			ListingID: e.ID, Address: address, Flag: string(flag), InputHash: tool.Definition.Hash[:], Answer: text,
		})
	})
}
