package db

import (
	"errors"

	"github.com/jackc/pgx/v5/pgconn"
)

// IsDeadlock reports whether PostgreSQL ended a transaction to let another go
// on. Running it again is safe.
func IsDeadlock(err error) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == "40P01"
}
