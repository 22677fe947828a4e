// Package playtest owns what a designer is told of a tester's save: how far they have got, and where they stopped.
package playtest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/run/game"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/num"
	"tickloom/sim/view"
	"tickloom/store"
)

// mostListed bounds each list of a [Progress], and so the row that holds it.
const mostListed = 400

// Progress is a tester's game as they last left it. Its times are ticks.
type Progress struct {
	Status sim.Status `json:"status"`
	Error  *sim.Fault `json:"error,omitempty"`
	Ticks  int64      `json:"ticks"`
	Hash   string     `json:"hash"`
	// Played is how long the game has been in view, over so many visits.
	Played int64 `json:"played"`
	Visits int64 `json:"visits"`
	// Milestones are those reached, the earliest first.
	Milestones []Milestone `json:"milestones"`
	// Last is their last purchase or prestige, and Next the purchase that is nearest, if any is in sight.
	Last *Last `json:"last,omitempty"`
	Next *Next `json:"next,omitempty"`
	// Holdings are their resources.
	Holdings map[string]string `json:"holdings"`
}

// A Milestone has a time played only in a world with a Player.
type Milestone struct {
	Name   string `json:"name"`
	Tick   int64  `json:"tick"`
	Played *int64 `json:"played,omitempty"`
}

// Last names an item or a prestige layer. Its name may be unknown after very many.
type Last struct {
	Name string `json:"name"`
	Tick int64  `json:"tick"`
}

// Next is an item, and the seconds until it can be paid for.
type Next struct {
	Name string `json:"name"`
	Wait string `json:"wait"`
}

// diary is what static/js/game/client.js keeps with a save. A save from elsewhere has none.
type diary struct{ Serial, Played, Visits int64 }

// Read opens a save where it was made, without playing it again, and gives its project too.
func Read(ctx context.Context, save []byte) (store.Play, *graph.Project, error) {
	contents, err := game.Unpack(save)
	if err != nil {
		return store.Play{}, nil, failure.Of(err)
	}
	program, err := nodes.CompileStored(contents.Project)
	if err != nil {
		return store.Play{}, nil, failure.New(failure.Invalid, "the save's project has problems: %v", err)
	}
	session, err := sim.Restore(ctx, program, contents.Snapshot, sim.Options{})
	if _, known := failure.As(err); err != nil && !known {
		err = failure.Of(err)
	}
	if err != nil {
		return store.Play{}, nil, err
	}
	var d diary
	_ = json.Unmarshal(contents.Extra, &d) // which leaves out what it cannot read
	progress, err := json.Marshal(progressOf(session, d))
	return store.Play{Save: save, Progress: progress, Serial: d.Serial}, contents.Project, errors.Join(err, context.Cause(ctx))
}

func progressOf(session *sim.Session, d diary) Progress {
	var shown view.Run
	session.Inspect(&shown)
	p := Progress{
		Status: session.Status(), Error: session.Fault(), Ticks: shown.Ticks, Hash: session.Hash(), Played: d.Played / 50 * 3, Visits: max(d.Visits, 1),
		Milestones: []Milestone{}, Last: lastOf(session), Next: nextOf(&shown), Holdings: map[string]string{},
	}
	if shown.Player != nil {
		p.Played = shown.Player.Played
	}
	for _, m := range shown.Milestones {
		if m.Reached && len(p.Milestones) < mostListed {
			p.Milestones = append(p.Milestones, Milestone{m.Name, m.Tick, m.Played})
		}
	}
	slices.SortStableFunc(p.Milestones, func(a, b Milestone) int { return cmp.Compare(a.Tick, b.Tick) })
	for _, r := range shown.Resources[:min(len(shown.Resources), mostListed)] {
		p.Holdings[r.Name] = r.Amount
	}
	return p
}

func lastOf(session *sim.Session) *Last {
	var chart view.Chart
	session.Chart(&chart)
	for _, mark := range slices.Backward(chart.Marks) {
		if mark.Kind != "milestone" {
			return &Last{mark.Name, mark.Tick}
		}
	}
	return nil
}

func nextOf(shown *view.Run) (next *Next) {
	items := slices.Clone(shown.Shop)
	for _, recipe := range shown.Recipes {
		items = append(items, recipe.Item)
	}
	for _, loot := range shown.Loot {
		items = append(items, loot.Item)
	}
	var least num.Number
	for _, item := range items {
		if wait, err := num.Parse(item.Wait); err == nil && !item.Locked && !item.Maxed && (next == nil || wait.Cmp(least) < 0) {
			next, least = &Next{item.Name, item.Wait}, wait
		}
	}
	return next
}
