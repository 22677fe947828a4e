package sweep

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"tickloom/graph/sheet"
	"tickloom/internal/balance/headless"
)

// A CSV writes a sweep's rows as they come. No cell can turn into a formula in a spreadsheet.
type CSV struct {
	out *csv.Writer
	// keys are of the results before the error, and extra of those after it.
	keys, extra []string
}

// NewCSV writes the header: the varied names, seed, status, ticks and hash, the records, the milestones, and error.
// With all, the other results follow, so that no column moves.
func NewCSV(out io.Writer, names []string, results []headless.Result, all bool) (*CSV, error) {
	c := &CSV{out: csv.NewWriter(out)}
	fixed := []string{"seed", "status", "ticks", "hash"}
	taken := labelsOf(append(fixed, "error")...)
	header := append(taken.claimAll(names, "parameter"), fixed...)
	columns := func(kinds ...headless.Kind) (keys []string) {
		for _, result := range results {
			if slices.Contains(kinds, result.Kind) {
				header, keys = append(header, taken.claim(result.Name, string(result.Kind))), append(keys, result.Key)
			}
		}
		return keys
	}
	c.keys = columns(headless.Record, headless.Milestone)
	header = append(header, "error")
	if all {
		c.extra = columns(headless.Amount, headless.Wait)
	}
	return c, c.write(header)
}

// Write writes one row. A result that the run did not get to is an empty cell.
func (c *CSV) Write(row Row) error {
	cells := append(slices.Clone(row.Values), strconv.FormatUint(row.Seed, 10), string(row.Status), strconv.FormatInt(row.Ticks, 10), row.Hash)
	for _, key := range c.keys {
		cells = append(cells, row.Results[key])
	}
	cells = append(cells, row.Objection())
	for _, key := range c.extra {
		cells = append(cells, row.Results[key])
	}
	return c.write(cells)
}

func (c *CSV) write(cells []string) error {
	for i, cell := range cells {
		cells[i] = sheet.Defuse(cell)
	}
	return c.out.WriteAll([][]string{cells})
}

// labels are the names in use. A script reads columns by name, so no two may share one.
type labels map[string]bool

func labelsOf(names ...string) labels {
	taken := labels{}
	for _, name := range names {
		taken[name] = true
	}
	return taken
}

// claim takes a name, with its kind added if it is in use.
func (taken labels) claim(name, kind string) string {
	for taken[name] {
		name += " (" + kind + ")"
	}
	taken[name] = true
	return name
}

func (taken labels) claimAll(names []string, kind string) (claimed []string) {
	for _, name := range names {
		claimed = append(claimed, taken.claim(name, kind))
	}
	return claimed
}
