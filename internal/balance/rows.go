package balance

import (
	"context"
	"encoding/json"
	"io"

	"tickloom/internal/balance/sweep"
	"tickloom/internal/failure"
	"tickloom/sim/bytecode"
	"tickloom/store"
)

const rowsAPage = 2000

// Rows reads a page of a sweep's rows, from a run's number on.
func (s *Sweeps) Rows(ctx context.Context, id string, from int) ([]json.RawMessage, error) {
	return s.store.Sweeps.Rows(ctx, id, from, rowsAPage)
}

// Setup gives what one of a sweep's runs started from.
func (s *Sweeps) Setup(ctx context.Context, record store.Sweep, run int) (sweep.Setup, error) {
	if run < 0 || run >= record.Runs {
		return sweep.Setup{}, failure.New(failure.NotFound, "the sweep has no run %d", run)
	}
	plan, err := s.replan(ctx, record, nil)
	if err != nil {
		return sweep.Setup{}, err
	}
	return plan.Setup(run)
}

// WriteCSV writes a sweep's rows so far, as the command line would with --all-results.
func (s *Sweeps) WriteCSV(ctx context.Context, out io.Writer, record store.Sweep) error {
	var d description
	if err := json.Unmarshal(record.Description, &d); err != nil {
		return err
	}
	table, err := sweep.NewCSV(out, d.Names, d.Results, true)
	for from := 0; err == nil && from < record.Done; from += rowsAPage {
		var page []json.RawMessage
		page, err = s.Rows(ctx, record.ID, from)
		for _, encoded := range page {
			var row sweep.Row
			if err := json.Unmarshal(encoded, &row); err != nil {
				return err
			}
			if err := table.Write(row); err != nil {
				return err
			}
		}
	}
	return err
}

// IsOlder reports whether a sweep's rows were run under older rules.
func IsOlder(record store.Sweep) bool { return record.Engine < bytecode.Version }
