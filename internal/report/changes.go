package report

import (
	"context"
	"fmt"
	"math"
	"slices"

	"tickloom/internal/balance"
	"tickloom/internal/balance/headless"
	"tickloom/internal/spell"
)

// changes is what is different since an earlier version, and what that did to the pacing.
type changes struct {
	Since string
	Edits []edit
	// Omitted counts the edits that are not listed.
	Omitted int
	Moves   []move
	// Trouble says why some of the earlier version could not be run.
	Trouble []string
}

// A move is a milestone that the median player of a scenario reaches at another time than before.
type move struct{ Scenario, Name, Before, After, Shift, Tone string }

func (p *Plan) changes(ctx context.Context, milestones []headless.Result, cohorts []balance.Cohort) (*changes, error) {
	c := &changes{Since: p.SinceName, Edits: editsBetween(p.Since, p.runner.Project)}
	if c.Omitted = max(len(c.Edits)-mostEdits, 0); len(c.Edits) == 0 {
		return c, nil
	}
	c.Edits = c.Edits[:len(c.Edits)-c.Omitted]
	var older *headless.Runner
	var err error
	if !p.runner.Job.Hold(ctx, func() { older, err = headless.NewStoredRunner(p.Since, p.runner.Limit, p.runner.Job) }) || err != nil {
		c.Trouble = append(c.Trouble, "That version has problems and cannot run, so its pacing is not compared.")
		return c, ctx.Err()
	}
	for _, now := range cohorts {
		var before []balance.Cohort
		players, err := balance.NewPlayers(older, balance.PlayersRequest{Scenarios: []string{now.Scenario}, Seeds: p.Seeds})
		if err == nil {
			before, err = p.cohorts(ctx, players, "Playing the earlier version,")
		}
		if err != nil {
			c.Trouble = append(c.Trouble, fmt.Sprintf("%s is not compared, since in that version %v.", label(now.Scenario), err))
			continue
		}
		if before[0].Error != nil {
			c.Trouble = append(c.Trouble, fmt.Sprintf("In that version, %s of %s failed.", spell.Count(before[0].Failed, "run"), label(now.Scenario)))
		}
		was, is := headless.Origins(p.Since, players.Results), headless.Origins(p.runner.Project, milestones)
		for _, milestone := range milestones {
			// A milestone that was renamed is still compared with itself.
			at := slices.IndexFunc(players.Results, func(r headless.Result) bool { return r.Key == milestone.Key })
			if origin := is[milestone.Key]; at < 0 && origin != "" {
				at = slices.IndexFunc(players.Results, func(r headless.Result) bool { return was[r.Key] == origin })
			}
			if at >= 0 {
				c.compare(now.Scenario, milestone.Name, before[0].Spreads[players.Results[at].Key].P50, now.Spreads[milestone.Key].P50)
			}
		}
	}
	return c, ctx.Err()
}

func (c *changes) compare(scenario, name, before, after string) {
	m := move{Scenario: scenario, Name: name, Before: when(before), After: when(after), Tone: "late"}
	switch from, to := ticksOf(before), ticksOf(after); {
	case from == to:
		return
	case to == math.MaxInt64:
		m.Shift = "No longer reached"
	case from == math.MaxInt64:
		m.Shift, m.Tone = "Now reached", "early"
	case to < from:
		m.Shift, m.Tone = spell.Time(from-to)+" sooner", "early"
	default:
		m.Shift = spell.Time(to-from) + " later"
	}
	c.Moves = append(c.Moves, m)
}
