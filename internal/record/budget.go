package record

import (
	"context"
	"errors"
	"fmt"

	"github.com/toolscore/toolscore/db"
)

// ErrBudgetSpent stops model calls until the next day, in UTC.
var ErrBudgetSpent = errors.New("today's budget of model calls is spent")

// DailyBudget returns a function that counts one model call against a limit
// that all the registry's processes share.
func DailyBudget(database *db.DB, calls int) func(context.Context) error {
	return func(ctx context.Context) error {
		spent, err := database.SpendModelCall(ctx, calls)
		if err != nil {
			return fmt.Errorf("count model call: %w", err)
		}
		if spent == 0 {
			return ErrBudgetSpent
		}
		return nil
	}
}
