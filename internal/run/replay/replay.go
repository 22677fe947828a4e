// Package replay owns a run as a record: the file that holds it, playing it
// again against its hashes, and moving to any of its ticks.
package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"tickloom/graph"
	"tickloom/sim"
)

// format is the newest format that this release reads, and the one it writes.
const format = 1

// A Replay is all that a run is a function of, and the hashes that it had.
type Replay struct {
	// Engine is the [bytecode.Version] that recorded it, up to its first [Resumption].
	Engine  int
	Project *graph.Project
	// Scenario is only a label: its values are among the parameters.
	Scenario   string
	Parameters map[string]string
	Seed       uint64
	Log        []Entry
	// End is the last moment, and Status the run's there. A run that was still under way is [sim.Running].
	End    Entry
	Status sim.Status
}

// An Entry is a moment of a run, with the command that was given then, the hash after it, or both.
type Entry struct {
	sim.Position
	Command *sim.Command
	// Update is nil except for an update command.
	Update *Update
	Hash   string
	// Refused says why the command had no effect: it was given under older rules, and carried out under newer ones.
	Refused string
	// Resumed is nil except where the run went on under a newer engine. Such an entry has no command.
	Resumed *Resumption
	// line is where a file has it, if it was read from one.
	line int
}

// Now is the entry for a session's present moment.
func Now(session *sim.Session, command *sim.Command) Entry {
	return Entry{Position: session.Position(), Command: command, Hash: session.Hash()}
}

// Commands counts the commands in the log.
func (r *Replay) Commands() (count int) {
	for _, entry := range r.Log {
		if entry.Command != nil {
			count++
		}
	}
	return count
}

// fileEntry is an entry as the file spells it. Time is text, since many JSON tools round large numbers.
type fileEntry struct {
	Time     string          `json:"time"`
	Ticks    int64           `json:"ticks"`
	Command  *sim.Command    `json:"command,omitempty"`
	Update   *Update         `json:"update,omitempty"`
	Status   sim.Status      `json:"status,omitempty"`
	Hash     string          `json:"hash,omitempty"`
	Refused  string          `json:"refused,omitempty"`
	Engine   int             `json:"engine,omitempty"`
	Snapshot json.RawMessage `json:"snapshot,omitempty"`
}

func (e Entry) spell(status sim.Status) []byte {
	f := fileEntry{Time: e.Time.String(), Ticks: e.Ticks, Command: e.Command, Update: e.Update, Status: status, Hash: e.Hash, Refused: e.Refused}
	if e.Resumed != nil {
		f.Engine, f.Snapshot = e.Resumed.Engine, e.Resumed.Snapshot
	}
	return encode(f)
}

func (f fileEntry) read(line int) (Entry, error) {
	at, err := time.ParseDuration(f.Time)
	if err != nil {
		return Entry{}, fmt.Errorf(`the time must be a span such as "1m30.5s", not %.40q`, f.Time)
	}
	entry := Entry{Position: sim.Position{Time: at, Ticks: f.Ticks}, Command: f.Command, Update: f.Update, Hash: f.Hash, Refused: f.Refused, line: line}
	switch {
	case f.Refused != "" && (f.Command == nil || f.Hash != "" || f.Status != ""):
		return entry, errors.New(`"refused" belongs only to a command of the log that has no hash`)
	case (f.Update != nil) != (f.Command != nil && f.Command.Type == "update"):
		return entry, errors.New(`a command of the type "update" and the key "update" go together`)
	case f.Engine == 0 && f.Snapshot == nil:
	case f.Engine == 0 || f.Snapshot == nil || f.Command != nil || f.Status != "":
		return entry, errors.New(`"engine" and "snapshot" go together, in an entry of the log that has no command`)
	default:
		entry.Resumed = &Resumption{f.Engine, f.Snapshot}
	}
	return entry, nil
}

// Encode writes the replay's file: JSON, with a line for each node, wire and entry.
func (r *Replay) Encode() []byte {
	parameters := r.Parameters
	if parameters == nil {
		parameters = map[string]string{}
	}
	file := fmt.Appendf(nil, "{\n\"replay\": %d,\n\"engine\": %d,\n\"scenario\": %s,\n\"parameters\": %s,\n\"seed\": \"%d\",\n\"project\": %s,\n\"log\": [",
		format, r.Engine, encode(r.Scenario), encode(parameters), r.Seed, bytes.TrimSpace(r.Project.Encode()))
	for i, entry := range r.Log {
		if i > 0 {
			file = append(file, ',')
		}
		file = append(append(file, "\n  "...), entry.spell("")...)
	}
	return fmt.Appendf(file, "\n],\n\"end\": %s\n}\n", r.End.spell(r.Status))
}

// encode is for strings, numbers and commands, all of which can be encoded.
func encode(value any) []byte {
	encoded, _ := json.Marshal(value)
	return encoded
}
