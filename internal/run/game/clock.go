package game

import (
	"errors"
	"math"
	"time"

	"tickloom/sim"
)

// maxTime is the longest that a replay may last.
const maxTime = 100 * 365 * 24 * time.Hour

// A clock is the time that the host has given, which the session may not have reached yet.
type clock struct {
	Target time.Duration `json:"target,string"`
	// Agenda holds the comings and goings on the way there, in order.
	Agenda []appointment `json:"agenda,omitempty"`
	// fraction is the part of a nanosecond by which Target is short, without which 144 frames would not make a second.
	fraction float64
}

type appointment struct {
	At      time.Duration `json:"at,string"`
	Command string        `json:"command"`
}

// Pass gives the game time, which [Game.Work] then runs. Time below zero counts as none, since clocks do go back.
// If the player was away for it, a Player with no visits leaves at its start and is back at its end.
func (g *Game) Pass(milliseconds float64, away bool) error {
	c := &g.clock
	nanoseconds := max(milliseconds, 0)*float64(time.Millisecond) + c.fraction
	if math.IsNaN(nanoseconds) || nanoseconds > float64(maxTime-c.Target) {
		return &Error{Invalid, errors.New("the time must be a number of milliseconds, and a game may last at most 100 years")}
	}
	from, span := c.Target, max(time.Duration(math.Round(nanoseconds)), 0)
	c.Target, c.fraction = from+span, nanoseconds-float64(span)
	switch last := len(c.Agenda) - 1; {
	case !away || span == 0:
	case last >= 0 && c.Agenda[last].At == from:
		// They left again before they were back, so it is one absence, under one offline cap.
		c.Agenda[last].At = c.Target
	default:
		c.Agenda = append(c.Agenda, appointment{from, "away"}, appointment{c.Target, "back"})
	}
	return nil
}

// Work runs a few milliseconds' worth of the time that has been given, and reports whether none is left.
func (g *Game) Work() (done bool) {
	c, s := &g.clock, g.session
	g.changed()
	defer g.events.noteFault(s)
	for {
		until := c.Target
		if len(c.Agenda) > 0 {
			until = c.Agenda[0].At
		}
		if _, done := s.Advance(until - s.Position().Time); !done {
			return false
		}
		if s.Status() != sim.Running {
			*c = clock{Target: s.Position().Time}
		}
		if len(c.Agenda) == 0 {
			return true
		}
		// A world with no Player, or with one who keeps to their own visits, refuses, and just runs on.
		_ = g.Apply(sim.Command{Type: c.Agenda[0].Command})
		c.Agenda = c.Agenda[1:]
	}
}

// Advance is [Game.Pass], and then [Game.Work] until it is done or has taken a budget of milliseconds.
func (g *Game) Advance(milliseconds float64, away bool, budget float64) (done bool, err error) {
	if math.IsNaN(budget) {
		return false, &Error{Invalid, errors.New("the budget must be a number of milliseconds")}
	}
	if err := g.Pass(milliseconds, away); err != nil {
		return false, err
	}
	for began := time.Now(); !g.Work(); {
		if inMilliseconds(time.Since(began)) >= budget {
			return false, nil
		}
	}
	return true, nil
}

// Forgo gives up the time that has been given and not yet run. A player who is away for it is back at the next [Game.Work].
func (g *Game) Forgo() {
	c := &g.clock
	c.Target = g.session.Position().Time
	for i := range c.Agenda {
		c.Agenda[i].At = c.Target
	}
}

// Behind is the milliseconds that have been given and not yet run.
func (g *Game) Behind() float64 { return inMilliseconds(g.clock.Target - g.session.Position().Time) }

func inMilliseconds(span time.Duration) float64 { return float64(span) / float64(time.Millisecond) }
