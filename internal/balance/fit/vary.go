package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A Vary names what may move: a parameter, Table.column or Table[Row].column. A bound may be empty.
type Vary struct {
	Name string `json:"name"`
	Low  string `json:"low"`
	High string `json:"high"`
}

// largest keeps a search's own sums and products from overflowing.
var largest = ten.Pow(num.FromInt(1e12))

func readNumber(what, text string) (num.Number, error) {
	value, err := formula.ParseNumber(text)
	switch {
	case err != nil:
		return value, refuse("%s %.40q is not a number: %v", what, text, err)
	case value.Abs().Cmp(largest) > 0, !value.IsZero() && value.Abs().Cmp(one.Div(largest)) < 0:
		return value, refuse("%s may be at most %s, and no nearer to zero than 1 over that", what, largest)
	}
	return value, nil
}

// bounded gives a dial with nothing but the bounds.
func (v Vary) bounded() (d dial, err error) {
	read := func(which, text string) *num.Number {
		if strings.TrimSpace(text) == "" {
			return nil
		}
		value, bad := readNumber(fmt.Sprintf("%s's %s bound", v.Name, which), text)
		err = cmp.Or(err, bad)
		return &value
	}
	d.least, d.most = read("lower", v.Low), read("upper", v.High)
	if err == nil && d.least != nil && d.most != nil && d.least.Cmp(*d.most) > 0 {
		err = refuse("the bounds of %s are the wrong way round: write %s..%s", v.Name, v.High, v.Low)
	}
	return d, err
}

// take reads the present value, or says why it cannot move.
func (d *dial) take(text string) (err error) {
	if e, bad := formula.Parse(text); bad == nil && e.Kind == formula.Bool {
		return refuse("%s is a switch, not a number", d.name)
	} else if _, notNumber := formula.ParseNumber(text); notNumber != nil {
		what := "a formula"
		if bad != nil || e.Kind == formula.Name {
			what = "a formula or a name"
		}
		return refuse("%s holds %.40q, which is %s; only a plain number can be varied", d.name, text, what)
	}
	if d.was, err = readNumber(d.name, text); err == nil && d.was.IsZero() && d.least == nil && d.most == nil {
		return refuse("%s is 0, and stays so without bounds", d.name)
	}
	d.text = text
	return err
}

func (f *Fit) chooseDials(outlines []view.Outline) error {
	if len(f.vary) > mostDials {
		return errTooMany
	}
	var columns []*column
	for v, vary := range f.vary {
		d, err := vary.bounded()
		if err != nil {
			return err
		}
		d.vary = v
		parameter, unknown := headless.FindParameter(outlines[0], vary.Name)
		if unknown == nil {
			err = f.addParameter(d, parameter, outlines)
		} else {
			columns, err = f.addCells(columns, d, strings.TrimSpace(vary.Name), unknown)
		}
		if err != nil {
			return err
		}
	}
	f.unhemmed = slices.Clone(f.dials)
	for _, c := range columns {
		f.unhemmed = append(f.unhemmed, c.scaled(true)...)
		if f.dials = append(f.dials, c.scaled(false)...); len(f.dials) > mostDials {
			return errTooMany
		}
	}
	return nil
}

var errTooMany = failure.New(failure.TooLarge, "a fit moves at most %d values; vary fewer cells, or work the column out from a parameter", mostDials)

// addParameter adds a dial for each place that the chosen scenarios take a parameter from: their own values, and its card.
func (f *Fit) addParameter(bounds dial, parameter view.Parameter, outlines []view.Outline) error {
	if slices.ContainsFunc(f.dials, func(d dial) bool { return d.parameter == parameter.Name }) {
		return refuse("%s is varied twice", parameter.Name)
	}
	card := -1
	for i, scenario := range f.scenarios {
		d, names := bounds, slices.Sorted(maps.Keys(scenario.Values))
		d.name, d.parameter, d.scenarios = parameter.Name, parameter.Name, []int{i}
		has, _ := headless.FindParameter(outlines[i], parameter.Name)
		err := d.keepWithin(has)
		switch at := slices.IndexFunc(names, func(name string) bool { return sameName(name, parameter.Name) }); {
		case err != nil:
		case at >= 0:
			d.name, d.edit = parameter.Name+" in "+scenario.Name, graph.Edit{Op: "setScenario", ID: scenario.Name, Port: names[at]}
			d.whole = scenario.Values[names[at]]
			err = d.take(d.whole)
		case card >= 0:
			f.dials[card].scenarios = append(f.dials[card].scenarios, i)
			continue
		default:
			card, err = len(f.dials), d.takeCard(f.runner.Project.Graph(parameter.Graph), parameter.Node)
		}
		if err != nil {
			return err
		}
		d.scaleAlone()
		f.dials = append(f.dials, d)
	}
	return nil
}

func (d *dial) takeCard(g *graph.Graph, id string) error {
	if slices.ContainsFunc(g.Wires, func(w graph.Wire) bool { return w.To == graph.Endpoint{Node: id, Port: "value"} }) {
		return refuse("%s comes from a wire; only a plain number can be varied", d.name)
	}
	d.edit = graph.Edit{Op: "setValue", Graph: g.ID, ID: id, Port: "value"}
	d.whole = g.Nodes[slices.IndexFunc(g.Nodes, func(n *graph.Node) bool { return n.ID == id })].Values["value"]
	return d.take(cmp.Or(strings.TrimSpace(d.whole), "0"))
}

func (d *dial) scaleAlone() {
	if d.touchesZero() {
		d.scale(d.ownKnee())
	} else {
		d.scale(num.Number{})
	}
}

// keepWithin takes a parameter's Min and Max for the bounds that are not given, and refuses one that lies beyond them.
func (d *dial) keepWithin(parameter view.Parameter) error {
	for _, limit := range []struct {
		text, beyond string
		side         int
		bound        **num.Number
	}{{parameter.Min, "below its min", -1, &d.least}, {parameter.Max, "above its max", 1, &d.most}} {
		value, err := readNumber("", limit.text)
		if err != nil {
			continue
		}
		for _, given := range []*num.Number{d.least, d.most} {
			if given != nil && given.Cmp(value) == limit.side {
				return refuse("%s cannot be %s, which is %s of %s", parameter.Name, given, limit.beyond, value)
			}
		}
		*limit.bound = cmp.Or(*limit.bound, &value)
	}
	return nil
}

func sameName(a, b string) bool { return formula.Fold(a) == formula.Fold(b) }

// addCells adds the cells that a name stands for to their column. A cell's own bounds beat its column's.
func (f *Fit) addCells(columns []*column, bounds dial, name string, noParameter error) ([]*column, error) {
	found, row, err := findColumn(f.runner.Project, name)
	if found == nil {
		return nil, cmp.Or(err, noParameter)
	}
	at := slices.IndexFunc(columns, func(c *column) bool { return c.node == found.node && c.index == found.index })
	if at < 0 {
		at, columns = len(columns), append(columns, found)
	}
	c, r := columns[at], everyRow
	if row != "" {
		if r, err = c.findRow(row); err != nil {
			return nil, err
		}
	}
	if slices.Contains(c.named, r) {
		return nil, refuse("%s is varied twice", name)
	}
	if c.named = append(c.named, r); r != everyRow {
		c.dials[r], err = c.dialsAt(r, bounds)
		return columns, err
	}
	var skipped []error
	for r := range c.rows {
		if _, named := c.dials[r]; named || c.cell(r, c.index) == "" {
			continue
		}
		if dials, err := c.dialsAt(r, bounds); err != nil {
			skipped = append(skipped, err)
		} else {
			c.dials[r] = dials
		}
	}
	if len(c.dials) == 0 {
		return nil, cmp.Or(append(skipped, refuse("%s has no numbers", name))...)
	}
	const mostNamed = 10
	for _, why := range skipped[:min(len(skipped), mostNamed)] {
		f.notes = append(f.notes, why.Error())
	}
	if len(skipped) > mostNamed {
		f.notes = append(f.notes, strconv.Itoa(len(skipped)-mostNamed)+" more cells of "+name+" cannot be varied")
	}
	return columns, nil
}
