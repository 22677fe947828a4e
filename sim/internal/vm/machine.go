// Package vm owns the machine that runs a program's instructions: its registers, its budget and its faults.
//
// It does arithmetic, jumps and loops itself. What an instruction does to a world is up to
// the package that owns that part of the world, which gives the machine a handler for it.
package vm

import (
	"context"
	"math"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A Machine runs the code of one session.
type Machine struct {
	Code *bytecode.Program
	// Flow is the code of the flows: the program's own, or a copy with traps in it.
	Flow []bytecode.Instr
	// Trap notes that a flow has met a trap, and gives the instruction that the trap replaced.
	Trap func(index int32) *bytecode.Instr

	Fixeds  []num.Fixed
	Numbers []num.Number
	// Result is what the last instruction that has an outcome left for Take.
	Result Value
	Frame  Frame
	// At is the site that a fault would name.
	At bytecode.SiteID
	// Visited marks the sites that a flow has passed since [Machine.ClearVisited], and visitedBefore those passed until then.
	Visited, visitedBefore []bool

	// World counts the run's worlds from 1, and Tick is the last one's.
	World, Tick int64
	Seating     Seating
	Slots       []Slot
	Dice        Dice
	Memos       memo.Graph
	Budget
	Memory Memory

	costs Costs
	busy  busy
	// highs holds the upper ends of the numbers while a routine runs over a span of ticks.
	highs []num.Number
	// forms holds their closed forms while it is traced.
	forms []bytecode.Form
	// pulls counts the pulls, and pulled holds the one in which each routine last ran.
	pulls    uint64
	pulled   []uint64
	handlers [math.MaxUint8 + 1]*handler
	// single is one instruction and its End.
	single [2]bytecode.Instr
}

// A Frame is what the code that is running is run for.
type Frame struct {
	// Memo is the cached value being worked out, which depends on all that is read.
	Memo   *memo.Memo
	Thread *Thread
	// Item is being judged and Target worked out. Priced is the item being priced, some purchases ahead.
	Item, Target, Priced bytecode.ThingID
	// Tracing is true while a price is run over many purchases at once.
	Tracing bool
	pull    uint64
}

// New makes a machine with no world. The run ends, even within a long tick, when ctx does.
func New(ctx context.Context, code *bytecode.Program, dice Dice, costs Costs) *Machine {
	m := &Machine{
		Code: code, Flow: code.Flow, Fixeds: slices.Clone(code.Fixeds), Numbers: slices.Clone(code.Numbers),
		Visited: make([]bool, len(code.Sites)), visitedBefore: make([]bool, len(code.Sites)),
		Slots: make([]Slot, len(code.Slots)), Dice: dice,
		Seating: Seating{Seats: code.Scripts[bytecode.IdleScript].Seats}, Budget: Budget{ctx: ctx, lastTurn: MaxSpent},
		Memory: newMemory(ctx, code), costs: costs,
		pulled: make([]uint64, len(code.Routines)), single: [2]bytecode.Instr{1: {Op: bytecode.End}},
	}
	m.Memos = memo.Graph{Stirred: true, Work: &m.Work}
	m.Steady(bytecode.Item, func(in *bytecode.Instr) { m.Fixeds[in.A] = num.Fixed(m.Frame.Item) })
	m.Steady(bytecode.Target, func(in *bytecode.Instr) { m.Fixeds[in.A] = num.Fixed(m.Frame.Target) })
	m.Steady(bytecode.Recall, func(in *bytecode.Instr) { m.Store(in.Type, in.A, m.Recall(in.B)) })
	m.Moving(bytecode.Random, m.draw, func(*bytecode.Instr, int64) bool { return false })
	m.Action(bytecode.Keep, func(in *bytecode.Instr) { m.Keep(in.A, m.Load(in.Type, in.B)) })
	m.Action(bytecode.Fail, func(in *bytecode.Instr) { Fail("%s", code.Texts[in.A]) })
	m.Steady(bytecode.NoRow, func(in *bytecode.Instr) {
		Fail("no row of %s passes this lookup; give it a fourth argument for that case", code.Texts[in.A])
	})
	m.handleSeats()
	return m
}

// A handler does one operation. There is no default: one without a handler is a bug that shows at once.
type handler struct {
	do func(*bytecode.Instr)
	// bound does it over the ticks up to one, and reports whether it could. An action has none.
	bound func(in *bytecode.Instr, through int64) bool
}

// Steady sets the handler of an operation whose result time does not change,
// or that only reads memos which have watches of their own.
func (m *Machine) Steady(op bytecode.Op, do func(*bytecode.Instr)) {
	m.Moving(op, do, func(in *bytecode.Instr, _ int64) bool {
		if do(in); in.Type == bytecode.Number {
			m.highs[in.A] = m.Numbers[in.A]
		}
		return true
	})
}

// Moving sets the handler of an operation whose result time may change. Bound gives the
// machine, through [Machine.SetRange], all that the result can be on the ticks up to one.
func (m *Machine) Moving(op bytecode.Op, do func(*bytecode.Instr), bound func(in *bytecode.Instr, through int64) bool) {
	m.handlers[op] = &handler{do, bound}
}

// Action sets the handler of an operation of flows. It may leave the running thread waiting.
func (m *Machine) Action(op bytecode.Op, do func(*bytecode.Instr)) { m.handlers[op] = &handler{do: do} }

// LeaveWorld forgets what the nodes of a world's script gave and drew.
func (m *Machine) LeaveWorld(script int32) {
	for i, declared := range m.Code.Slots {
		if m.Code.Sites[declared.Site].Script == script {
			m.Slots[i] = Slot{}
		}
	}
	clear(m.Dice.Counts)
}

// EnterWorld starts the clock of a world of a script.
func (m *Machine) EnterWorld(script int32, serial int64) {
	m.World, m.Tick, m.Seating.Seats = serial, 0, m.Code.Scripts[script].Seats
	m.Memos.ForgetMoving()
	m.Memos.Stirred = true
}

// ClearVisited begins a new list of visits.
func (m *Machine) ClearVisited() {
	for site, visited := range m.Visited {
		m.Visited[site], m.visitedBefore[site] = false, m.visitedBefore[site] || visited
	}
}

// HasVisited reports whether a flow has ever passed a site.
func (m *Machine) HasVisited(site bytecode.SiteID) bool {
	return m.Visited[site] || m.visitedBefore[site]
}

// Place is a site's node.
func (m *Machine) Place(site bytecode.SiteID) view.Place {
	return view.Place{Graph: m.Code.Sites[site].Graph, Node: m.Code.Sites[site].Node}
}

// Evaluate runs a routine as a new pull, and says where its result is.
func (m *Machine) Evaluate(code bytecode.Code) *bytecode.Operand {
	r := &m.Code.Routines[code]
	if len(r.Code) > 1 {
		m.newPull()
		m.Work += int64(len(r.Code))
		m.exec(r.Code, 0, false)
	}
	return &r.Result
}

// Number evaluates a routine that gives a number.
func (m *Machine) Number(code bytecode.Code) num.Number { return m.Numbers[m.Evaluate(code).Reg] }

// Truth evaluates a routine that gives a yes or no.
func (m *Machine) Truth(code bytecode.Code) bool { return m.Fixeds[m.Evaluate(code).Reg] != 0 }

// NumberIn is [Machine.Number] in a frame of its own.
func (m *Machine) NumberIn(frame Frame, code bytecode.Code) num.Number {
	outer := m.Frame
	m.Frame = frame
	value := m.Number(code)
	m.Frame = outer
	return value
}

// TruthIn is [Machine.Truth] in a frame of its own.
func (m *Machine) TruthIn(frame Frame, code bytecode.Code) bool {
	outer := m.Frame
	m.Frame = frame
	value := m.Truth(code)
	m.Frame = outer
	return value
}

// Pull runs a shared routine, unless it has already run in this pull, and says where its result is.
func (m *Machine) Pull(code bytecode.Code) *bytecode.Operand { return m.pull(code, false) }

func (m *Machine) pull(code bytecode.Code, inFlow bool) *bytecode.Operand {
	r := &m.Code.Routines[code]
	if m.pulled[code] != m.Frame.pull {
		m.charge(m.costs.routines[code], inFlow)
		m.exec(r.Code, 0, inFlow)
		m.pulled[code] = m.Frame.pull
	}
	return &r.Result
}

// Do runs one instruction as a pull of its own.
func (m *Machine) Do(in *bytecode.Instr) {
	m.newPull()
	m.single[0] = *in
	m.exec(m.single[:], 0, false)
}

func (m *Machine) newPull() {
	m.pulls++
	m.Frame.pull = m.pulls
}
