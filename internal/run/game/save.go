package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	"tickloom/graph"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// saveFormat is the newest format that this release reads, and the one it writes.
const saveFormat = 1

// A save's file is JSON on one line. It begins with this head, whose checksum is of every byte after it.
const (
	saveMark = `{"save":`
	saveHead = saveMark + `%d,"checksum":"%016x",`
)

// A save opens from its snapshot. Its record is for making a replay of it.
type save struct {
	// Engine is the version that saved it.
	Engine int             `json:"engine"`
	Extra  json.RawMessage `json:"extra,omitempty"`
	Now    moment          `json:"now"`
	Clock  clock           `json:"clock"`
	// Project is the one that the snapshot is of.
	Project    json.RawMessage   `json:"project"`
	Parameters map[string]string `json:"parameters,omitempty"`
	Snapshot   json.RawMessage   `json:"snapshot"`
	Record     record            `json:"record"`
	// Sound is the save before a fault. A failed run cannot go on, so this is what opens once the project has been mended.
	Sound json.RawMessage `json:"sound,omitempty"`
}

// Save writes the game, with any JSON that the host wants kept beside it. Time that it has yet to run is saved too.
func (g *Game) Save(extra []byte) ([]byte, error) {
	if len(extra) > 0 && !json.Valid(extra) {
		return nil, &Error{Invalid, errors.New("what is kept with a save must be JSON")}
	}
	// A slice of work may have stopped short of the Delays that are due at this instant, where no replay would.
	g.changed()
	for !g.session.Seek(g.session.Position()) {
		continue
	}
	saved := save{bytecode.Version, extra, momentOf(g.session), g.clock, g.project, g.parameters, g.session.Snapshot(), g.record, nil}
	if g.session.Status() == sim.Failed {
		saved.Sound = g.sound
		return saved.encode(), nil
	}
	g.sound = saved.encode()
	return g.sound, nil
}

func (s *save) encode() []byte {
	body := encode(s)[len("{"):]
	return append(fmt.Appendf(nil, saveHead, saveFormat, xxh3.Hash(body)), body...)
}

// IsSave reports whether a file means to be a save, whole or not.
func IsSave(file []byte) bool { return bytes.HasPrefix(trim(file), []byte(saveMark)) }

// Contents are the parts of a save from which a server restores it under limits of its own.
type Contents struct {
	Project         *graph.Project
	Snapshot, Extra []byte
}

// Unpack reads a save without opening it.
func Unpack(file []byte) (Contents, error) {
	saved, err := parseSave(file)
	if err != nil {
		return Contents{}, err
	}
	project, err := graph.Parse(saved.Project)
	if err != nil {
		return Contents{}, fmt.Errorf("the save's project cannot be read: %w", err)
	}
	return Contents{project, saved.Snapshot, saved.Extra}, nil
}

// trim takes off what an editor or a clipboard may have added.
func trim(file []byte) []byte { return bytes.Trim(file, "\uFEFF \t\r\n") }

func parseSave(file []byte) (*save, error) {
	file = trim(file)
	var format int
	var checksum uint64
	_, err := fmt.Sscanf(string(file[:min(len(file), 64)]), saveHead, &format, &checksum)
	body, whole := bytes.CutPrefix(file, fmt.Appendf(nil, saveHead, format, checksum))
	switch {
	case !IsSave(file):
		return nil, errors.New("this is not a saved game")
	case format > saveFormat:
		return nil, fmt.Errorf("the save has format %d, and this game reads up to %d; use a newer one", format, saveFormat)
	case err != nil || format < 1 || !whole || xxh3.Hash(body) != checksum:
		return nil, errors.New("the save is damaged: it has been cut short or changed")
	}
	var saved save
	if err := json.Unmarshal(file, &saved); err != nil {
		return nil, fmt.Errorf("the save is damaged: %w", err)
	}
	if saved.Engine > bytecode.Version {
		return nil, fmt.Errorf("the save was made by version %d of the engine, and this game has version %d; use a newer one", saved.Engine, bytecode.Version)
	}
	return &saved, nil
}

// encode is for this package's own types, none of which can fail.
func encode(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}

// oneLine spells valid JSON as a save would hold it.
func oneLine(data []byte) []byte { return encode(json.RawMessage(data)) }
