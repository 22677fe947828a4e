package sweep

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"tickloom/internal/balance/headless"
	"tickloom/sim/num"
)

// A Line is how one result falls over the seeds of one combination. Times are in seconds.
type Line struct {
	// Values are those of the varied names.
	Values []string
	Result string
	headless.Spread
}

// Summarize gives a function that takes all the plan's rows in order, and hands over each combination's lines once it is complete.
// They are for the records and the milestones, and with all, for the other results too.
func (p *Plan) Summarize(all bool, take func(Line) error) func(Row) error {
	results := slices.DeleteFunc(slices.Clone(p.Results), func(r headless.Result) bool {
		return !all && r.Kind != headless.Record && r.Kind != headless.Milestone
	})
	var crowd headless.Crowd
	return func(row Row) error {
		if crowd.Add(row.Outcome, results); crowd.Runs < p.request.Seeds {
			return nil
		}
		labels := labels{}
		for _, result := range results {
			spread := crowd.Spread(result.Key)
			if result.IsTime() {
				spread.P10, spread.P50, spread.P90 = seconds(spread.P10), seconds(spread.P50), seconds(spread.P90)
			}
			if err := take(Line{row.Values, labels.claim(result.Name, string(result.Kind)), spread}); err != nil {
				return err
			}
		}
		crowd = headless.Crowd{}
		return nil
	}
}

// seconds keeps enough places to tell any two ticks apart.
func seconds(ticks string) string {
	count, err := num.Parse(ticks)
	if err != nil {
		return ""
	}
	return count.Div(num.FromInt(60)).RoundPlaces(6).String()
}

// SummaryCSV writes the header, and gives a function that writes a line: the varied names, result, reached, p10, p50 and p90.
func SummaryCSV(out io.Writer, names []string) (func(Line) error, error) {
	c, fixed := &CSV{out: csv.NewWriter(out)}, []string{"result", "reached", "p10", "p50", "p90"}
	write := func(l Line) error {
		return c.write(append(slices.Clone(l.Values), l.Result, strconv.FormatFloat(l.Reached, 'f', -1, 64), l.P10, l.P50, l.P90))
	}
	return write, c.write(append(labelsOf(fixed...).claimAll(names, "parameter"), fixed...))
}

// SummaryJSON gives a function that writes a line as one of JSON, with the same keys.
func SummaryJSON(out io.Writer, names []string) func(Line) error {
	encoder := json.NewEncoder(out)
	return func(l Line) error {
		varied := map[string]string{}
		for i, name := range names {
			varied[name] = l.Values[i]
		}
		return encoder.Encode(struct {
			Varied map[string]string `json:"varied"`
			Result string            `json:"result"`
			headless.Spread
		}{varied, l.Result, l.Spread})
	}
}
