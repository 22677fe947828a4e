package view

import "time"

// A Window is what Tickloom's own pages and tools may do with a session, beyond what any Go program may.
type Window interface {
	// Inspect fills in what a page shows of the run. A value that would fault is left empty.
	Inspect(*Run)
	// Chart fills in the last world's history. Only marks are kept unless the options were [Charted].
	Chart(*Chart)
	// Arena fills in the last world's units.
	Arena(*Arena)
	// Unit answers with one unit's fields.
	Unit(*Unit)
	// Probe answers with what a node's output last gave.
	Probe(*Probe)
	// Outline fills in what the balancing tools need.
	Outline(*Outline)
	// Break sets the breakpoints, or with nil clears them. A hit is noted in them,
	// and makes Advance and Seek return once its tick is done.
	Break(*Breaks)
	// SeekWithin is Seek that is also done once the run has had so many ticks.
	SeekWithin(to Position, ticks int64) (done bool)
	// Watch works out Formula nodes of the Idle graph that feed no other node.
	// They may draw, so the session must be a copy that is then thrown away.
	Watch([]Watch)
	// Sample gives a routine's value in a script's newly built world, or nothing if it
	// faults. The session must be a new one that is then thrown away.
	Sample(script, routine int32) string
}

// A Position converts from sim's.
type Position struct {
	Time  time.Duration
	Ticks int64
}

// A Sill holds a session's window. The session embeds it, which exports nothing, since only [Of] can reach it.
type Sill struct{ window Window }

// NewSill holds a window.
func NewSill(w Window) Sill { return Sill{w} }

func (s *Sill) open() Window { return s.window }

// Of gives a *sim.Session's window.
func Of(session interface{ open() Window }) Window { return session.open() }

// Charting is embedded in sim.Options, where only [Charted] can set it.
type Charting bool

func (c *Charting) keep() { *c = true }

// Charted makes sim.Options keep a thinned history of the world's amounts, for [Window.Chart].
func Charted[Options any, P interface {
	*Options
	keep()
}](options Options) Options {
	P(&options).keep()
	return options
}
