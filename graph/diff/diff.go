// Package diff compares two versions of a project, as their files spell them.
package diff

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"tickloom/graph"
)

// A Difference is one thing that two versions of a project do not share.
type Difference struct {
	// Kind is "added", "removed", "changed", or "moved" for a change that only shows on the canvas.
	Kind string `json:"kind"`
	// Item is "project", "graph", "node", "wire" or "frame".
	Item  string `json:"item"`
	Graph string `json:"graph,omitempty"`
	ID    string `json:"id,omitempty"`
	// Ports names what changed in a node (a port's key, "type" or "table"), in a frame or in the project.
	Ports []string `json:"ports,omitempty"`
	// Old is the item as it was, in the form of the project file.
	Old json.RawMessage `json:"old,omitempty"`
}

// An object is one of the file's, with its members unread.
type object map[string]json.RawMessage

// decode reads a part of what Encode wrote, which is sound. A missing part is empty.
func decode[T any](raw json.RawMessage) (value T) {
	_ = json.Unmarshal(raw, &value)
	return value
}

// An item is a graph, node, wire or frame as the file spells it.
type item struct {
	id   string
	text json.RawMessage
}

// A sheet is a graph's items, by kind.
type sheet struct{ nodes, wires, frames []item }

// A version is a project's file, taken apart.
type version struct {
	project object
	// heads holds each graph without its items.
	heads  []item
	sheets map[string]sheet
}

func open(p *graph.Project) version {
	v := version{project: decode[object](p.Encode()), sheets: map[string]sheet{}}
	for i, written := range decode[[]object](v.project["graphs"]) {
		g := p.Graphs[i]
		v.sheets[g.ID] = sheet{
			nodes:  itemsOf(written["nodes"], func(i int) string { return g.Nodes[i].ID }),
			wires:  itemsOf(written["wires"], func(i int) string { return g.Wires[i].ID() }),
			frames: itemsOf(written["frames"], func(i int) string { return g.Frames[i].ID }),
		}
		written["nodes"], written["wires"] = []byte("[]"), []byte("[]")
		delete(written, "frames")
		head, _ := json.Marshal(written) // Its members are JSON already.
		v.heads = append(v.heads, item{g.ID, head})
	}
	return v
}

func itemsOf(list json.RawMessage, id func(int) string) (items []item) {
	for i, text := range decode[[]json.RawMessage](list) {
		items = append(items, item{id(i), text})
	}
	return items
}

// Between lists what was added, removed and changed on the way from one version to another.
func Between(older, newer *graph.Project) []Difference {
	from, to, diffs := open(older), open(newer), []Difference{}
	if changed := unequal(from.project, to.project, "horizon", "name", "scenarios"); changed != nil {
		settings := object{}
		for _, key := range changed {
			settings[key] = from.project[key]
		}
		old, _ := json.Marshal(settings) // Its members are JSON already.
		diffs = append(diffs, Difference{Kind: "changed", Item: "project", Ports: changed, Old: old})
	}
	for _, d := range compare("graph", "", from.heads, to.heads, nil) {
		d.Graph = d.ID
		diffs = append(diffs, d)
	}
	for _, g := range to.heads {
		was, now := from.sheets[g.id], to.sheets[g.id]
		diffs = append(diffs, slices.Concat(
			compare("node", g.id, was.nodes, now.nodes, changedPorts),
			compare("wire", g.id, was.wires, now.wires, func(_, _ object) []string { return nil }),
			compare("frame", g.id, was.frames, now.frames, func(a, b object) []string { return unequal(a, b, "color", "title") }),
		)...)
	}
	return diffs
}

// compare matches two lists by id. An item that differs has only moved if parts is given and names nothing.
func compare(kind, graphID string, from, to []item, parts func(a, b object) []string) (diffs []Difference) {
	old := make(map[string]json.RawMessage, len(from))
	for _, was := range from {
		old[was.id] = was.text
	}
	for _, now := range to {
		d := Difference{Kind: "added", Item: kind, Graph: graphID, ID: now.id}
		if was, ok := old[now.id]; ok {
			delete(old, now.id)
			if d.Kind, d.Old = "changed", was; bytes.Equal(was, now.text) {
				continue
			}
			if parts != nil {
				if d.Ports = parts(decode[object](was), decode[object](now.text)); d.Ports == nil {
					d.Kind = "moved"
				}
			}
		}
		diffs = append(diffs, d)
	}
	for _, was := range from {
		if _, gone := old[was.id]; gone {
			diffs = append(diffs, Difference{Kind: "removed", Item: kind, Graph: graphID, ID: was.id, Old: was.text})
		}
	}
	return diffs
}

func changedPorts(a, b object) []string {
	was, now := decode[object](a["values"]), decode[object](b["values"])
	keys := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(now))
	slices.Sort(keys)
	return append(unequal(was, now, slices.Compact(keys)...), unequal(a, b, "table", "type")...)
}

// unequal lists those of the keys whose members differ.
func unequal(a, b object, keys ...string) (changed []string) {
	for _, key := range keys {
		if !bytes.Equal(a[key], b[key]) {
			changed = append(changed, key)
		}
	}
	return changed
}
