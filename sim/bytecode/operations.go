package bytecode

// An Op is what an instruction does. Its number means nothing: ask its [Op.Info].
type Op uint8

// The operations. F and N are the two banks, V is the bank of the instruction's Type, and X[C] is an [Extra].
const (
	// The fixed bank alone, and jumps.

	End        Op = iota // ends a routine
	Jump                 // to A
	JumpIf               // to A if F[B] is not zero
	JumpUnless           // to A if F[B] is zero
	FixedMove            // F[A] = F[B]
	FixedAdd             // F[A] = F[B] + F[C]; likewise the next four
	FixedSub
	FixedMul
	FixedDiv
	FixedMod
	FixedScale   // F[A] = F[B] * C, where C is a whole number
	FixedCall    // F[A] = Fn(F[B], F[C])
	FixedCompare // F[A] = whether Fn(F[B], F[C])
	Not          // F[A] = whether F[B] is zero

	// What a routine may use besides.

	NumberMove    // N[A] = N[B]
	NumberCall    // N[A] = Fn(N[B], N[C])
	NumberCompare // F[A] = whether Fn(N[B], N[C])
	ToFixed       // F[A] = N[B]
	ToNumber      // N[A] = F[B]
	Pull          // runs routine B, unless this pull already has
	Load          // V[A] = variable B
	Recall        // V[A] = slot B
	Read          // N[A] = field C of the thing F[B]
	Ticks         // N[A] = the world's tick
	Item          // F[A] = the item that is being judged
	Target        // F[A] = the target that is being worked out
	Nth           // N[A] = how many were bought before the one being priced
	Misses        // N[A] = the draws since the row that is being weighed last came
	Host          // F[A] = the property store's host
	InWorld       // F[A] = whether the world is script B's
	NeedWorld     // faults, naming text B, unless the world is script A's
	FailUnreached // faults with text B, for want of the milestone F[A]
	Random        // V[A] = the next draw at place B, from 0 up to 1
	Offer         // offers the item F[A] to a picker
	Cell          // V[A] = row N[B] of column C, from 1
	CellOf        // V[A] = the cell of column C that belongs to the thing F[B]
	NoRow         // faults, since no row of the group named by text A passes a lookup

	// Seats and units.

	Seat       // F[A] = the seat that the flow acts for; with none, a fault if B and else zero
	Seated     // F[A] = seat F[B]'s copy of thing C
	CheckSeat  // F[A] = F[B], which must be one of C seats, or zero
	HasPlayer  // F[A] = whether seat F[B] has a player
	LoadAt     // V[A] = the variable F[B]
	Living     // F[A] = the ref F[B], or none if that is no thing and no living unit
	UnitRead   // V[A] = field C of the unit F[B]
	Population // F[A] = how many units there are; X[C] has the seat
	Within     // F[A] = how many are near; X[C] has the seat, x, y and radius
	Nearest    // F[A] = the nearest; X[C] has those four and a unit to leave out
	Toward     // V[A] = a step along, and F[B] = whether it arrives; X[C] has two points and the step

	// Flows. An operation that has an outcome leaves it in the result, for Take.

	Enter           // begins a node, and a pull, of B instructions
	Trap            // stands, in a session with breakpoints, for the instruction that it keeps as A
	Return          // goes back to the innermost loop, or ends the flow
	Open            // begins a loop, of N[B] turns if Type is Number
	Turn            // counts a turn, or closes the loop and jumps to A
	TurnIf          // counts a turn if F[B], else closes the loop and jumps to A
	Step            // takes the next of the B jumps that follow, or closes the loop and returns
	Take            // V[A] = the result
	Keep            // slot A = V[B]
	Store           // variable A = V[B]
	Signal          // queues signal A with V[B], from seat F[C]
	Record          // record A = V[B]
	Log             // logs text A with V[B]
	Fail            // faults with text A
	Change          // adds N[B] to the stock F[A]
	Prestige        // resets the layer F[A]
	Pick            // runs picker A
	Buy             // buys N[B] of the item F[A], or the most if B is Most; saves up if F[C]
	Sell            // sells N[B] of the generator F[A], or the most
	Draw            // draws N[B] times from the loot F[A], or the most
	Wait            // waits N[A] seconds of world time
	WaitUntil       // waits for the site's Until
	Delay           // waits N[A] seconds of session time
	FastForward     // runs up to N[A] seconds, or to the site's Until
	Hold            // waits until the tick is done
	MakeWorld       // from script A
	BeginSimulation // with host F[A] and world F[B]
	EndSimulation   // with host F[A]
	DisposeWorld    // F[A]
	SetPlayspeed    // to A
	StoreAt         // the variable F[A] = V[B]
	Increase        // adds V[B] to the variable F[A]
	UnitSet         // field C of the unit F[A] = V[B]
	UnitAdd         // adds V[B] to field C of the unit F[A]
	Spawn           // makes a unit of kind A, and keeps it in slot B unless that is negative; X[C] has its owner, x and y
	Despawn         // removes the unit F[A]
	EachUnit        // runs loop A
	Assign          // moves N[B] workers to the job F[A]

	// OpCount is the first number that is no operation.
	OpCount
)

// operations has a row for every byte, so that a look-up needs no check of bounds.
var operations = [256]Operation{
	End:          row("End", Pure, Unused, Unused, Unused, EachLane),
	Jump:         row("Jump", Pure, Address, Unused, Unused, EachLane),
	JumpIf:       row("JumpIf", Pure, Address, ReadsF, Unused, EachLane),
	JumpUnless:   row("JumpUnless", Pure, Address, ReadsF, Unused, EachLane),
	FixedMove:    row("FixedMove", Pure, WritesF, ReadsF, Unused, Shareable),
	FixedAdd:     row("FixedAdd", Pure, WritesF, ReadsF, ReadsF, Shareable),
	FixedSub:     row("FixedSub", Pure, WritesF, ReadsF, ReadsF, Shareable),
	FixedMul:     row("FixedMul", Pure, WritesF, ReadsF, ReadsF, Shareable),
	FixedDiv:     row("FixedDiv", Pure, WritesF, ReadsF, ReadsF, Shareable),
	FixedMod:     row("FixedMod", Pure, WritesF, ReadsF, ReadsF, Shareable),
	FixedScale:   row("FixedScale", Pure, WritesF, ReadsF, Whole, Shareable),
	FixedCall:    row("FixedCall", Pure, WritesF, ReadsF, ReadsF, Shareable).ofFn(),
	FixedCompare: row("FixedCompare", Pure, WritesF, ReadsF, ReadsF, Shareable).ofFn(),
	Not:          row("Not", Pure, WritesF, ReadsF, Unused, Shareable),

	NumberMove:    row("NumberMove", Computes, WritesN, ReadsN, Unused, Shareable),
	NumberCall:    row("NumberCall", Computes, WritesN, ReadsN, ReadsN, Shareable).weighs(10).ofFn(),
	NumberCompare: row("NumberCompare", Computes, WritesF, ReadsN, ReadsN, Shareable).weighs(10).ofFn(),
	ToFixed:       row("ToFixed", Computes, WritesF, ReadsN, Unused, Shareable).weighs(10),
	ToNumber:      row("ToNumber", Computes, WritesN, ReadsF, Unused, Shareable).weighs(10),
	Pull:          row("Pull", Computes, Unused, RoutineIndex, Unused, EachLane),
	Load:          row("Load", Computes, WritesV, ThingIndex, Unused, Hosted).marks(ReadsState),
	Recall:        row("Recall", Computes, WritesV, SlotIndex, Unused, Hosted).marks(ReadsState),
	Read:          row("Read", Computes, WritesN, ReadsF, FieldIndex, Hosted).marks(ReadsState),
	Ticks:         row("Ticks", Computes, WritesN, Unused, Unused, Hosted).marks(ReadsState | ReadsWorld),
	Item:          row("Item", Computes, WritesF, Unused, Unused, Hosted),
	Target:        row("Target", Computes, WritesF, Unused, Unused, Hosted),
	Nth:           row("Nth", Computes, WritesN, Unused, Unused, Hosted),
	Misses:        row("Misses", Computes, WritesN, Unused, Unused, Hosted).marks(ReadsMisses),
	Host:          row("Host", Computes, WritesF, Unused, Unused, Hosted).marks(ReadsState),
	InWorld:       row("InWorld", Computes, WritesF, ScriptIndex, Unused, Hosted).marks(ReadsState | ReadsWorld),
	NeedWorld:     row("NeedWorld", Computes, ScriptIndex, TextIndex, Unused, Hosted).marks(ReadsState | ReadsWorld),
	FailUnreached: row("FailUnreached", Computes, ReadsF, TextIndex, Unused, Hosted),
	Random:        row("Random", Computes, WritesV, DrawIndex, Unused, EachLane).marks(Draws),
	Offer:         row("Offer", Computes, ReadsF, Unused, Unused, FlowOnly),
	Cell:          row("Cell", Computes, WritesV, ReadsN, ColumnIndex, Hosted),
	CellOf:        row("CellOf", Computes, WritesV, ReadsF, ColumnIndex, Hosted),
	NoRow:         row("NoRow", Computes, TextIndex, Unused, Unused, Hosted),

	Seat:       row("Seat", Computes, WritesF, Whole, Unused, Hosted).marks(ReadsState),
	Seated:     row("Seated", Computes, WritesF, ReadsF, ThingIndex, Hosted),
	CheckSeat:  row("CheckSeat", Computes, WritesF, ReadsF, Whole, Shareable),
	HasPlayer:  row("HasPlayer", Computes, WritesF, ReadsF, Unused, Hosted).marks(ReadsState),
	LoadAt:     row("LoadAt", Computes, WritesV, ReadsF, Unused, Hosted).marks(ReadsState),
	Living:     row("Living", Computes, WritesF, ReadsF, Unused, Shareable).weighs(4).marks(ReadsState),
	UnitRead:   row("UnitRead", Computes, WritesV, ReadsF, UnitFieldIndex, Shareable).weighs(4).marks(ReadsState),
	Population: row("Population", Computes, WritesF, Unused, ExtraIndex, Hosted).marks(ReadsState),
	Within:     row("Within", Computes, WritesF, Unused, ExtraIndex, Shareable).weighs(100).marks(ReadsState),
	Nearest:    row("Nearest", Computes, WritesF, Unused, ExtraIndex, Shareable).weighs(100).marks(ReadsState),
	Toward:     row("Toward", Computes, WritesVec, WritesF, ExtraIndex, Shareable).weighs(10),

	Enter:           row("Enter", Acts, Unused, Whole, Unused, EachLane),
	Trap:            row("Trap", Acts, Whole, Unused, Unused, FlowOnly),
	Return:          row("Return", Acts, Unused, Unused, Unused, FlowOnly),
	Open:            row("Open", Acts, Unused, ReadsV, Unused, FlowOnly),
	Turn:            row("Turn", Acts, Address, Unused, Unused, FlowOnly),
	TurnIf:          row("TurnIf", Acts, Address, ReadsF, Unused, FlowOnly),
	Step:            row("Step", Acts, Address, Whole, Unused, FlowOnly),
	Take:            row("Take", Acts, WritesV, Unused, Unused, FlowOnly),
	Keep:            row("Keep", Acts, SlotIndex, ReadsV, Unused, FlowOnly),
	Store:           row("Store", Acts, ThingIndex, ReadsV, Unused, Deferred),
	Signal:          row("Signal", Acts, SignalIndex, ReadsV, ReadsF, Deferred),
	Record:          row("Record", Acts, RecordIndex, ReadsV, Unused, Deferred),
	Log:             row("Log", Acts, TextIndex, ReadsV, Unused, Deferred),
	Fail:            row("Fail", Acts, TextIndex, Unused, Unused, EachLane),
	Change:          row("Change", Acts, ReadsF, ReadsN, Unused, Deferred),
	Assign:          row("Assign", Acts, ReadsF, ReadsN, Unused, AfterLoop),
	Prestige:        row("Prestige", Acts, ReadsF, Unused, Unused, AfterLoop),
	Pick:            row("Pick", Acts, PickerIndex, Unused, Unused, AfterLoop),
	Buy:             row("Buy", Acts, ReadsF, ReadsNOrMost, ReadsF, AfterLoop).suspending(),
	Sell:            row("Sell", Acts, ReadsF, ReadsNOrMost, Unused, AfterLoop),
	Draw:            row("Draw", Acts, ReadsF, ReadsNOrMost, Unused, AfterLoop),
	Wait:            row("Wait", Acts, ReadsN, Unused, Unused, Waits).suspending(),
	WaitUntil:       row("WaitUntil", Acts, Unused, Unused, Unused, Waits).suspending(),
	Delay:           row("Delay", Acts, ReadsN, Unused, Unused, Waits).suspending(),
	FastForward:     row("FastForward", Acts, ReadsN, Unused, Unused, Waits).suspending(),
	Hold:            row("Hold", Acts, Unused, Unused, Unused, AfterLoop).suspending(),
	MakeWorld:       row("MakeWorld", Acts, ScriptIndex, Unused, Unused, AfterLoop),
	BeginSimulation: row("BeginSimulation", Acts, ReadsF, ReadsF, Unused, AfterLoop),
	EndSimulation:   row("EndSimulation", Acts, ReadsF, Unused, Unused, AfterLoop),
	DisposeWorld:    row("DisposeWorld", Acts, ReadsF, Unused, Unused, AfterLoop),
	SetPlayspeed:    row("SetPlayspeed", Acts, Whole, Unused, Unused, AfterLoop),
	StoreAt:         row("StoreAt", Acts, ReadsF, ReadsV, Unused, Deferred),
	Increase:        row("Increase", Acts, ReadsF, ReadsV, Unused, Deferred),
	UnitSet:         row("UnitSet", Acts, ReadsF, ReadsV, UnitFieldIndex, EachLane),
	UnitAdd:         row("UnitAdd", Acts, ReadsF, ReadsV, UnitFieldIndex, EachLane),
	Spawn:           row("Spawn", Acts, ThingIndex, SlotIndex, ExtraIndex, Deferred),
	Despawn:         row("Despawn", Acts, ReadsF, Unused, Unused, Deferred),
	EachUnit:        row("EachUnit", Acts, LoopIndex, Unused, Unused, Nests),
}

func row(name string, class Class, a, b, c Role, inLoop LoopRule) Operation {
	o := Operation{Name: name, Class: class, A: a, B: b, C: c, InLoop: inLoop}
	if inLoop == Hosted {
		o.Weight = 40
	}
	return o
}

func (o Operation) ofFn() Operation { o.UsesFn = true; return o }

func (o Operation) suspending() Operation { o.Suspends = true; return o }

func (o Operation) marks(traits Traits) Operation { o.Traits = traits; return o }

func (o Operation) weighs(steps uint8) Operation { o.Weight = steps; return o }
