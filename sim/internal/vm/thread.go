package vm

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// A Thread is where a flow has got to. It is plain data, so that it can be snapshotted while it waits.
type Thread struct {
	// Origin is the event that began it, and Site where it goes on from.
	Origin, Site bytecode.SiteID
	Loops        []Loop
	Outputs      []Output
	Waiting      bool
}

// A Loop is a Repeat, a While or a Sequence that a thread is inside.
type Loop struct {
	Site         bytecode.SiteID
	Index, Count int64
	// since is how much of the budget was spent when it began.
	since int64
}

// An Output is what an acting node last gave in one thread.
type Output struct {
	Slot  int32
	Value Value
}

// A Slot is what an acting node last gave in any thread.
type Slot struct {
	Value Value
	Set   bool

	changed memo.Source
	// index is where the running thread has its own value, if it has one there.
	index int
}

// Suspend makes the thread wait at a site.
func (t *Thread) Suspend(site bytecode.SiteID) {
	t.Site, t.Waiting = site, true
	for i := range t.Loops {
		t.Loops[i].since = 0
	}
}

// Run runs a thread until it ends or waits.
func (m *Machine) Run(t *Thread) {
	if t.Waiting {
		t.Waiting = false
		m.enter(t)
	}
	outer := m.Frame
	m.Frame = Frame{Thread: t}
	m.exec(m.Flow, m.Code.Sites[t.Site].Resume, true)
	m.Frame = outer
}

// steer does the instructions of loops, and gives the address of the next.
func (m *Machine) steer(in *bytecode.Instr, pc int32) int32 {
	t := m.Frame.Thread
	if in.Op == bytecode.Open {
		l := Loop{Site: in.Site, since: m.Spent}
		if in.Type == bytecode.Number {
			l.Count = ticks.Whole(m.Numbers[in.B].Settled())
		}
		t.Loops = append(t.Loops, l)
		return pc
	}
	l := &t.Loops[len(t.Loops)-1]
	goesOn := l.Index < l.Count
	switch in.Op {
	case bytecode.Turn:
		m.Result.Number = num.FromInt(l.Index)
	case bytecode.TurnIf:
		goesOn = m.Fixeds[in.B] != 0
	case bytecode.Step:
		goesOn, pc = l.Index < int64(in.B), pc+int32(l.Index)
	}
	if !goesOn {
		t.Loops = t.Loops[:len(t.Loops)-1]
		return in.A
	}
	l.Index++
	m.Spend(in.Site)
	return pc
}

// enter points the slots at a thread's own outputs.
func (m *Machine) enter(t *Thread) {
	for i, o := range t.Outputs {
		m.Slots[o.Slot].index = i
	}
}

func (m *Machine) own(slot int32) *Value {
	if t, i := m.Frame.Thread, m.Slots[slot].index; t != nil && i < len(t.Outputs) && t.Outputs[i].Slot == slot {
		return &t.Outputs[i].Value
	}
	return nil
}

// Keep notes what an acting node gives in the running thread.
func (m *Machine) Keep(index int32, v Value) {
	t, slot := m.Frame.Thread, &m.Slots[index]
	slot.Value, slot.Set = v, true
	m.Memos.Touch(&slot.changed)
	if own := m.own(index); own != nil {
		*own = v
	} else {
		slot.index, t.Outputs = len(t.Outputs), append(t.Outputs, Output{index, v})
	}
}

// Recall gives an acting node's last output in this thread, else in any, else none.
func (m *Machine) Recall(index int32) *Value {
	if own := m.own(index); own != nil {
		return own
	}
	slot := &m.Slots[index]
	m.Depend(&slot.changed)
	return &slot.Value
}
