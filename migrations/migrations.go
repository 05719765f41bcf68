// Package migrations holds the database schema. It is the application's own,
// not an API for other programs.
//
// A released migration is never edited: add the next number instead, and add
// before removing, so that the previous release keeps running during an upgrade.
package migrations

import "embed"

// FS holds the numbered SQL files.
//
//go:embed *.sql
var FS embed.FS
