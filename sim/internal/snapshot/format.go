// Package snapshot owns a run as data: the format, its hash, and the keys by which it names the parts of a project.
// Each package that holds state fills in its own part.
package snapshot

import (
	"encoding/json"
	"fmt"
	"time"

	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// Version is that of the format.
const Version = 1

// A File is a whole snapshot. It names nodes by their ids and call paths,
// never by address, so that the compiler can change between releases.
type File struct {
	Version int     `json:"version"`
	State   State   `json:"state"`
	Pace    Pace    `json:"pace"`
	Journal Journal `json:"journal"`
}

func encode(saved any) []byte {
	data, _ := json.Marshal(saved) // none of these types can fail
	return data
}

// Decode reads a file.
func Decode(data []byte) (*File, error) {
	var f File
	err := json.Unmarshal(data, &f)
	if f.Version > Version {
		return nil, fmt.Errorf("the snapshot has version %d, and this Tickloom reads up to %d; use a newer one", f.Version, Version)
	}
	if err != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	return &f, nil
}

// State is what the hash covers.
type State struct {
	Parameters []Value `json:"parameters,omitempty"`
	Host       bool    `json:"host,omitempty"`
	Bound      bool    `json:"bound,omitempty"`
	World      *World  `json:"world,omitempty"`
	Things     []Thing `json:"things,omitempty"`
	Outputs    []Value `json:"outputs,omitempty"`
	// Whens lists those whose condition was last true.
	Whens   []string `json:"whens,omitempty"`
	Bots    []Bot    `json:"bots,omitempty"`
	Timers  []Timer  `json:"timers,omitempty"`
	Flows   []Flow   `json:"flows,omitempty"`
	Draws   []Draw   `json:"draws,omitempty"`
	Records []Value  `json:"records,omitempty"`
	// Seats is the changes of the seating.
	Seats int    `json:"seats,omitempty"`
	Units *Units `json:"units,omitempty"`
}

// Pace is how the run is being played. It is outside the hash, so that a
// world reaches the same hash at any playspeed, live, headless or skipped ahead.
type Pace struct {
	Seed      uint64        `json:"seed,string"`
	Status    string        `json:"status"`
	Fault     *Fault        `json:"fault,omitempty"`
	Started   bool          `json:"started"`
	Time      time.Duration `json:"time"`
	Ticks     int64         `json:"ticks"`
	Playspeed int           `json:"playspeed"`
	Debt      uint64        `json:"debt"`
	// Delays holds the end of each flow's Delay, in the order of the flows.
	Delays []int64 `json:"delays,omitempty"`
	Skip   *Skip   `json:"skip,omitempty"`
	Spent  int64   `json:"spent"`
	Cost   int64   `json:"cost,omitempty"`
	Window int64   `json:"window"`
}

// A Fault is what made the run fail.
type Fault struct {
	Message string `json:"message"`
	Graph   string `json:"graph"`
	Node    string `json:"node"`
	Tick    int64  `json:"tick"`
}

// A Skip is a Fast Forward that a player has asked for.
type Skip struct {
	Begun       int64 `json:"begun"`
	End         int64 `json:"end"`
	ToMilestone bool  `json:"toMilestone,omitempty"`
}

// A Journal is what the run has noted about itself. It is outside the hash.
type Journal struct {
	Notes
	Logged int64  `json:"logged"`
	Lines  []Line `json:"lines,omitempty"`
	// Lost lists the items that were bought, and then reset.
	Lost []string `json:"lost,omitempty"`
}

// Notes are about the last world.
type Notes struct {
	// LastEvent is the tick of the last purchase or prestige.
	LastEvent int64 `json:"lastEvent"`
	// LastPlayed is the ticks that the player had played by then.
	LastPlayed int64       `json:"lastPlayed,omitempty"`
	Gaps       []view.Gap  `json:"gaps"`
	Marks      []view.Mark `json:"marks"`
	// MarkWidth is the span of ticks within which marks of a kind are merged.
	MarkWidth int64   `json:"markWidth"`
	History   History `json:"history"`
}

// A History holds samples at even intervals from tick 0.
type History struct {
	Epoch    int   `json:"epoch"`
	Interval int64 `json:"interval"`
	// Samples holds a row for each sample, with a value for each charted thing.
	Samples [][]num.Number `json:"samples"`
}

// A Line is one of the log's.
type Line struct {
	Value
	Tick    int64  `json:"tick"`
	Message string `json:"message"`
}

// A Value is a value of any type, under the key of what holds it.
type Value struct {
	At    string `json:"at"`
	Type  string `json:"type,omitempty"`
	Value string `json:"value,omitempty"`
}

// A World is the last one made.
type World struct {
	Graph    string `json:"graph"`
	Serial   int64  `json:"serial"`
	Tick     int64  `json:"tick"`
	Disposed bool   `json:"disposed,omitempty"`
}

// A Bot is an Auto Buy's plans.
type Bot struct {
	At    string   `json:"at"`
	Open  []string `json:"open,omitempty"`
	Pick  string   `json:"pick,omitempty"`
	Stale bool     `json:"stale,omitempty"`
	// Played is true once it has been active. It is outside the hash.
	Played bool `json:"played,omitempty"`
	// Plan is for a bot with several currencies, or one that keeps its bank and has no picks. It follows from the run so far, and is outside the hash.
	Plan *Plan `json:"plan,omitempty"`
}

// A Plan is all that a bot saves for, and the items that it watches until they pass its where.
type Plan struct {
	Picks    []Pick   `json:"picks"`
	Unwanted []string `json:"unwanted,omitempty"`
}

// A Pick is an item, and a bit for each of its currencies that it was short of.
type Pick struct {
	Item   string `json:"item"`
	Lacked uint64 `json:"lacked,string"`
}

// A Timer is an Every.
type Timer struct {
	At  string        `json:"at"`
	Due ticks.Instant `json:"due"`
}

// A Flow waits at a node, which says which of the later fields it has.
type Flow struct {
	At      string        `json:"at"`
	Origin  string        `json:"origin"`
	Loops   []Loop        `json:"loops,omitempty"`
	Outputs []Value       `json:"outputs,omitempty"`
	Due     ticks.Instant `json:"due,omitzero"`
	Item    string        `json:"item,omitempty"`
	Count   num.Number    `json:"count,omitzero"`
	Most    bool          `json:"most,omitempty"`
	Begun   int64         `json:"begun,omitempty"`
	End     int64         `json:"end,omitempty"`
}

// A Loop is one that a flow is inside.
type Loop struct {
	At    string `json:"at"`
	Index int64  `json:"index"`
	Count int64  `json:"count,omitempty"`
}

// A Draw counts one place's draws on the present tick.
type Draw struct {
	At    string `json:"at"`
	Count int64  `json:"count"`
}

// Units are the last world's, if it has a kind of them.
type Units struct {
	Spawned int64      `json:"spawned"`
	Kinds   []UnitKind `json:"kinds"`
	// Things lists those that units hold refs to. In a column, such a ref is a place in this list, from 1.
	Things []string `json:"things,omitempty"`
}

// A UnitKind is the columns of one kind.
type UnitKind struct {
	At      string   `json:"at"`
	Columns [][]byte `json:"columns"`
}
