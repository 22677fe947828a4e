package economy

import (
	"strconv"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// kinds makes each kind of thing. A parameter is none: it is a register that nothing writes.
var kinds = map[bytecode.Kind]func(plain) kind{
	bytecode.Resource:  newResource,
	bytecode.Income:    newIncome,
	bytecode.Generator: newGenerator,
	bytecode.Upgrade:   newUpgrade,
	bytecode.Layer:     newLayer,
	bytecode.Milestone: newMilestone,
	bytecode.Variable:  newVariable,
	bytecode.Formula:   newFormula,
	bytecode.UnitKind:  newUnitKind,
	bytecode.Job:       newJob,
	bytecode.Warehouse: newStore,
	bytecode.Player:    newPlayer,
	bytecode.Precision: newPrecision,
	bytecode.Recipe:    newRecipe,
	bytecode.Loot:      newLoot,
	bytecode.Timer:     newTimer,
}

// A kind is the state of one thing, and all that depends on what kind of thing it is.
// It embeds [plain] for what it has nothing to say to, but must itself say what it saves and how time moves it.
type kind interface {
	// link joins it to other things, once all of its script's exist.
	link()
	// begin takes the starting value, and reset goes back to it.
	begin(start vm.Value)
	reset()

	// read gives a field as of now, and notes what that depends on.
	read(field bytecode.Field) num.Number
	// span is all that a field can be on the ticks up to one, if that can be bounded.
	span(field bytecode.Field, through int64) (bytecode.Interval, bool)

	// save fills in its state, which is also what its hash is taken of. It reports whether it has any.
	save(saved *snapshot.Thing, keys snapshot.Keys) bool
	restore(saved *snapshot.Thing, x *snapshot.Index)
	// carry takes the state that it had before an edit, but for what was bought. It reports false if it must start afresh.
	carry(old kind, match *carry.Match) bool

	// These add it to the run's state, the page, the balancing tools, the chart, and a probe of its node.
	report(r *Report)
	show(v *view.Run)
	outline(o *view.Outline)
	series() (journal.Series, bool)
	probe() string
}

// A Thing is one definition at play.
type Thing struct {
	*bytecode.Thing
	ID bytecode.ThingID

	e    *Economy
	m    *vm.Machine
	kind kind
	// changed stirs the readers of all its state but its stock.
	changed memo.Source

	// These are the parts that other things reach, where its kind has them.
	stock    *stock
	producer *producer
	sale     *sale
	// factors holds the products of the factors on its output and its speed.
	factors [2]*product
	// mark lets a bot compare two lists of things in one go, and an undo note each thing once.
	mark uint64
}

func newThing(e *Economy, id bytecode.ThingID) *Thing {
	t := &Thing{Thing: &e.m.Code.Things[id], ID: id, e: e, m: e.m}
	for stat := range t.factors {
		t.factors[stat] = newProduct(t, t.Factors[stat])
	}
	t.kind = kinds[t.Kind](plain{t})
	return t
}

// start works out its starting value, if it has one, and takes it.
func (t *Thing) start() {
	if t.Initial != 0 {
		result := t.m.Evaluate(t.Initial)
		t.m.At = t.Site
		t.kind.begin(t.m.Load(result.Type, result.Reg))
	}
}

func (t *Thing) touch() { t.m.Memos.Touch(&t.changed) }

func (t *Thing) place() view.Place { return t.m.Place(t.Site) }

// named is the thing as a list of results names it.
func (t *Thing) named() view.Value { return view.Value{Place: t.place(), Name: t.qualified()} }

// label is its name. Only an income can be without one.
func (t *Thing) label() string {
	if t.Name == "" && t.producer != nil {
		return t.producer.into() + " income"
	}
	return t.Name
}

// qualified is its label with its seat, if each seat has its own.
func (t *Thing) qualified() string { return seated(t.label(), t.Seat) }

func seated(name string, seat int32) string {
	if seat == 0 {
		return name
	}
	return name + "[" + strconv.Itoa(int(seat)) + "]"
}

// steady is [kind.span] for a field that changes only by events, or is a memo with watches of its own.
func (t *Thing) steady(field bytecode.Field) (bytecode.Interval, bool) {
	now := t.kind.read(field)
	return bytecode.Interval{Lo: now, Hi: now}, true
}

// plain is what a kind does where it has nothing of its own to do.
type plain struct{ *Thing }

func (plain) link()                          {}
func (plain) begin(vm.Value)                 {}
func (plain) reset()                         {}
func (plain) report(*Report)                 {}
func (plain) show(*view.Run)                 {}
func (plain) outline(*view.Outline)          {}
func (plain) series() (journal.Series, bool) { return journal.Series{}, false }
func (plain) probe() string                  { return "" }

// read faults: a ref can hold any kind of thing, so not every such mistake is found before the run.
func (p plain) read(field bytecode.Field) num.Number {
	vm.Fail("%s is %s and has no field %q", p.Name, p.Kind, bytecode.FieldNames[field])
	return zero
}

// stateless is embedded by a kind that has nothing to save.
type stateless struct{}

func (stateless) save(*snapshot.Thing, snapshot.Keys) bool { return false }
func (stateless) restore(*snapshot.Thing, *snapshot.Index) {}
func (stateless) carry(kind, *carry.Match) bool            { return false }
