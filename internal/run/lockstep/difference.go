package lockstep

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tickloom/sim"
	"tickloom/sim/view"
)

// A Difference is the first value that a client and the referee disagree on, before a turn.
type Difference struct {
	Turn int64 `json:"turn"`
	// Name is the value's name in the game if it has one, and otherwise its path in a snapshot.
	Name    string `json:"name"`
	Referee string `json:"referee"`
	Client  string `json:"client"`
}

// compare gives nil for sessions that have come to agree again.
func compare(referee, client *sim.Session) *Difference {
	named := func(s *sim.Session) any { return decodeTree(encode(s.State().Values)) }
	if d := firstDifference("", named(referee), named(client)); d != nil {
		return d
	}
	if d := firstInUnits(referee, client); d != nil {
		return d
	}
	hashed := func(s *sim.Session) any {
		snapshot, _ := decodeTree(s.Snapshot()).(map[string]any)
		return snapshot["state"]
	}
	return firstDifference("", hashed(referee), hashed(client))
}

// firstInUnits looks field by field, since a snapshot holds units only as packed columns.
func firstInUnits(referee, client *sim.Session) *Difference {
	var arena view.Arena
	referee.Arena(&arena)
	for entry := range slices.Chunk(arena.Units, view.UnitSize) {
		ours := view.Unit{ID: int64(binary.LittleEndian.Uint32(entry))}
		theirs := ours
		referee.Unit(&ours)
		client.Unit(&theirs)
		if theirs.Kind != ours.Kind {
			return &Difference{Name: fmt.Sprintf("unit %d", ours.ID), Referee: ours.Kind, Client: cmp.Or(theirs.Kind, "nothing")}
		}
		for i, field := range ours.Fields {
			if other := theirs.Fields[i].Value; other != field.Value {
				return &Difference{Name: fmt.Sprintf("%s %d's %s", ours.Kind, ours.ID, field.Name), Referee: field.Value, Client: other}
			}
		}
	}
	return nil
}

func decodeTree(data []byte) (tree any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&tree) // The engine has just encoded it.
	return tree
}

func firstDifference(path string, referee, client any) *Difference {
	switch ours := referee.(type) {
	case map[string]any:
		if theirs, ok := client.(map[string]any); ok {
			return firstInObjects(path, ours, theirs)
		}
	case []any:
		if theirs, ok := client.([]any); ok {
			return firstInLists(path, ours, theirs)
		}
	default:
		if referee == client {
			return nil
		}
	}
	return &Difference{Name: strings.TrimPrefix(path, "."), Referee: spell(referee), Client: spell(client)}
}

func firstInObjects(path string, referee, client map[string]any) *Difference {
	both := maps.Clone(referee)
	maps.Copy(both, client)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if d := firstDifference(path+"."+key, referee[key], client[key]); d != nil {
			return d
		}
	}
	return nil
}

func firstInLists(path string, referee, client []any) *Difference {
	for i := range max(len(referee), len(client)) {
		var ours, theirs any
		if i < len(referee) {
			ours = referee[i]
		}
		if i < len(client) {
			theirs = client[i]
		}
		// An entry that names its node is easier to find by that than by its index.
		var label any = i
		if entry, _ := ours.(map[string]any); entry["at"] != nil {
			label = entry["at"]
		}
		if d := firstDifference(fmt.Sprintf("%s[%v]", path, label), ours, theirs); d != nil {
			return d
		}
	}
	return nil
}

func spell(value any) string {
	switch value := value.(type) {
	case nil:
		return "nothing"
	case string:
		return value
	}
	return string(encode(value))
}
