package intake

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/sheet"
	"tickloom/internal/failure"
)

// A Reading is what a sheet would make of a table.
type Reading struct {
	sheet.Table
	// Block is true of pasted cells with no header, which go in among the table's own. They have no inputs and no edits.
	Block  bool    `json:"block"`
	Inputs []Input `json:"inputs"`
	// Unread lists the columns that fill no input, and that no formula reads.
	Unread []int `json:"unread"`
	// Edits make the change, as one step.
	Edits   []graph.Edit `json:"edits"`
	Changes Changes      `json:"changes"`

	matching graph.Matching
}

// An Input is one that a column can fill.
type Input struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	// Column is the one that does, or -1. Proposed says that this import is the first to match it.
	Column   int  `json:"column"`
	Proposed bool `json:"proposed"`
}

// Choices are what a person has said about one sheet.
type Choices struct {
	sheet.Answers
	// Columns beats the table's own matching, and what would be proposed.
	Columns graph.Matching `json:"columns"`
	// Left is the column in which a block is pasted.
	Left int `json:"left"`
}

// Read works out what a sheet would make of the table, and changes nothing.
func (t Table) Read(s *sheet.Sheet, choices Choices) (*Reading, error) {
	layout, err := s.Lay()
	if err != nil {
		return nil, failure.Because(failure.Invalid, err)
	}
	return t.read(layout, choices, fieldsRead(t.Project)), nil
}

func (t Table) read(laid *sheet.Layout, choices Choices, read map[string]bool) *Reading {
	layout, r, inputs := *laid, &Reading{Block: laid.Header == nil, Inputs: []Input{}, Unread: []int{}, Edits: []graph.Edit{}}, t.inputs()
	if layout.Untitled && len(layout.Header) == len(t.header()) {
		layout.Header, layout.Untitled = t.header(), false
	}
	header, left := layout.Header, 0
	if r.Block {
		header, left, r.matching = t.header(), choices.Left, t.matching()
	} else {
		r.matching = t.match(&layout, inputs, choices.Columns, read)
	}
	fills, before := map[int]graph.Port{}, t.matching()
	for _, in := range inputs {
		column := r.matching.Column(header, in.Key)
		if _, taken := fills[column-left]; column >= left && !taken {
			fills[column-left] = in.Port
		}
		r.Inputs = append(r.Inputs, Input{in.Key, in.Label, column, column >= 0 && column != before.Column(header, in.Key)})
	}
	for column, title := range header {
		if _, filling := fills[column-left]; !filling && read[formula.Fold(title)] {
			fills[column-left] = graph.Port{Key: "row." + title, Field: graph.FormulaField}
		} else if !filling {
			r.Unread = append(r.Unread, column)
		}
	}
	if r.Table = *layout.Read(fills, choices.Answers); r.Block {
		return r
	}
	t.resolve(r, fills)
	r.Changes = compare(t.Node.Table, r.Rows, before, r.matching)
	r.Edits = t.edits(r)
	return r
}

// match keeps the table's matching as far as the sheet still has those columns, and proposes one for each input that is left.
func (t Table) match(layout *sheet.Layout, inputs []input, chosen graph.Matching, read map[string]bool) graph.Matching {
	m, header := t.matching(), layout.Header
	maps.DeleteFunc(m, func(key, title string) bool { return title != "" && m.Column(header, key) < 0 })
	var open []graph.Port
	taken, known := map[int]bool{}, map[string]bool{}
	for _, in := range inputs {
		if column := m.Column(header, in.Key); column >= 0 {
			taken[column] = true
		} else if m.Title(in.Key) != "" && !in.bound {
			open = append(open, in.Port)
		}
	}
	for _, title := range t.header() {
		known[formula.Fold(title)] = true
	}
	proposed := layout.Propose(open, func(column int) bool { return taken[column] || read[formula.Fold(header[column])] })
	for _, in := range inputs {
		key := strings.ToLower(in.Key)
		// A column that the table has had beside a value on the card was left unread on purpose.
		if column, found := proposed[in.Key]; found && (in.card == "" || !known[formula.Fold(header[column])] || key == "name" && in.Required) {
			m[key] = header[column]
		}
		title, given := chosen[key]
		switch {
		case !given || title == "" && m.Column(header, key) < 0:
		case formula.Fold(title) == key:
			delete(m, key)
		default:
			m[key] = title
		}
	}
	return m
}

func (t Table) edits(r *Reading) []graph.Edit {
	edits := []graph.Edit{}
	add := func(op graph.Op, port string, value any) {
		encoded, _ := json.Marshal(value) // texts always encode
		edits = append(edits, graph.Edit{Op: op, Graph: t.Graph.ID, ID: t.Node.ID, Port: port, Value: encoded})
	}
	switch {
	case maps.Equal(r.matching, t.matching()):
	case len(r.matching) == 0:
		add("setValue", graph.MatchingKey, nil)
	default:
		add("setValue", graph.MatchingKey, r.matching.String())
	}
	if !slices.EqualFunc(r.Rows, t.Node.Table, slices.Equal) {
		add("setTable", "", r.Rows)
	}
	return edits
}

// Apply makes a reading's change in the project itself.
func (t Table) Apply(r *Reading) {
	if t.Node.Table = r.Rows; maps.Equal(r.matching, t.matching()) {
		return
	}
	values := map[string]string{}
	maps.Copy(values, t.Node.Values)
	if values[graph.MatchingKey] = r.matching.String(); len(r.matching) == 0 {
		delete(values, graph.MatchingKey)
	}
	t.Node.Values = values
}
