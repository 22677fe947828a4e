package sweep

import (
	"encoding/json"
	"io"
	"strconv"

	"tickloom/internal/balance/headless"
	"tickloom/sim"
)

// JSONLines gives a function that writes a row as one line of JSON, with the keys of a run's state.
// With all, it adds the amounts and the longest wait.
func JSONLines(out io.Writer, names []string, results []headless.Result, all bool) func(Row) error {
	type line struct {
		Varied      map[string]string `json:"varied"`
		Seed        string            `json:"seed"`
		Status      sim.Status        `json:"status"`
		Ticks       int64             `json:"ticks"`
		Hash        string            `json:"hash"`
		Records     map[string]string `json:"records"`
		Milestones  map[string]any    `json:"milestones"`
		Error       *sim.Fault        `json:"error,omitempty"`
		Unchecked   []sim.Fault       `json:"unchecked,omitempty"`
		Amounts     map[string]string `json:"amounts,omitzero"`
		LongestWait json.Number       `json:"longestWait,omitempty"`
	}
	encoder := json.NewEncoder(out)
	return func(row Row) error {
		l := line{
			Varied: map[string]string{}, Seed: strconv.FormatUint(row.Seed, 10), Status: row.Status, Ticks: row.Ticks, Hash: row.Hash,
			Records: map[string]string{}, Milestones: map[string]any{}, Error: row.Error, Unchecked: row.Unchecked,
		}
		if all {
			l.Amounts = map[string]string{}
		}
		for i, name := range names {
			l.Varied[name] = row.Values[i]
		}
		for _, result := range results {
			switch value, has := row.Results[result.Key]; {
			case has && result.Kind == headless.Record:
				l.Records[result.Name] = value
			case has && result.Kind == headless.Milestone:
				l.Milestones[result.Name] = json.Number(value)
			case has && all && result.Kind == headless.Amount:
				l.Amounts[result.Name] = value
			case has && all && result.Kind == headless.Wait:
				l.LongestWait = json.Number(value)
			}
		}
		return encoder.Encode(l)
	}
}
