package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// A statement is SQL with its arguments.
type statement struct {
	sql  string
	args []any
	// unless, if set, makes the statement a check: a query, and this error unless it gives true.
	unless error
}

func stmt(sql string, args ...any) statement { return statement{sql: sql, args: args} }

// require makes a check, which undoes its transaction unless the query gives true.
func require(unless error, query string, args ...any) statement {
	return statement{query, args, unless}
}

// A querier is a transaction or a pool of connections.
type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

func (st statement) check(ctx context.Context, on querier) error {
	var holds bool
	if err := on.QueryRowContext(ctx, st.sql, st.args...).Scan(&holds); err != nil || holds {
		return err
	}
	return st.unless
}

func (st statement) run(ctx context.Context, tx *sql.Tx) error {
	if st.unless != nil {
		return st.check(ctx, tx)
	}
	_, err := tx.ExecContext(ctx, st.sql, st.args...)
	return err
}

// commit runs the statements as one transaction. A caller that goes away does not cut it short.
func (db *database) commit(ctx context.Context, statements ...statement) error {
	return db.wrote(db.transact(context.WithoutCancel(ctx), statements))
}

func (db *database) transact(ctx context.Context, statements []statement) error {
	tx, err := db.write.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for _, st := range statements {
		if err := st.run(ctx, tx); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}

// collect reads every row of a query. Fields points at where each column goes.
func collect[T any](ctx context.Context, from *sql.DB, query statement, fields func(*T) []any) ([]T, error) {
	rows, err := from.QueryContext(ctx, query.sql, query.args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	items := []T{}
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// millis scans a column of Unix milliseconds. NULL is the zero time.
type millis struct{ into *time.Time }

func (m millis) Scan(value any) error {
	if ms, ok := value.(int64); ok {
		*m.into = time.UnixMilli(ms).UTC()
	}
	return nil
}
