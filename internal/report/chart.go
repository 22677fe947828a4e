package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"tickloom/internal/balance"
	"tickloom/internal/balance/headless"
	"tickloom/internal/spell"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A chart's plot in the units of its picture, which the template draws round it.
const (
	plotWidth, plotHeight = 380, 190
	// mostLines is how many colours there are.
	mostLines = 8
)

// A chart is some series over time on a logarithmic scale, each as its median and the band from its 10th to its 90th percentile.
type chart struct {
	Title         string
	Lines         []line
	Times, Levels []notch
	// Marks are the milestones' medians.
	Marks []notch
	// Omitted counts the series that have no colour left.
	Omitted int
}

type line struct{ Name, Last, Path, Band string }

type notch struct {
	At   float64
	Text string
}

func chartsOf(c balance.Cohort, milestones []headless.Result) (charts []chart) {
	b := c.Bands
	if b == nil {
		return nil
	}
	end := b.P50.Ticks[len(b.P50.Ticks)-1]
	for _, measure := range []struct {
		title             string
		low, median, high []view.Series
	}{{"amounts", b.P10.Amounts, b.P50.Amounts, b.P90.Amounts}, {"output a second, while producing", atWork(b.P10.Outputs), atWork(b.P50.Outputs), atWork(b.P90.Outputs)}} {
		p := plot{ticks: b.P50.Ticks}
		drawn := p.fit(measure.low, measure.high)
		if len(drawn) == 0 || end == 0 {
			continue
		}
		ch := chart{Title: label(c.Scenario) + ": " + measure.title, Times: p.times(), Levels: p.levels(), Omitted: max(len(drawn)-mostLines, 0)}
		for _, i := range drawn[:min(len(drawn), mostLines)] {
			median := measure.median[i]
			l := line{Name: median.Name, Last: spell.Number(parse(median.Values[len(median.Values)-1])), Path: p.path(median.Values)}
			if c.Runs > 1 {
				l.Band = p.band(measure.low[i].Values, measure.high[i].Values)
			}
			ch.Lines = append(ch.Lines, l)
		}
		for _, milestone := range milestones {
			if tick := ticksOf(c.Spreads[milestone.Key].P50); tick <= end {
				ch.Marks = append(ch.Marks, notch{p.x(tick), milestone.Name})
			}
		}
		charts = append(charts, ch)
	}
	return charts
}

// atWork holds outputs at their last values wherever all are zero, as when an Offline Cap has run out. The lines would be all gaps otherwise.
func atWork(outputs []view.Series) []view.Series {
	held := slices.Clone(outputs)
	for i := range held {
		held[i].Values = slices.Clone(held[i].Values)
	}
	for point := 1; len(held) > 0 && point < len(held[0].Values); point++ {
		if !slices.ContainsFunc(held, func(s view.Series) bool { return s.Values[point] != "0" }) {
			for _, s := range held {
				s.Values[point] = s.Values[point-1]
			}
		}
	}
	return held
}

func parse(value string) num.Number {
	n, _ := num.Parse(value) // The engine wrote it.
	return n
}

// heightOf is a value's power of ten, unless it is not above zero.
func heightOf(value string) (height float64, drawn bool) {
	n := parse(value)
	return spell.Log10(n), n.Sign() > 0
}

// A plot spans some ticks, and the powers of ten from low to high, in steps.
type plot struct {
	ticks           []int64
	low, high, step float64
}

// fit chooses the series that are ever above zero, the highest first if there are too many, and spans them.
func (p *plot) fit(lows, highs []view.Series) (drawn []int) {
	peaks := map[int]float64{}
	for i, series := range highs {
		peaks[i] = math.Inf(-1)
		for _, value := range series.Values {
			if height, above := heightOf(value); above {
				peaks[i] = max(peaks[i], height)
			}
		}
		if !math.IsInf(peaks[i], -1) {
			drawn = append(drawn, i)
		}
	}
	if len(drawn) > mostLines {
		slices.SortStableFunc(drawn, func(a, b int) int { return cmp.Compare(peaks[b], peaks[a]) })
		slices.Sort(drawn[:mostLines])
	}
	p.low, p.high = math.Inf(1), math.Inf(-1)
	for _, i := range drawn[:min(len(drawn), mostLines)] {
		// A dip to next to nothing would flatten the rest.
		p.low, p.high = min(p.low, peaks[i]), max(p.high, peaks[i])
		for _, value := range lows[i].Values {
			if height, above := heightOf(value); above {
				p.low = min(p.low, max(height, min(peaks[i]-2, -1)))
			}
		}
	}
	if p.step = 1; p.high-p.low > 6 {
		p.step = 3 * math.Ceil((p.high-p.low)/18)
	}
	p.low, p.high = p.step*math.Floor(p.low/p.step), p.step*(math.Floor(p.high/p.step)+1)
	return drawn
}

func tenths(n float64) float64 { return math.Round(10*n) / 10 }

func (p *plot) x(tick int64) float64 {
	return tenths(plotWidth * float64(tick) / float64(p.ticks[len(p.ticks)-1]))
}

func (p *plot) y(height float64) float64 {
	return tenths(plotHeight * min((p.high-height)/(p.high-p.low), 1))
}

func (p *plot) levels() (notches []notch) {
	for i := range int(math.Round((p.high-p.low)/p.step)) + 1 {
		height := p.low + float64(i)*p.step
		notches = append(notches, notch{p.y(height), spell.Power(height)})
	}
	return notches
}

func (p *plot) times() (notches []notch) {
	const minute, hour, day = 60, 3600, 86400
	end, step := p.ticks[len(p.ticks)-1], int64(0)
	for _, seconds := range []int64{1, 5, 15, 30, minute, 2 * minute, 5 * minute, 15 * minute, 30 * minute, hour, 2 * hour, 6 * hour, 12 * hour, day, 2 * day, 5 * day, 10 * day, 30 * day, 90 * day, 365 * day, 3650 * day} {
		if step = 60 * seconds; end/step <= 7 {
			break
		}
	}
	for tick := int64(0); tick <= end; tick += step {
		notches = append(notches, notch{p.x(tick), spell.Time(tick)})
	}
	return notches
}

// path draws a series, with gaps where it is not above zero.
func (p *plot) path(values []string) string {
	var path strings.Builder
	pen := "M"
	for i, value := range values {
		height, above := heightOf(value)
		if !above {
			pen = "M"
			continue
		}
		fmt.Fprintf(&path, "%s%g %g", pen, p.x(p.ticks[i]), p.y(height))
		pen = "L"
	}
	return path.String()
}

// band outlines what lies between two series. What is not above zero lies on the floor.
func (p *plot) band(lows, highs []string) string {
	var out, back []string
	point := func(i int, value string) string {
		height, above := heightOf(value)
		if !above {
			height = p.low
		}
		return fmt.Sprintf("%g %g", p.x(p.ticks[i]), p.y(height))
	}
	for i := range p.ticks {
		out, back = append(out, point(i, highs[i])), append(back, point(i, lows[i]))
	}
	slices.Reverse(back)
	return "M" + strings.Join(append(out, back...), "L") + "Z"
}
