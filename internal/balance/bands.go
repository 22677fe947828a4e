package balance

import (
	"slices"

	"tickloom/internal/balance/headless"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// Bands are of at most so many runs and points, which bounds their memory.
const (
	mostStrands = 50
	bandPoints  = 200
)

// Bands are the charts of the 10th, 50th and 90th percentile, taken afresh at each point. No one run need follow any of them.
type Bands struct {
	P10 view.Chart `json:"p10"`
	P50 view.Chart `json:"p50"`
	P90 view.Chart `json:"p90"`
}

// strands are some runs' charts, read on the ticks of the first.
type strands struct {
	ticks []int64
	// lines has the series of each of a chart's groups.
	lines [3][]strand
}

// A strand has, for each tick, the values of all the runs in rising order.
type strand struct {
	name, into string
	values     [][]num.Number
}

func groupsOf(chart *view.Chart) [3]*[]view.Series {
	return [...]*[]view.Series{&chart.Amounts, &chart.Variables, &chart.Outputs}
}

// add takes in a chart. A run that has ended keeps its last values.
func (s *strands) add(chart *view.Chart) {
	if len(chart.Ticks) == 0 {
		return
	}
	if s.ticks == nil {
		s.begin(chart)
	}
	for group, all := range groupsOf(chart) {
		for i, series := range *all {
			// A run may end in another world than the first did.
			if i >= len(s.lines[group]) || s.lines[group][i].name != series.Name {
				continue
			}
			for point, tick := range s.ticks {
				after, _ := slices.BinarySearch(chart.Ticks, tick+1)
				value, _ := num.Parse(series.Values[after-1]) // The engine wrote it.
				values := &s.lines[group][i].values[point]
				at, _ := slices.BinarySearchFunc(*values, value, num.Number.Cmp)
				*values = slices.Insert(*values, at, value)
			}
		}
	}
}

func (s *strands) begin(chart *view.Chart) {
	last := len(chart.Ticks) - 1
	for i := 0; i < last; i += last/bandPoints + 1 {
		s.ticks = append(s.ticks, chart.Ticks[i])
	}
	s.ticks = append(s.ticks, chart.Ticks[last])
	for group, all := range groupsOf(chart) {
		for _, series := range *all {
			s.lines[group] = append(s.lines[group], strand{series.Name, series.Into, make([][]num.Number, len(s.ticks))})
		}
	}
}

// bands is nil if no run had a chart.
func (s *strands) bands() *Bands {
	if s.ticks == nil {
		return nil
	}
	return &Bands{s.at(10), s.at(50), s.at(90)}
}

func (s *strands) at(percent float64) view.Chart {
	chart := view.Chart{Ticks: s.ticks, Marks: []view.Mark{}}
	for group, all := range groupsOf(&chart) {
		*all = []view.Series{}
		for _, line := range s.lines[group] {
			series := view.Series{Name: line.name, Into: line.into}
			for _, values := range line.values {
				series.Values = append(series.Values, values[headless.Rank(percent, len(values))].String())
			}
			*all = append(*all, series)
		}
	}
	return chart
}
