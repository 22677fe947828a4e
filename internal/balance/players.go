package balance

import (
	"context"
	"time"

	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

const (
	// DefaultSeeds is how many players of each kind are run unless someone says otherwise.
	DefaultSeeds = 30
	mostSeeds    = 1000
	// fillInterval is how often a cohort that is not complete is shown.
	fillInterval = 400 * time.Millisecond
)

// A Cohort is the players of one scenario, who differ only in luck.
type Cohort struct {
	Scenario string `json:"scenario"`
	// Runs counts those made so far, from seed 0, out of Seeds. A project that draws nothing at random has one.
	Runs  int `json:"runs"`
	Seeds int `json:"seeds"`
	// Spreads are by a result's key. Played has the milestones again in time played, by name, if there is a Player.
	Spreads map[string]headless.Spread `json:"spreads"`
	Played  map[string]headless.Spread `json:"played"`
	Targets []view.Target              `json:"targets"`
	// Failed counts the runs that did, and Error is the first one's.
	Failed int        `json:"failed"`
	Error  *sim.Fault `json:"error,omitempty"`
	Bands  *Bands     `json:"bands,omitempty"`
}

// A PlayersRequest says which scenarios to run, and with how many seeds. The first Charted of them get [Bands].
type PlayersRequest struct {
	Scenarios []string `json:"scenarios"`
	Seeds     int      `json:"seeds"`
	Charted   int      `json:"charted"`
}

// Players runs some scenarios over many seeds.
type Players struct {
	Results []headless.Result

	runner  *headless.Runner
	seeds   int
	tallies []*tally
}

// A tally is a cohort in the making.
type tally struct {
	Cohort
	options sim.Options
	crowd   headless.Crowd
	played  map[string][]num.Number
	strands strands
}

// NewPlayers checks that each scenario can run. The empty name stands for the parameters' own values.
func NewPlayers(runner *headless.Runner, request PlayersRequest) (*Players, error) {
	switch {
	case len(request.Scenarios) == 0 || len(request.Scenarios) > mostScenarios:
		return nil, failure.New(failure.Invalid, "from 1 to %d scenarios can be set side by side", mostScenarios)
	case request.Seeds < 1 || request.Seeds > mostSeeds:
		return nil, failure.New(failure.Invalid, "the number of seeds must be from 1 to %d, not %d", mostSeeds, request.Seeds)
	}
	p := &Players{runner: runner, seeds: 1}
	if runner.Program().Code().DrawsAtRandom() {
		p.seeds = request.Seeds
	}
	for i, name := range request.Scenarios {
		options, outline, err := begin(runner, name)
		if err != nil {
			return nil, err
		}
		options.Chart, p.Results = i < request.Charted, headless.Results(outline)
		cohort := Cohort{Scenario: name, Seeds: p.seeds, Targets: append([]view.Target{}, outline.Targets...)}
		p.tallies = append(p.tallies, &tally{Cohort: cohort, options: options, played: map[string][]num.Number{}})
	}
	return p, nil
}

// Run makes the runs on all cores, a seed of each scenario in turn. It shows each cohort when it is complete, and now and then before that.
func (p *Players) Run(ctx context.Context, show func(Cohort) error) error {
	type run struct {
		headless.Outcome
		of    *tally
		chart *view.Chart
	}
	shown := map[*tally]time.Time{}
	return cores.InOrder(ctx, p.runner.Job, p.seeds*len(p.tallies), func(ctx context.Context, i int) run {
		r := run{of: p.tallies[i%len(p.tallies)]}
		options := r.of.options
		options.Seed = uint64(i / len(p.tallies))
		options.Chart = options.Chart && options.Seed < mostStrands
		r.Outcome = p.runner.Run(ctx, options, func(session *sim.Session) {
			if options.Chart && session.Status() != sim.Running {
				r.chart = new(view.Chart)
				session.Chart(r.chart)
			}
		})
		return r
	}, func(r run) error {
		t := r.of
		if r.Error != nil && r.Error.Node == "" {
			// No node is to blame, so a limit cut it short, and would cut the other seeds short too.
			return failure.New(failure.TooLarge, "%s", r.Error.Message)
		}
		t.add(r.Outcome, r.chart, p.Results)
		if t.Runs < t.Seeds && time.Since(shown[t]) < fillInterval {
			return nil
		}
		shown[t] = time.Now()
		return show(t.sum(p.Results))
	})
}

func (t *tally) add(outcome headless.Outcome, chart *view.Chart, results []headless.Result) {
	t.Runs++
	t.crowd.Add(outcome, results)
	for name, ticks := range outcome.Played {
		t.played[name] = append(t.played[name], num.FromInt(ticks))
	}
	if outcome.Error != nil {
		if t.Failed++; t.Error == nil {
			t.Error = outcome.Error
		}
	}
	if chart != nil {
		t.strands.add(chart)
	}
}

func (t *tally) sum(results []headless.Result) Cohort {
	c := t.Cohort
	c.Spreads, c.Played, c.Bands = map[string]headless.Spread{}, map[string]headless.Spread{}, t.strands.bands()
	for _, result := range results {
		c.Spreads[result.Key] = t.crowd.Spread(result.Key)
	}
	for name, ticks := range t.played {
		c.Played[name] = headless.SpreadOf(ticks, t.Runs)
	}
	return c
}
