package economy

import (
	"slices"

	"tickloom/sim/internal/vm"
)

// An Undo holds variables and stocks as they were before some writes, in case a later one faults.
type Undo struct {
	former []former
	mark   uint64
}

type former struct {
	thing *Thing
	value vm.Value
	stock anchored
}

// Begin forgets what was held.
func (u *Undo) Begin(e *Economy) { u.former, u.mark = u.former[:0], e.newMark() }

// Remember holds a thing as it is, unless it is held already.
func (u *Undo) Remember(t *Thing) {
	if t.mark == u.mark {
		return
	}
	was := former{thing: t}
	if v, is := t.kind.(*variable); is {
		was.value = v.value
	}
	if t.stock != nil {
		was.stock = t.stock.anchored
	}
	t.mark, u.former = u.mark, append(u.former, was)
}

// TakeBack makes all that is held as it was.
func (u *Undo) TakeBack() {
	for _, was := range slices.Backward(u.former) {
		if v, is := was.thing.kind.(*variable); is {
			v.set(was.value)
		}
		if st := was.thing.stock; st != nil {
			st.anchored, st.cachedAt = was.stock, -1
			st.countPaid()
			st.m.Memos.Touch(&st.changed)
		}
	}
}
