package vm

import "tickloom/sim/num"

// A Hold is a value as it was last read, which stands for any that is near enough to it.
type Hold struct {
	value, Below, Above num.Number
	taken               bool
}

// Take makes a value the last one read. Others within a share of it then read as it does.
func (h *Hold) Take(value, share num.Number) {
	if !h.taken || value.Cmp(h.value) != 0 {
		margin := value.Abs().Mul(share)
		*h = Hold{value, value.Sub(margin), value.Add(margin), true}
	}
}

// Last is the value that was last read, if any was.
func (h *Hold) Last() (value num.Number, taken bool) { return h.value, h.taken }

// covers reports whether a value reads as the last one. There need be no hold.
func (h *Hold) covers(value num.Number) bool {
	return h != nil && h.taken && value.Cmp(h.Below) > 0 && value.Cmp(h.Above) < 0
}
