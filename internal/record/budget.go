package record

import (
	"context"
	"errors"
	"fmt"

	"github.com/toolscore/toolscore/db"
)

// ErrBudgetSpent stops model calls until the next day, in UTC.
var ErrBudgetSpent = errors.New("today's budget of model calls is spent")

// SpendModelCall counts one call against a daily limit that all the registry's
// processes share.
func SpendModelCall(ctx context.Context, database *db.DB, limit int) error {
	spent, err := database.SpendModelCall(ctx, limit)
	if err != nil {
		return fmt.Errorf("count model call: %w", err)
	}
	if spent == 0 {
		return ErrBudgetSpent
	}
	return nil
}
