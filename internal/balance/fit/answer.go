package fit

import (
	"math"
	"strings"

	"tickloom/graph"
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
		}
	}
	if len(s.trials) >= s.mostRuns/s.runsATrial()-1 && !a.Met {
		a.Notes = append(a.Notes, "the search ended at the limit on runs")
	}
}

func (s *search) obstacle(final *trial, i int) string {
	var rivals []string
	early, late, reached := false, false, false
	for _, t := range s.trials {
		if !s.admits(t) {
			continue
		}
		early, late, reached = early || t.side(i) < 0, late || t.side(i) > 0, reached || t.readings[i].value != nil
		var lost []string
		for k, r := range t.readings {
			if t.readings[i].met && !r.met && final.readings[k].met {
				lost = append(lost, s.title(k))
			}
		}
		if lost != nil && (rivals == nil || len(lost) < len(rivals)) {
			rivals = lost
		}
	}
	switch {
	case rivals != nil:
		return "it conflicts with " + listed(rivals)
	case !reached && final.complaint != "":
		return "the run fails before it"
	case !reached:
		return "it was not reached with any values tried"
	case early && late:
		return "its time jumps from too early to too late"
	}
	if held := s.held(final, i); held != nil {
		return "it is out of reach, with " + listed(held) + " at a bound"
	}
	return "it is out of reach of what may move"
}

// held names the dials that an aim would have go further than their bounds or their neighbours let them.
func (s *search) held(final *trial, i int) (names []string) {
	if s.slopes == nil {
		return nil
	}
	for j, d := range s.dials {
		way, bound := -s.slopes[i][j]*final.readings[i].miss, d.high
		if way < 0 {
			bound = d.low
		}
		if way != 0 && math.Abs(final.levels[j]-bound) < d.pace/10 {
			names = append(names, d.name)
		}
	}
	return names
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
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
