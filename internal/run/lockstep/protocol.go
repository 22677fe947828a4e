// Package lockstep owns the protocol by which several browsers play one run.
//
// A [Room] is the server's side and a [Client] a browser's. Both are plain state
// machines, with no goroutine, clock, network or store: their callers carry the
// messages, and may delay, repeat, reorder or lose any [Post] or [Receipt].
package lockstep

import (
	"encoding/json"
	"fmt"
	"time"

	"tickloom/sim"
	"tickloom/sim/bytecode"
)

const (
	// protocolVersion changes whenever a message does.
	protocolVersion = 1
	// TurnSpan is the session time of one turn.
	TurnSpan = 100 * time.Millisecond
	// DefaultDelay is in turns.
	DefaultDelay = 2
	// MaxDelay is also the furthest ahead that an input may be.
	MaxDelay = 20
	// MaxPostSize is in bytes.
	MaxPostSize = 64 << 10

	// checkPeriod is the turns from one comparison of hashes to the next.
	checkPeriod    = 10
	maxCommands    = 16
	maxCommandSize = 1024
	maxRepairs     = 3
)

// Version names the protocol and the engine's rules. A room and its clients must have the same.
func Version() string { return fmt.Sprintf("%d.%d", protocolVersion, bytecode.Version) }

// Settings are a room's own rules.
type Settings struct {
	// Delay is how many turns ahead a seat posts its input.
	Delay int64 `json:"delay"`
	// Strict makes the room wait for ever for a seat.
	Strict bool `json:"strict"`
}

// The names of the events on a room's stream.
const (
	SnapshotEvent = "snapshot"
	TurnEvent     = "turn"
	StatusEvent   = "room"
	// UpdatedEvent says that the client must get the room's project again. It carries the count of its updates.
	UpdatedEvent = "updated"
	// ClosedEvent carries the reason why the client must not connect again.
	ClosedEvent = "closed"
)

// An Event is one message from a room to a member. A stream resumes from the last ID.
type Event struct {
	Name, ID string
	Data     []byte
}

// A Turn is what everyone applies before advancing by [TurnSpan]. Turns count from 0.
type Turn struct {
	Turn     int64         `json:"turn"`
	Commands []sim.Command `json:"commands,omitempty"`
}

// A Snapshot is the referee's session before a turn.
type Snapshot struct {
	// Opening is different each time that the server loads the room.
	Opening int64 `json:"opening"`
	Delay   int64 `json:"delay"`
	Turn    int64 `json:"turn"`
	// Repair asks the client to report how its own session differs.
	Repair bool            `json:"repair,omitempty"`
	Data   json.RawMessage `json:"data"`
}

// A Post is all that a client has to tell and has no receipt for, so any one post makes up for those before it.
type Post struct {
	// Epoch is that of the latest receipt, or 0 from a page that has had none.
	Epoch int64 `json:"epoch"`
	// Reached is how many turns the client has stepped.
	Reached int64 `json:"reached"`
	// Inputs holds the commands of each turn from Turn on.
	Turn       int64               `json:"turn,omitempty"`
	Inputs     [][]json.RawMessage `json:"inputs,omitempty"`
	Check      *Check              `json:"check,omitempty"`
	Difference *Difference         `json:"difference,omitempty"`
}

// A Check is a session's hash before a turn.
type Check struct {
	Turn int64  `json:"turn"`
	Hash string `json:"hash"`
}

// A Receipt answers a post.
type Receipt struct {
	// Epoch rises whenever the room will take none of the inputs that the member may have under way.
	Epoch int64 `json:"epoch"`
	Seat  int   `json:"seat,omitempty"`
	// Kept is the turn after the seat's last input that the room has taken, in any epoch.
	Kept int64 `json:"kept,omitempty"`
	// Next is the turn whose input the room wants next.
	Next int64 `json:"next,omitempty"`
	Away bool  `json:"away,omitempty"`
	// Checked is the turn of the member's latest check.
	Checked int64 `json:"checked,omitempty"`
	// Refused has a reason for each command that was left out of the inputs.
	Refused []string `json:"refused,omitempty"`
}

// encode is for this package's own types, all of which can be encoded.
func encode(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}
