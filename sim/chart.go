package sim

import (
	"cmp"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

const (
	maxSamples = 600
	// passingSamples is the most at an interval that the run's horizon will outgrow, whose samples are mostly dropped.
	passingSamples = 150
	maxSeries      = 64
	firstInterval  = 6
)

// A history holds samples at even intervals from tick 0. When it is full, every
// other one is dropped and the interval doubles, so it is the same however the run was paced.
type history struct {
	Epoch    int   `json:"epoch"`
	Interval int64 `json:"interval"`
	// Samples holds a row for each sample, with a value for each charted thing.
	Samples [][]num.Number `json:"samples"`
}

// nextSample is the tick of the next sample.
func (j *journal) nextSample(charting bool) int64 {
	if h := &j.History; charting && h.Interval > 0 {
		return h.Interval * int64(len(h.Samples))
	}
	return never
}

// charted lists the things that have a series: resources, unit kinds, numeric variables and producers, up to a limit of each.
func (w *WorldData) charted() []*thing {
	var list []*thing
	var counts [bytecode.UnitKind + 1]int
	for _, t := range w.things {
		shown := t.Kind == bytecode.Resource || t.Kind == bytecode.UnitKind || t.producer != nil || t.Type == bytecode.Number || t.Type == bytecode.Fixed
		if shown && !t.Local && counts[t.Kind] < maxSeries {
			counts[t.Kind]++
			list = append(list, t)
		}
	}
	return list
}

func (s *Session) sample(w *WorldData) {
	h := &s.journal.History
	if h.Interval == 0 {
		h.Interval = firstInterval
	}
	most := maxSamples
	if h.Interval <= s.horizon/maxSamples {
		most = passingSamples
	}
	if h.Samples = append(h.Samples, s.chartRow(w)); len(h.Samples) > most {
		for i := 0; 2*i < len(h.Samples); i++ {
			h.Samples[i] = h.Samples[2*i]
		}
		h.Samples, h.Interval, h.Epoch = h.Samples[:(len(h.Samples)+1)/2], 2*h.Interval, h.Epoch+1
	}
}

// chartRow reads each charted thing now.
func (s *Session) chartRow(w *WorldData) []num.Number {
	if w.series == nil {
		w.series = w.charted()
	}
	row := make([]num.Number, len(w.series))
	for i, t := range w.series {
		switch {
		case t.producer != nil:
			// A rate that faults is charted as zero; the next tick meets the fault.
			_ = s.try(func() { row[i] = s.outputOf(t.producer) })
		case t.stock != nil:
			row[i] = t.amount()
		case t.Kind == bytecode.UnitKind:
			row[i] = s.population(t)
		case t.Type == bytecode.Fixed:
			row[i] = t.value.x.Number()
		default:
			row[i] = t.value.number
		}
	}
	return row
}

// Chart fills in the last world's history. Only marks are kept without [Options.Chart].
func (s *Session) Chart(chart *view.Chart) {
	h := &s.journal.History
	*chart = view.Chart{
		Epoch: h.Epoch, Ticks: make([]int64, len(h.Samples)), Marks: append([]view.Mark{}, s.journal.Marks...),
		Amounts: []view.Series{}, Variables: []view.Series{}, Outputs: []view.Series{},
	}
	if s.last == nil {
		return
	}
	for i := range chart.Ticks {
		chart.Ticks[i] = int64(i) * h.Interval
	}
	samples := h.Samples
	// The chart of a run that was stopped ends where the run did.
	if n := len(samples); s.status == Stopped && n > 0 && chart.Ticks[n-1] < s.last.tick {
		chart.Ticks, samples = append(chart.Ticks, s.last.tick), append(samples[:n:n], s.chartRow(s.last))
	}
	for column, t := range s.last.charted() {
		series := view.Series{Name: t.qualified(s.labelOf(t)), Values: make([]string, len(samples))}
		for i, row := range samples {
			series.Values[i] = row[column].String()
		}
		switch {
		case t.producer != nil:
			series.Into = t.producer.into()
			chart.Outputs = append(chart.Outputs, series)
		case t.stock != nil || t.Kind == bytecode.UnitKind:
			chart.Amounts = append(chart.Amounts, series)
		default:
			chart.Variables = append(chart.Variables, series)
		}
	}
	for _, t := range s.last.things {
		if t.reached {
			chart.Marks = append(chart.Marks, view.Mark{Tick: t.reachedAt, Kind: "milestone", Name: t.qualified(t.Name), Count: 1})
		}
	}
	slices.SortStableFunc(chart.Marks, func(a, b view.Mark) int { return cmp.Compare(a.Tick, b.Tick) })
}
