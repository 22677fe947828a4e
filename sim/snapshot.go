package sim

import (
	"encoding/json"
	"time"

	"tickloom/sim/internal/units"
	"tickloom/sim/num"
)

const snapshotVersion = 1

// A snapshot is a run as data. It names nodes by their ids and call paths,
// never by address, so that the compiler can change between releases.
type snapshot struct {
	Version int          `json:"version"`
	State   savedState   `json:"state"`
	Pace    savedPace    `json:"pace"`
	Journal savedJournal `json:"journal"`
}

// savedState is what the hash covers.
type savedState struct {
	Parameters []savedValue `json:"parameters,omitempty"`
	Host       bool         `json:"host,omitempty"`
	Bound      bool         `json:"bound,omitempty"`
	World      *savedWorld  `json:"world,omitempty"`
	Things     []savedThing `json:"things,omitempty"`
	Outputs    []savedValue `json:"outputs,omitempty"`
	// Whens lists those whose condition was last true.
	Whens   []string     `json:"whens,omitempty"`
	Bots    []savedBot   `json:"bots,omitempty"`
	Timers  []savedTimer `json:"timers,omitempty"`
	Flows   []savedFlow  `json:"flows,omitempty"`
	Draws   []savedDraw  `json:"draws,omitempty"`
	Records []savedValue `json:"records,omitempty"`
	// Seats is the changes of the seating.
	Seats int         `json:"seats,omitempty"`
	Units *savedUnits `json:"units,omitempty"`
}

// savedPace is how the run is being played. It is outside the hash, so that a
// world reaches the same hash at any playspeed, live, headless or skipped ahead.
type savedPace struct {
	Seed      uint64        `json:"seed,string"`
	Status    Status        `json:"status"`
	Fault     *Fault        `json:"fault,omitempty"`
	Started   bool          `json:"started"`
	Time      time.Duration `json:"time"`
	Ticks     int64         `json:"ticks"`
	Playspeed int           `json:"playspeed"`
	Debt      uint64        `json:"debt"`
	// Delays holds the end of each flow's Delay, in the order of the flows.
	Delays []int64 `json:"delays,omitempty"`
	Skip   *skip   `json:"skip,omitempty"`
	Spent  int64   `json:"spent"`
	Window int64   `json:"window"`
}

type savedJournal struct {
	notes
	Logged int64       `json:"logged"`
	Lines  []savedLine `json:"lines,omitempty"`
}

type savedLine struct {
	savedValue
	Tick    int64  `json:"tick"`
	Message string `json:"message"`
}

// A savedValue is a value of any type, under the key of what holds it.
type savedValue struct {
	At    string `json:"at"`
	Type  string `json:"type,omitempty"`
	Value string `json:"value,omitempty"`
}

type savedWorld struct {
	Graph    string `json:"graph"`
	Serial   int64  `json:"serial"`
	Tick     int64  `json:"tick"`
	Disposed bool   `json:"disposed,omitempty"`
}

type savedThing struct {
	At      string      `json:"at"`
	Value   string      `json:"value,omitempty"`
	Start   string      `json:"start,omitempty"`
	Count   num.Number  `json:"count,omitzero"`
	Reached *int64      `json:"reached,omitempty"`
	Stock   *savedStock `json:"stock,omitempty"`
	Clock   *clock      `json:"clock,omitempty"`
}

// A savedStock's numbers are in sixtieths.
type savedStock struct {
	Anchor   int64          `json:"anchor,omitzero"`
	Base     num.Number     `json:"base,omitzero"`
	Earned   num.Number     `json:"earned,omitzero"`
	Lifetime num.Number     `json:"lifetime,omitzero"`
	Rate     num.Number     `json:"rate,omitzero"`
	Gain     num.Number     `json:"gain,omitzero"`
	Cap      *num.Number    `json:"cap,omitempty"`
	Payments []savedPayment `json:"payments,omitempty"`
}

type savedPayment struct {
	Clock clock      `json:"clock"`
	Each  num.Number `json:"each"`
}

type savedBot struct {
	At    string   `json:"at"`
	Open  []string `json:"open,omitempty"`
	Pick  string   `json:"pick,omitempty"`
	Stale bool     `json:"stale,omitempty"`
}

// A savedTimer is an Every.
type savedTimer struct {
	At  string  `json:"at"`
	Due instant `json:"due"`
}

// A savedFlow waits at a node, which says which of the later fields it has.
type savedFlow struct {
	At      string       `json:"at"`
	Origin  string       `json:"origin"`
	Loops   []savedLoop  `json:"loops,omitempty"`
	Outputs []savedValue `json:"outputs,omitempty"`
	Due     instant      `json:"due,omitzero"`
	Item    string       `json:"item,omitempty"`
	Count   num.Number   `json:"count,omitzero"`
	Most    bool         `json:"most,omitempty"`
	Begun   int64        `json:"begun,omitempty"`
	End     int64        `json:"end,omitempty"`
}

type savedLoop struct {
	At    string `json:"at"`
	Index int64  `json:"index"`
	Count int64  `json:"count,omitempty"`
}

// A savedDraw counts one place's draws on the present tick.
type savedDraw struct {
	At    string `json:"at"`
	Count int64  `json:"count"`
}

// Snapshot saves the run, for [Restore].
func (s *Session) Snapshot() []byte {
	return encode(snapshot{snapshotVersion, s.captureState(units.Pack), s.capturePace(), s.captureJournal()})
}

func encode(saved any) []byte {
	data, _ := json.Marshal(saved) // none of these types can fail
	return data
}
