package bytecode

// An Instr is one instruction. A is the destination or the jump's target,
// where there is one.
type Instr struct {
	Op      Op
	Fn      Fn
	Type    Type
	A, B, C int32
	Site    SiteID
}

// An Op is what an instruction does. Below, F and N are the two banks, and V is
// the bank of the instruction's Type.
type Op uint8

// Operations on the fixed bank alone, and jumps.
const (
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
)

// Operations that a routine may use besides.
const (
	NumberMove    Op = iota + Not + 1 // N[A] = N[B]
	NumberCall                        // N[A] = Fn(N[B], N[C])
	NumberCompare                     // F[A] = whether Fn(N[B], N[C])
	ToFixed                           // F[A] = N[B]
	ToNumber                          // N[A] = F[B]
	Pull                              // runs routine B, unless this pull already has
	Load                              // V[A] = variable B
	Recall                            // V[A] = slot B
	Read                              // N[A] = field C of the thing F[B]
	Ticks                             // N[A] = the world's tick
	Item                              // F[A] = the item that is being judged
	Target                            // F[A] = the target that is being worked out
	Nth                               // N[A] = how many were bought before the one being priced
	Host                              // F[A] = the property store's host
	InWorld                           // F[A] = whether the world is script B's
	NeedWorld                         // faults, naming text B, unless the world is script A's
	Random                            // V[A] = the next draw at place B, from 0 up to 1
	Offer                             // offers the item F[A] to a picker
)

// Operations on seats and units that a routine may use. X[C] is an [Extra].
const (
	Seat       Op = iota + Offer + 1 // F[A] = the seat that the flow acts for; with none, a fault if B and else zero
	Seated                           // F[A] = seat F[B]'s copy of thing C
	CheckSeat                        // F[A] = F[B], which must be one of C seats, or zero
	HasPlayer                        // F[A] = whether seat F[B] has a player
	LoadAt                           // V[A] = the variable F[B]
	Living                           // F[A] = the ref F[B], or none if that is no thing and no living unit
	UnitRead                         // V[A] = field C of the unit F[B]
	Population                       // F[A] = how many units there are; X[C] has the seat
	Within                           // F[A] = how many are near; X[C] has the seat, x, y and radius
	Nearest                          // F[A] = the nearest; X[C] has those four and a unit to leave out
	Toward                           // V[A] = a step along, and F[B] = whether it arrives; X[C] has two points and the step
)

// Operations of flows. Those that have an outcome leave it in the result, for Take.
const (
	Enter           Op = iota + Toward + 1 // begins a node, and a pull, of B instructions
	Trap                                   // stands, in a session with breakpoints, for the instruction that it keeps as A
	Return                                 // goes back to the innermost loop, or ends the flow
	Open                                   // begins a loop, of N[B] turns if Type is Number
	Turn                                   // counts a turn, or closes the loop and jumps to A
	TurnIf                                 // counts a turn if F[B], else closes the loop and jumps to A
	Step                                   // takes the next of the B jumps that follow, or closes the loop and returns
	Take                                   // V[A] = the result
	Keep                                   // slot A = V[B]
	Store                                  // variable A = V[B]
	Signal                                 // queues signal A with V[B], from seat F[C]
	Record                                 // record A = V[B]
	Log                                    // logs text A with V[B]
	Fail                                   // faults with text A
	Change                                 // adds N[B] to the stock F[A]
	Prestige                               // resets the layer F[A]
	Pick                                   // runs picker A
	Buy                                    // buys N[B] of the item F[A], or the most if B is Most; saves up if F[C]
	Wait                                   // waits N[A] seconds of world time
	WaitUntil                              // waits for the site's Until
	Delay                                  // waits N[A] seconds of session time
	FastForward                            // runs up to N[A] seconds, or to the site's Until
	Hold                                   // waits until the tick is done
	MakeWorld                              // from script A
	BeginSimulation                        // with host F[A] and world F[B]
	EndSimulation                          // with host F[A]
	DisposeWorld                           // F[A]
	SetPlayspeed                           // to A
	StoreAt                                // the variable F[A] = V[B]
	Increase                               // adds V[B] to the variable F[A]
	UnitSet                                // field C of the unit F[A] = V[B]
	UnitAdd                                // adds V[B] to field C of the unit F[A]
	Spawn                                  // makes a unit of kind A, and keeps it in slot B unless that is negative; X[C] has its owner, x and y
	Despawn                                // removes the unit F[A]
	EachUnit                               // runs loop A
)

// Most stands in a Buy for the count "max".
const Most = -1

// traits says what using an operation makes of a routine.
func (op Op) traits() Traits {
	switch op {
	case Random:
		return Draws
	case Ticks, InWorld, NeedWorld:
		return ReadsState | ReadsWorld
	case Load, Recall, Read, Host, Seat, HasPlayer, LoadAt, Living, UnitRead, Population, Within, Nearest:
		return ReadsState
	default:
		return 0
	}
}
