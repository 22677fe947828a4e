package layered

import (
	"cmp"
	"math"
	"slices"
)

const (
	untangling    = 12
	straightening = 40
	// mostCounted is the most ties between two layers whose crossings are counted.
	mostCounted = 400
)

// untangle sorts each layer by where its neighbours are, back and forth, and keeps the order with the fewest crossings.
func untangle(layers [][]*Node) {
	for _, layer := range layers {
		pack(layer)
	}
	var best [][]*Node
	fewest := math.Inf(1)
	for round := range untangling {
		for i := range layers {
			layer, ties := layers[i], func(n *Node) []tie { return n.before }
			if round%2 == 0 {
				layer, ties = layers[len(layers)-1-i], func(n *Node) []tie { return n.after }
			}
			for _, n := range layer {
				own := ties(n)
				if len(own) == 0 && round > 1 {
					own = slices.Concat(n.before, n.after)
				}
				n.order, _ = wish(n, own)
			}
			slices.SortStableFunc(layer, func(a, b *Node) int { return cmp.Compare(a.order, b.order) })
			settle(layer, func(n *Node) (float64, float64) { return n.order, 1 })
		}
		if count := crossings(layers); count < fewest {
			fewest, best = count, best[:0]
			for _, layer := range layers {
				best = append(best, slices.Clone(layer))
			}
		}
	}
	copy(layers, best)
}

// wish is where some ties would have a node, and how hard they pull.
func wish(n *Node, ties []tie) (across, weight float64) {
	for _, t := range ties {
		across, weight = across+t.weight*(t.other.At.Across+t.shift), weight+t.weight
	}
	if weight == 0 {
		return n.At.Across, 0.002
	}
	return across / weight, weight
}

func crossings(layers [][]*Node) (count float64) {
	type line struct{ from, to, weight float64 }
	for _, layer := range layers {
		var lines []line
		for _, n := range layer {
			for _, t := range n.after {
				lines = append(lines, line{n.At.Across, t.other.At.Across, t.weight})
			}
		}
		lines = lines[:min(len(lines), mostCounted)]
		for i, a := range lines {
			for _, b := range lines[:i] {
				if (a.from-b.from)*(a.to-b.to) < 0 {
					count += a.weight * b.weight
				}
			}
		}
	}
	return count
}

func pack(layer []*Node) { settle(layer, func(*Node) (float64, float64) { return 0, 1 }) }

// settle puts a layer's nodes as near to their wishes as their order and sizes allow. Those that would overlap move as one block.
func settle(layer []*Node, wish func(*Node) (across, weight float64)) {
	type block struct {
		first       int
		sum, weight float64
	}
	var blocks []block
	offsets := make([]float64, len(layer))
	for i, n := range layer {
		if i > 0 {
			previous := layer[i-1]
			offsets[i] = offsets[i-1] + (previous.Size.Across+previous.gap+n.gap+n.Size.Across)/2
		}
		across, weight := wish(n)
		b := block{i, (across - offsets[i]) * weight, weight}
		for len(blocks) > 0 {
			last := blocks[len(blocks)-1]
			if last.sum/last.weight < b.sum/b.weight {
				break
			}
			b, blocks = block{last.first, last.sum + b.sum, last.weight + b.weight}, blocks[:len(blocks)-1]
		}
		blocks = append(blocks, b)
	}
	end := len(layer)
	for _, b := range slices.Backward(blocks) {
		for i := b.first; i < end; i++ {
			layer[i].At.Across = b.sum/b.weight + offsets[i]
		}
		end = b.first
	}
}

// straighten draws each node toward its neighbours, moves them all to start at zero, and tells how far across they reach.
func straighten(layers [][]*Node) (extent float64) {
	for _, layer := range layers {
		pack(layer)
	}
	for round := range straightening {
		for i := range layers {
			if round%2 == 0 {
				i = len(layers) - 1 - i
			}
			settle(layers[i], func(n *Node) (float64, float64) {
				ties := slices.Concat(n.before, n.after)
				// In later rounds a tie pulls harder the straighter it is, so that a few edges bend and the rest do not.
				for j := 0; round >= straightening/4 && j < len(ties); j++ {
					ties[j].weight /= 1 + math.Abs(ties[j].other.At.Across+ties[j].shift-n.At.Across)/8
				}
				return wish(n, ties)
			})
		}
	}
	// Last, each node lines up with its strongest tie to the layer before, where there is room. Chains then stand in columns.
	for _, layer := range layers {
		settle(layer, func(n *Node) (float64, float64) {
			strongest := 0.0
			for _, t := range n.before {
				strongest = max(strongest, t.weight)
			}
			if strongest < 1 {
				return n.At.Across, 0.01
			}
			return wish(n, slices.DeleteFunc(slices.Clone(n.before), func(t tie) bool { return t.weight < strongest }))
		})
	}
	least, most := math.Inf(1), math.Inf(-1)
	for _, n := range slices.Concat(layers...) {
		least, most = min(least, n.At.Across-n.Size.Across/2), max(most, n.At.Across+n.Size.Across/2)
	}
	for _, n := range slices.Concat(layers...) {
		n.At.Across -= least
	}
	return most - least
}
