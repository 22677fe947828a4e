package fit

import (
	"math"
	"strings"

	"tickloom/graph"
	"tickloom/internal/spell"
	"tickloom/sim/view"
)

// An Answer is the best values found, and what real runs of them gave. While a fit goes on, one with no Targets says only how many runs it has made.
type Answer struct {
	Runs int `json:"runs"`
	// Met is true if every target is.
	Met     bool         `json:"met"`
	Targets []Arrival    `json:"targets,omitempty"`
	Changes []Change     `json:"changes,omitempty"`
	Edits   []graph.Edit `json:"edits,omitempty"`
	// Notes name what was to vary but could not, or did nothing.
	Notes []string `json:"notes,omitempty"`
	// Error is why a run of these values failed, if one did.
	Error string `json:"error,omitempty"`

	// hemmed is true if a missed target would have a cell pass a neighbour that may not move.
	hemmed bool
}

// An Arrival is when one scenario's milestone falls, in ticks of its target's clock. A time is nil for never.
type Arrival struct {
	view.Target
	Scenario string `json:"scenario"`
	Before   *int64 `json:"before"`
	After    *int64 `json:"after"`
	Met      bool   `json:"met"`
	// Why says what kept it from its target.
	Why string `json:"why,omitempty"`
}

// A Change is one value, as it is typed now and as it would be.
type Change struct {
	Name string `json:"name"`
	From string `json:"from"`
	To   string `json:"to"`
}

func (a Answer) missed() (count int) {
	for _, t := range a.Targets {
		if !t.Met {
			count++
		}
	}
	return count
}

func ticksOf(r reading) *int64 {
	if r.value == nil {
		return nil
	}
	ticks, _ := r.value.Int64()
	return &ticks
}

func (s *search) answer(t *trial) Answer {
	a := Answer{Runs: s.runs, Met: t.meetsAll(), Edits: s.edits(t.values, true), Error: t.complaint}
	for i, aim := range s.aims {
		a.Targets = append(a.Targets, Arrival{
			Target: aim.target, Scenario: s.scenarios[aim.scenario].Name,
			Before: ticksOf(s.trials[0].readings[i]), After: ticksOf(t.readings[i]), Met: t.readings[i].met,
		})
	}
	for j, d := range s.dials {
		if t.values[j].Cmp(d.was) != 0 {
			a.Changes = append(a.Changes, Change{d.name, strings.TrimSpace(d.text), d.spell(t.values[j])})
		}
	}
	return a
}

// explain says of each target that is missed what all the trials show to be in its way.
func (s *search) explain(a *Answer, final *trial) {
	for i := range a.Targets {
		if !final.readings[i].met {
			a.Targets[i].Why = s.obstacle(final, i)
			_, hemmed := s.held(final, i)
			a.hemmed = a.hemmed || hemmed != nil
		}
	}
	if len(s.trials) >= s.mostRuns/s.runsATrial()-1 && !a.Met {
		a.Notes = append(a.Notes, "the search ended at the limit on runs")
	}
}

func (s *search) obstacle(final *trial, i int) string {
	var rivals []int
	early, late, reached := false, false, false
	for _, t := range s.trials {
		if !s.admits(t) {
			continue
		}
		early, late, reached = early || t.side(i) < 0, late || t.side(i) > 0, reached || t.readings[i].value != nil
		if lost := t.loses(final); t.readings[i].met && lost != nil && (rivals == nil || len(lost) < len(rivals)) {
			rivals = lost
		}
	}
	switch {
	case rivals != nil:
		var names []string
		for _, k := range rivals {
			names = append(names, s.title(k))
		}
		return "it conflicts with " + listed(names)
	case !reached && final.complaint != "":
		return "the run fails before it"
	case !reached:
		return "it was not reached with any values tried"
	case early && late:
		return "its time jumps from too early to too late"
	}
	switch bound, hemmed := s.held(final, i); {
	case bound != nil:
		return "it is out of reach, with " + listed(bound) + " at a bound"
	case hemmed != nil:
		return "it is out of reach, with " + listed(hemmed) + " against a neighbour in a rising column; let the whole column move"
	}
	return "it is out of reach of what may move"
}

// loses lists the aims that another trial meets and this one does not.
func (t *trial) loses(other *trial) (lost []int) {
	for k, r := range t.readings {
		if !r.met && other.readings[k].met {
			lost = append(lost, k)
		}
	}
	return lost
}

// held names the dials that an aim would have go further than their bounds let them, and those that a cell which may not move holds back.
func (s *search) held(final *trial, i int) (bound, hemmed []string) {
	if s.slopes == nil {
		return nil, nil
	}
	for j, d := range s.dials {
		way, end, given := -s.slopes[i][j]*final.readings[i].miss, d.high, d.most
		if way < 0 {
			end, given = d.low, d.least
		}
		switch {
		case way == 0 || math.Abs(final.levels[j]-end) >= d.pace/10:
		case d.hemmed && (given == nil || math.Abs(d.level(*given)-end) >= d.pace/10):
			hemmed = append(hemmed, d.name)
		default:
			bound = append(bound, d.name)
		}
	}
	return bound, hemmed
}

func (s *search) title(i int) string {
	a := s.aims[i]
	if name := s.scenarios[a.scenario].Name; len(s.scenarios) > 1 && name != "" {
		return a.result.Name + " in " + name
	}
	return a.result.Name
}

// listed spells the first few names as a sentence would.
func listed(names []string) string {
	if len(names) > 4 {
		names = append(names[:3:3], "others")
	}
	return spell.List(names, len(names))
}
