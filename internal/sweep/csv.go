package sweep

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"tickloom/internal/headless"
	"tickloom/internal/sheet"
)

// A CSV writes a sweep's rows as they come. No cell can turn into a formula in a spreadsheet.
type CSV struct {
	out  *csv.Writer
	keys []string
}

// NewCSV writes the header: the varied names, seed, status, ticks and hash, the records, the milestones, and error.
func NewCSV(out io.Writer, names []string, results []headless.Result) (*CSV, error) {
	c := &CSV{out: csv.NewWriter(out)}
	fixed := []string{"seed", "status", "ticks", "hash"}
	// A script reads columns by name, so no two may share one.
	taken := map[string]bool{"error": true}
	for _, name := range fixed {
		taken[name] = true
	}
	distinct := func(name, kind string) string {
		for taken[name] {
			name += " (" + kind + ")"
		}
		taken[name] = true
		return name
	}
	var header []string
	for _, name := range names {
		header = append(header, distinct(name, "parameter"))
	}
	header = append(header, fixed...)
	for _, result := range results {
		if result.Kind == headless.Record || result.Kind == headless.Milestone {
			header, c.keys = append(header, distinct(result.Name, string(result.Kind))), append(c.keys, result.Key)
		}
	}
	return c, c.write(append(header, "error"))
}

// Write writes one row. A result that the run did not get to is an empty cell.
func (c *CSV) Write(row Row) error {
	cells := append(slices.Clone(row.Values), strconv.FormatUint(row.Seed, 10), string(row.Status), strconv.FormatInt(row.Ticks, 10), row.Hash)
	for _, key := range c.keys {
		cells = append(cells, row.Results[key])
	}
	return c.write(append(cells, row.Complaint()))
}

func (c *CSV) write(cells []string) error {
	for i, cell := range cells {
		cells[i] = sheet.Defuse(cell)
	}
	return c.out.WriteAll([][]string{cells})
}
