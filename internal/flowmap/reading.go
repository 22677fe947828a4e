package flowmap

import (
	"math"

	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// mostRead bounds a reading, which a live run sends with each frame.
const mostRead = 2 * mostBoxes

// A Reading is one moment of a run, by the keys of boxes and arrows. It has those of a table both open and closed.
// Numbers in its texts stand between ⟨ and ⟩.
type Reading struct {
	Graph string `json:"graph"`
	Ticks int64  `json:"ticks"`
	// Verdict names the bottleneck, if anything is held back.
	Verdict string              `json:"verdict,omitempty"`
	Boxes   map[string]*Gauge   `json:"boxes"`
	Arrows  map[string]*Current `json:"arrows"`
}

// A State is what a box or an arrow has to say for itself.
type State string

// The states. What is Starved lacks an input, and what is Blocked has no room for its output.
const (
	Starved State = "starved"
	Blocked State = "blocked"
	Full    State = "full"
	Empty   State = "empty"
	Locked  State = "locked"
	Idle    State = "idle"
)

// A Gauge is what a box shows.
type Gauge struct {
	Value string `json:"value,omitempty"`
	Note  string `json:"note,omitempty"`
	State State  `json:"state,omitempty"`
	// Fill is a stock's share of its cap, or the pace of what is held back, from 0 to 1.
	Fill       float64 `json:"fill,omitempty"`
	Bottleneck bool    `json:"bottleneck,omitempty"`
	// Factors multiply what it makes.
	Factors []Factor `json:"factors,omitempty"`
}

// A Factor is one step from what a thing makes each to what it really makes.
type Factor struct {
	// Key is the box that it comes from, if one does.
	Key  string `json:"key,omitempty"`
	Name string `json:"name"`
	Text string `json:"text"`
	// Speed is true if it also multiplies what the thing uses.
	Speed bool `json:"speed,omitempty"`
}

// A Current is what an arrow carries.
type Current struct {
	Text string `json:"text"`
	// Weight is from 0, for nothing, to 1. It is negative for a negative rate.
	Weight float64 `json:"weight,omitempty"`
	// Each is the amount for one of its producer.
	Each string `json:"each,omitempty"`

	rate num.Number
}

// A reader makes one reading.
type reader struct {
	*Reading
	code  *bytecode.Program
	flows map[bytecode.ThingID]*view.Flow
	// members lists the things behind each box, and order those boxes.
	members map[Place][]*view.Flow
	order   []Place
	// factors holds the least and the greatest that each upgrade and modifier comes to on a target.
	factors map[Place][2]num.Number
}

// Read measures the session's last world, or gives nil if it has had none. It never changes the run.
func Read(session *sim.Session) *Reading {
	flows, program := session.Flows()
	if flows.Graph == "" {
		return nil
	}
	r := &reader{
		Reading: &Reading{Graph: flows.Graph, Ticks: flows.Ticks, Boxes: map[string]*Gauge{}, Arrows: map[string]*Current{}},
		code:    program.Code(), flows: make(map[bytecode.ThingID]*view.Flow, len(flows.Things)),
		members: map[Place][]*view.Flow{}, factors: map[Place][2]num.Number{},
	}
	for i := range flows.Things {
		f := &flows.Things[i]
		r.flows[f.ID] = f
		if _, drawn := gauges[r.code.Things[f.ID].Kind]; drawn {
			r.gather(f)
		}
		r.noteFactors(f)
	}
	r.smoothLumps(flows.Things)
	for _, at := range r.order {
		r.Boxes[at.key(r.Graph)] = r.gauge(r.members[at])
	}
	for id, value := range flows.Given {
		r.Boxes[placeOfThing(r.code, id).key(r.Graph)] = &Gauge{Note: figure(value) + " this run"}
	}
	r.readModifiers()
	r.readArrows()
	r.markBottleneck(flows.Things)
	return r.Reading
}

// boxesOf lists the boxes that may stand for a place: its row's, and its closed table's.
func boxesOf(at Place) []Place {
	if at.Row == 0 {
		return []Place{at}
	}
	return []Place{at, at.whole()}
}

func (r *reader) gather(f *view.Flow) {
	for _, at := range boxesOf(placeOfThing(r.code, f.ID)) {
		if r.members[at] == nil {
			if len(r.order) == mostRead {
				continue
			}
			r.order = append(r.order, at)
		}
		r.members[at] = append(r.members[at], f)
	}
}

func (r *reader) noteFactors(f *view.Flow) {
	for _, factor := range f.Factors {
		for _, at := range boxesOf(placeOf(r.code, factor.Site)) {
			span, known := r.factors[at]
			if !known {
				span = [2]num.Number{factor.Value, factor.Value}
			}
			r.factors[at] = [2]num.Number{bytecode.Lesser(span[0], factor.Value), bytecode.Greater(span[1], factor.Value)}
		}
	}
}

// readModifiers gives a gauge to what has factors and is no thing.
func (r *reader) readModifiers() {
	for at, span := range r.factors {
		key := at.key(r.Graph)
		if r.members[at] != nil || len(r.order) == mostRead {
			continue
		}
		g := &Gauge{Note: "×" + figure(span[0])}
		if span[0].Cmp(span[1]) != 0 {
			g.Note += " to ×" + figure(span[1])
		} else if span[0].Cmp(num.FromInt(1)) == 0 {
			g.State = Idle
		}
		r.Boxes[key] = g
	}
}

func (r *reader) readArrows() {
	type pair struct {
		from, to Place
		verb     Verb
	}
	currents := map[pair]*Current{}
	for _, at := range r.order {
		members := r.members[at]
		for _, f := range members {
			t := &r.code.Things[f.ID]
			carry := func(verb Verb, streams []view.Stream) {
				for _, s := range streams {
					for _, stock := range boxesOf(placeOfThing(r.code, s.Stock)) {
						key := pair{at, stock, verb}
						if verb == Feeds {
							key.from, key.to = stock, at
						}
						c := currents[key]
						if c == nil {
							c = &Current{}
							currents[key] = c
						}
						if c.rate = c.rate.Add(s.Rate); len(members) == 1 && !s.Each.IsZero() {
							c.Each = figure(s.Each)
						}
						if c.Each != "" && (t.Kind == bytecode.Recipe || t.Kind == bytecode.Loot) {
							c.Text = c.Each + " each"
						}
					}
				}
			}
			carry(Feeds, f.Inputs)
			if carry(Makes, f.Outputs); t.Kind == bytecode.Loot {
				carry(Feeds, f.Prices)
			}
		}
	}
	for key, c := range currents {
		if !c.rate.IsZero() {
			c.Text = perTime(c.rate)
		}
		r.Arrows[arrowKey(key.from.key(r.Graph), key.verb, key.to.key(r.Graph))] = c
	}
	weigh(r.Arrows)
}

// weigh sets weights by the logarithm of each rate. Most of a weight is its rank among the others, so that 1e300
// stands out from 1e298, and the rest is its size, so that a lone arrow still swells.
func weigh(currents map[string]*Current) {
	const leastSpan = 1.5
	size := func(c *Current) float64 {
		mantissa, exponent := scientific(c.rate)
		return float64(exponent) + math.Log10(mantissa)
	}
	least, most := math.Inf(1), math.Inf(-1)
	for _, c := range currents {
		if !c.rate.IsZero() {
			least, most = min(least, size(c)), max(most, size(c))
		}
	}
	for _, c := range currents {
		if !c.rate.IsZero() {
			rank, own := 1-(most-size(c))/max(most-least, leastSpan), 0.5+math.Atan(size(c))/math.Pi
			c.Weight = float64(c.rate.Sign()) * math.Round(max(2, 65*rank+35*own)) / 100
		}
	}
}
