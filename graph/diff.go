package graph

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// A Difference is one thing that two versions of a project do not share.
type Difference struct {
	// Kind is "added", "removed", "changed", or "moved" for a change that only shows on the canvas.
	Kind string `json:"kind"`
	// Item is "project", "graph", "node", "wire" or "frame".
	Item  string `json:"item"`
	Graph string `json:"graph,omitempty"`
	ID    string `json:"id,omitempty"`
	// Ports names what changed in a node (a port's key, "type" or "table") or in the project.
	Ports []string `json:"ports,omitempty"`
	// Old is the item as it was, in the form of the project file.
	Old json.RawMessage `json:"old,omitempty"`
}

// Diff lists what was added, removed and changed on the way from one version to another.
func Diff(from, to *Project) []Difference {
	var diffs []Difference
	if changed := unequal(map[string][2]any{
		"name": {from.Name, to.Name}, "horizon": {from.Horizon, to.Horizon}, "scenarios": {from.Scenarios, to.Scenarios},
	}); changed != nil {
		diffs = append(diffs, Difference{Kind: "changed", Item: "project", Ports: changed})
	}
	heads := func(p *Project) (heads []*Graph) {
		for _, g := range p.Graphs {
			heads = append(heads, newSheet(g).head)
		}
		return heads
	}
	for _, d := range diffItems("graph", "", heads(from), heads(to), func(g *Graph) string { return g.ID }, nil) {
		d.Graph = d.ID
		diffs = append(diffs, d)
	}
	old := map[string]*Graph{}
	for _, g := range from.Graphs {
		old[g.ID] = g
	}
	for _, g := range to.Graphs {
		was := old[g.ID]
		if was == nil {
			was = &Graph{}
		}
		diffs = append(diffs, slices.Concat(
			diffItems("node", g.ID, was.Nodes, g.Nodes, func(n *Node) string { return n.ID }, changedPorts),
			diffItems("wire", g.ID, was.Wires, g.Wires, Wire.ID, func(_, _ Wire) []string { return nil }),
			diffItems("frame", g.ID, was.Frames, g.Frames, func(f Frame) string { return f.ID }, func(a, b Frame) []string {
				return unequal(map[string][2]any{"title": {a.Title, b.Title}, "color": {a.Color, b.Color}})
			}),
		)...)
	}
	return diffs
}

// diffItems compares two lists by id. An item that differs has only moved if parts is given and names nothing.
func diffItems[T any](item, graph string, from, to []T, id func(T) string, parts func(a, b T) []string) (diffs []Difference) {
	old := make(map[string]T, len(from))
	for _, was := range from {
		old[id(was)] = was
	}
	for _, now := range to {
		d := Difference{Kind: "added", Item: item, Graph: graph, ID: id(now)}
		if was, ok := old[d.ID]; ok {
			delete(old, d.ID)
			if d.Kind, d.Old = "changed", encode(was); bytes.Equal(d.Old, encode(now)) {
				continue
			}
			if parts != nil {
				if d.Ports = parts(was, now); d.Ports == nil {
					d.Kind = "moved"
				}
			}
		}
		diffs = append(diffs, d)
	}
	for _, was := range from {
		if _, gone := old[id(was)]; gone {
			diffs = append(diffs, Difference{Kind: "removed", Item: item, Graph: graph, ID: id(was), Old: encode(was)})
		}
	}
	return diffs
}

func changedPorts(a, b *Node) []string {
	pairs := map[string][2]any{}
	for _, n := range []*Node{a, b} {
		for key := range n.Values {
			pairs[key] = [2]any{a.stored(key), b.stored(key)}
		}
	}
	return append(unequal(pairs), unequal(map[string][2]any{"type": {a.Type, b.Type}, "table": {a.Table, b.Table}})...)
}

// unequal lists the keys whose two values differ.
func unequal(pairs map[string][2]any) (keys []string) {
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		if !bytes.Equal(encode(pairs[key][0]), encode(pairs[key][1])) {
			keys = append(keys, key)
		}
	}
	return keys
}
