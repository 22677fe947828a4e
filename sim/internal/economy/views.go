package economy

import (
	"cmp"
	"slices"
	"strconv"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/vm"
	"tickloom/sim/view"
)

// maxSeries is the most things of one kind that are charted.
const maxSeries = 64

// A Report is the things by name, as a run's state has them.
type Report struct {
	Values             map[string]string
	Milestones, Played map[string]int64
}

// Report reads all but the things that are local to a function.
func (e *Economy) Report() Report {
	r := Report{make(map[string]string, len(e.things)), map[string]int64{}, map[string]int64{}}
	for _, t := range e.things {
		if t != nil && !t.Local {
			t.kind.report(&r)
		}
	}
	return r
}

// Show adds what a seat sees of the things. A value that would fault is left empty.
func (e *Economy) Show(v *view.Run) {
	for _, t := range e.things {
		if t != nil && !t.Local && e.m.Serves(t.Site, v.Seat) {
			t.kind.show(v)
		}
	}
}

// Outline adds the names of every world's results, and what the last world has left undone.
func (e *Economy) Outline(o *view.Outline) {
	for i := range e.m.Code.Things {
		switch t := &e.m.Code.Things[i]; {
		case t.Local:
		case t.Kind == bytecode.Milestone:
			o.Milestones = append(o.Milestones, seated(t.Name, t.Seat))
			o.Targets = e.withTarget(o.Targets, t)
		case t.Kind == bytecode.Resource:
			o.Resources = append(o.Resources, seated(t.Name, t.Seat))
		}
	}
	for _, t := range e.world {
		t.kind.outline(o)
	}
	e.explain(o)
}

// Probe is the value of the last thing that a site defines, if that has one.
func (e *Economy) Probe(site bytecode.SiteID) (value string) {
	for _, t := range e.things {
		if t != nil && t.Site == site {
			value = cmp.Or(t.kind.probe(), value)
		}
	}
	return value
}

// Series lists the last world's lines of the chart, or nil if there has been no world.
func (e *Economy) Series() []journal.Series {
	if e.series == nil && e.Network != nil {
		e.series = []journal.Series{}
		counts := map[bytecode.Kind]int{}
		for _, t := range e.world {
			if t.Local || counts[t.Kind] == maxSeries {
				continue
			}
			if s, charted := t.kind.series(); charted {
				counts[t.Kind]++
				s.Thing = t.ID
				e.series = append(e.series, s)
			}
		}
	}
	return e.series
}

// Chart is [journal.Journal.Chart] with the last world's series and milestones.
func (e *Economy) Chart() view.Chart {
	chart := e.journal.Chart(e.Series(), e.m.Tick, e.m.Try)
	chart.Marks = e.withMilestones(chart.Marks)
	slices.SortStableFunc(chart.Marks, func(a, b view.Mark) int { return cmp.Compare(a.Tick, b.Tick) })
	return chart
}

// Format spells a value for people, at full precision.
func (e *Economy) Format(typed vm.Typed) string {
	t, v := typed.Type, typed.Value
	switch t {
	case bytecode.Number:
		return v.Number.String()
	case bytecode.Fixed:
		return v.X.String()
	case bytecode.Bool:
		return strconv.FormatBool(v.X != 0)
	case bytecode.Vec:
		return "vec(" + v.X.String() + ", " + v.Y.String() + ")"
	case bytecode.Text:
		return e.m.Code.Texts[v.X]
	case bytecode.Invalid:
		return ""
	}
	switch {
	case v.X == 0:
		return "none"
	case t == bytecode.Ref && bytecode.IsThing(v.X):
		return e.m.Code.Things[v.X].Name
	case t == bytecode.Ref:
		return e.herd.Name(v.X)
	}
	return "#" + strconv.FormatInt(int64(v.X), 10)
}
