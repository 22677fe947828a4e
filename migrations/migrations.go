// Package migrations holds the database's schema, as the SQL files that build it in order.
package migrations

import "embed"

// Files holds the migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS
