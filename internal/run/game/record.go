package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tickloom/graph"
	"tickloom/internal/run/replay"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// maxRecord is the bytes at which a record ends, so that a save fits in a browser's storage and opens quickly
// however long it was played. That is about 100,000 commands. The game goes on without it.
const maxRecord = 1_500_000

// A record is what a save keeps to be made a replay. Opening a save only copies its log, and saving only adds to it.
type record struct {
	// Engine is the version that the run began under.
	Engine     int               `json:"engine"`
	Seed       uint64            `json:"seed,string"`
	Scenario   string            `json:"scenario,omitempty"`
	Parameters map[string]string `json:"parameters,omitempty"`
	// First is the project that the run began with, if that is not the save's own.
	First json.RawMessage `json:"first,omitempty"`
	// Steps holds each different [step] once, since a player presses the same few buttons.
	Steps []json.RawMessage `json:"steps"`
	// Log has three numbers in base 36 for each entry: the nanoseconds and the ticks since the last, and which step it is.
	Log  text   `json:"log"`
	Last moment `json:"last"`
	// End is set once the record is full.
	End *moment `json:"end,omitempty"`

	stepIndex map[string]int
	stepBytes int
}

// text is a string that is cheap to add to.
type text []byte

func (t text) MarshalText() ([]byte, error)     { return t, nil }
func (t *text) UnmarshalText(data []byte) error { *t = append(text{}, data...); return nil }

// A step is an entry of a replay, but for its position.
type step struct {
	Command *sim.Command   `json:"command,omitempty"`
	Update  *replay.Update `json:"update,omitempty"`
	// The rest is set where a newer engine took over.
	Engine   int             `json:"engine,omitempty"`
	Snapshot json.RawMessage `json:"snapshot,omitempty"`
	Hash     string          `json:"hash,omitempty"`
}

type moment struct {
	Time   time.Duration `json:"time,string"`
	Ticks  int64         `json:"ticks,string"`
	Hash   string        `json:"hash,omitempty"`
	Status sim.Status    `json:"status,omitempty"`
}

func momentOf(session *sim.Session) moment {
	at := session.Position()
	return moment{at.Time, at.Ticks, session.Hash(), session.Status()}
}

func newRecord(seed uint64, scenario string, parameters map[string]string) record {
	return record{Engine: bytecode.Version, Seed: seed, Scenario: scenario, Parameters: parameters, stepIndex: map[string]int{}}
}

// resume readies a save's record for more, and notes it if this is a newer engine than the one that saved.
func (r *record) resume(session *sim.Session, saved *save) {
	r.stepIndex = make(map[string]int, len(r.Steps))
	for i, spelt := range r.Steps {
		r.stepIndex[string(spelt)] = i
		r.stepBytes += len(spelt)
	}
	if saved.Engine != bytecode.Version {
		r.add(session, step{Engine: bytecode.Version, Snapshot: saved.Snapshot, Hash: session.Hash()})
	}
}

// add logs a step that the session has just taken.
func (r *record) add(session *sim.Session, s step) {
	if r.End != nil {
		return
	}
	spelt := encode(s)
	index, known := r.stepIndex[string(spelt)]
	if !known {
		index = len(r.Steps)
		r.Steps, r.stepIndex[string(spelt)], r.stepBytes = append(r.Steps, spelt), index, r.stepBytes+len(spelt)
	}
	at := session.Position()
	for _, number := range []int64{int64(at.Time - r.Last.Time), at.Ticks - r.Last.Ticks, int64(index)} {
		r.Log = append(strconv.AppendInt(r.Log, number, 36), ' ')
	}
	if r.Last = (moment{Time: at.Time, Ticks: at.Ticks}); len(r.Log)+r.stepBytes >= maxRecord {
		r.End = new(momentOf(session))
	}
}

// ReadReplay reads a replay's file, or a save as the replay that led to it.
func ReadReplay(file []byte) (*replay.Replay, error) {
	if IsSave(file) {
		return ReplayOf(file)
	}
	return replay.Parse(file)
}

// ReplayOf gives the run that led to a save, as far as its record goes. It has not been played, so it may not hold.
func ReplayOf(file []byte) (*replay.Replay, error) {
	saved, err := parseSave(file)
	if err != nil {
		return nil, err
	}
	r := &saved.Record
	first, end := saved.Project, &saved.Now
	if r.First != nil {
		first = r.First
	}
	if r.End != nil {
		end = r.End
	}
	made := &replay.Replay{
		Engine: r.Engine, Scenario: r.Scenario, Parameters: r.Parameters, Seed: r.Seed,
		End: replay.Entry{Position: sim.Position{Time: end.Time, Ticks: end.Ticks}, Hash: end.Hash}, Status: end.Status,
	}
	if made.Project, err = graph.Parse(first); err != nil {
		return nil, fmt.Errorf("the save's project cannot be read: %w", err)
	}
	if made.Log, err = r.entries(); err != nil {
		return nil, fmt.Errorf("the save's record cannot be read: %w", err)
	}
	// Anyone can write a checksum, so the result is held to all that a replay's file is.
	return replay.Parse(made.Encode())
}

func (r *record) entries() ([]replay.Entry, error) {
	steps := make([]step, len(r.Steps))
	for i, spelt := range r.Steps {
		if err := json.Unmarshal(spelt, &steps[i]); err != nil {
			return nil, err
		}
	}
	var log []replay.Entry
	var at sim.Position
	size := 0
	for numbers := strings.Fields(string(r.Log)); len(numbers) > 0; numbers = numbers[3:] {
		if len(numbers) < 3 {
			return nil, errors.New("its log is cut short")
		}
		span, err1 := strconv.ParseInt(numbers[0], 36, 64)
		ticks, err2 := strconv.ParseInt(numbers[1], 36, 64)
		index, err3 := strconv.ParseUint(numbers[2], 36, 31)
		if errors.Join(err1, err2, err3) != nil || int(index) >= len(steps) {
			return nil, fmt.Errorf("entry %d of its log is malformed", len(log)+1)
		}
		if size += len(r.Steps[index]) + len(`{"time":"0s","ticks":0}`); size > graph.MaxFileSize {
			return nil, fmt.Errorf("%w: a replay may have at most 32 MB", graph.ErrTooLarge)
		}
		at.Time, at.Ticks = at.Time+time.Duration(span), at.Ticks+ticks
		s := &steps[index]
		entry := replay.Entry{Position: at, Command: s.Command, Update: s.Update, Hash: s.Hash}
		if s.Engine != 0 {
			entry.Resumed = &replay.Resumption{Engine: s.Engine, Snapshot: s.Snapshot}
		}
		log = append(log, entry)
	}
	return log, nil
}
