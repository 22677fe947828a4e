package store

import (
	"database/sql"

	"github.com/mattn/go-sqlite3"
)

// driver is SQLite with fullfsync on, for which an address has no parameter. Without
// it macOS leaves a commit in the drive's cache. Other systems ignore it.
const driver = "sqlite3-fullfsync"

func init() {
	sql.Register(driver, &sqlite3.SQLiteDriver{ConnectHook: func(connection *sqlite3.SQLiteConn) error {
		_, err := connection.Exec(`PRAGMA fullfsync = ON`, nil)
		return err
	}})
}
