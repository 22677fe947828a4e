package journal

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

const (
	maxSamples = 600
	// passingSamples is the most at an interval that the run's horizon will outgrow, whose samples are mostly dropped.
	passingSamples = 150
	firstInterval  = 6
)

// A Series is one line of the chart.
type Series struct {
	Thing bytecode.ThingID
	Group Group
	// Into names what an output goes to.
	Name, Into string
	// Read gives its value now.
	Read func() num.Number
}

// A Group is one of the lists of a [view.Chart].
type Group uint8

// The groups.
const (
	Amounts Group = iota
	Variables
	Outputs
)

// NextSample is the tick of the next sample.
func (j *Journal) NextSample() int64 {
	if h := &j.notes.History; j.Charting && h.Interval > 0 {
		return h.Interval * int64(len(h.Samples))
	}
	return ticks.Never
}

// Sample adds a row to the history. When that is full, every other row is
// dropped and the interval doubles, so it is the same however the run was paced.
func (j *Journal) Sample(series []Series) {
	h := &j.notes.History
	if h.Interval == 0 {
		h.Interval = firstInterval
	}
	most := maxSamples
	if h.Interval <= j.Horizon/maxSamples {
		most = passingSamples
	}
	if h.Samples = append(h.Samples, rowOf(series)); len(h.Samples) > most {
		for i := 0; 2*i < len(h.Samples); i++ {
			h.Samples[i] = h.Samples[2*i]
		}
		h.Samples, h.Interval, h.Epoch = h.Samples[:(len(h.Samples)+1)/2], 2*h.Interval, h.Epoch+1
	}
}

func rowOf(series []Series) []num.Number {
	row := make([]num.Number, len(series))
	for i := range series {
		row[i] = series[i].Read()
	}
	return row
}

// Chart gives the history. Its last point is the present, where a series that try cannot read keeps its last sample.
func (j *Journal) Chart(series []Series, now int64, try func(func()) error) view.Chart {
	h := &j.notes.History
	chart := view.Chart{
		Epoch: h.Epoch, Ticks: make([]int64, len(h.Samples)), Marks: append([]view.Mark{}, j.notes.Marks...),
		Amounts: []view.Series{}, Variables: []view.Series{}, Outputs: []view.Series{},
	}
	for i := range chart.Ticks {
		chart.Ticks[i] = int64(i) * h.Interval
	}
	samples := h.Samples
	if n := len(samples); n > 0 {
		present := slices.Clone(samples[n-1])
		for i := range series {
			_ = try(func() { present[i] = series[i].Read() })
		}
		if chart.Ticks[n-1] == now {
			n--
		}
		chart.Ticks, samples = append(chart.Ticks[:n], now), append(samples[:n:n], present)
	}
	groups := [...]*[]view.Series{Amounts: &chart.Amounts, Variables: &chart.Variables, Outputs: &chart.Outputs}
	for column, s := range series {
		shown := view.Series{Name: s.Name, Into: s.Into, Values: make([]string, len(samples))}
		for i, row := range samples {
			shown.Values[i] = row[column].String()
		}
		*groups[s.Group] = append(*groups[s.Group], shown)
	}
	return chart
}
