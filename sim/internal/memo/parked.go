package memo

// manyWatches is how many watches are gone through at each event before those that are proven for longer are parked.
const manyWatches = 32

// parked is a heap of the watches that are proven far ahead, the one whose proof ends first on top.
// So an event costs little more among thousands of milestones than among a few.
type parked []Watch

// until is the last tick through which all of them are proven, or a limit if that comes first.
func (p parked) until(limit int64) int64 {
	if len(p) == 0 {
		return limit
	}
	return min(p[0].proof.through, limit)
}

func (p *parked) push(w Watch) {
	heap := append(*p, w)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].proof.through > w.proof.through; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *p = w, heap
}

func (p *parked) pop() Watch {
	heap := *p
	top, last, i := heap[0], heap[len(heap)-1], 0
	heap = heap[:len(heap)-1]
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].proof.through < heap[child].proof.through {
			child++
		}
		if heap[child].proof.through >= last.proof.through {
			break
		}
		heap[i], i = heap[child], child
	}
	if i < len(heap) {
		heap[i] = last
	}
	*p = heap
	return top
}

// park moves the watches that are proven past a tick to the heap.
func (g *Graph) park(tick int64) {
	kept := g.watches[:0]
	for i := range g.watches {
		switch w := &g.watches[i]; {
		case w.stale():
		case g.proven(w, tick+1):
			g.parked.push(*w)
		default:
			kept = append(kept, *w)
		}
	}
	g.watches = kept
	if len(g.parked) > g.weedAt {
		// Memos that are dropped leave their watches behind, however far ahead those are proven.
		all := g.parked
		g.parked = g.parked[:0]
		for _, w := range all {
			if !w.stale() {
				g.parked.push(w)
			}
		}
		g.weedAt = 2*len(g.parked) + manyWatches
	}
}

// unparkAll moves every watch back from the heap.
func (g *Graph) unparkAll() {
	for i := range g.parked {
		if w := &g.parked[i]; !w.stale() {
			g.watches = append(g.watches, *w)
		}
	}
	g.parked = g.parked[:0]
}
