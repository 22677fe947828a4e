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
	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
)

// A Reading is what a sheet would make of a table.
type Reading struct {
	sheet.Table
	// Block is true of pasted cells with no header, which go in among the table's own. They have no inputs and no edits.
	Block  bool    `json:"block"`
	Inputs []Input `json:"inputs"`
	// Unread lists the columns that fill no input, and that no formula reads.
	Unread []int `json:"unread"`
	// Warnings tell what the sheet seems to say, and the game would not do.
	Warnings []string `json:"warnings"`
	// Edits make the change, as one step.
	Edits   []graph.Edit `json:"edits"`
	Changes Changes      `json:"changes"`

	matching graph.Matching
	trades   []trade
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
	layout, r, inputs := *laid, &Reading{Block: laid.Header == nil, Inputs: []Input{}, Unread: []int{}, Warnings: []string{}, Edits: []graph.Edit{}}, t.inputs()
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
	if !r.Block {
		t.findTrades(r, &layout, paying, choices.Columns, read)
		t.findTrades(r, &layout, making, choices.Columns, read)
	}
	for _, tr := range r.trades {
		fills[tr.column] = fills[r.matching.Column(header, tr.amount)]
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
	t.warn(r, &layout)
	r.Changes = compare(t.Node.Table, r.Rows, before, r.matching)
	r.Edits = t.edits(r)
	var further []string
	for _, tr := range r.trades {
		if !tr.own && tr.extra == nil {
			further = append(further, header[tr.column])
		}
	}
	if len(further) > 0 {
		r.Notes = append(r.Notes, "Each of these gets an Extra card: "+spell.List(further, mostAdded)+".")
	}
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
	proposed := layout.Propose(open, func(column int) bool {
		// Farm.price reads a field, and is no sign that a new column Price is for formulas.
		title := formula.Fold(header[column])
		_, isField := bytecode.FieldNamed(title)
		return taken[column] || read[title] && (known[title] || !isField)
	})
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
	add := func(op graph.Op, id, port string, value any) {
		encoded, _ := json.Marshal(value) // texts always encode
		edits = append(edits, graph.Edit{Op: op, Graph: t.Graph.ID, ID: id, Port: port, Value: encoded})
	}
	switch {
	case maps.Equal(r.matching, t.matching()):
	case len(r.matching) == 0:
		add("setValue", t.Node.ID, graph.MatchingKey, nil)
	default:
		add("setValue", t.Node.ID, graph.MatchingKey, r.matching.String())
	}
	if !slices.EqualFunc(r.Rows, t.Node.Table, slices.Equal) {
		add("setTable", t.Node.ID, "", r.Rows)
	}
	added, settings := t.tradeCards(r)
	for _, n := range added {
		add("addNode", "", "", map[string]any{"id": n.ID, "type": n.Type, "values": n.Values})
	}
	for _, s := range settings {
		add("setValue", s.card.ID, s.key, s.value)
	}
	return edits
}

// Apply makes a reading's change in the project itself.
func (t Table) Apply(r *Reading) {
	t.setCells(r)
	t.Graph.Nodes = append(t.Graph.Nodes, t.setTrades(r)...)
}

// setTrades changes the cards that a reading's trades do, and returns those that are to be added.
func (t Table) setTrades(r *Reading) []*graph.Node {
	added, settings := t.tradeCards(r)
	for _, s := range settings {
		values := map[string]string{}
		maps.Copy(values, s.card.Values)
		values[s.key], s.card.Values = s.value, values
	}
	return added
}

func (t Table) setCells(r *Reading) {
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
