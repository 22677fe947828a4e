// Package bytecode owns the compiled form of a project, and the tables of its
// operations, functions and kinds.
//
// A program works on two banks of registers. The number bank holds numbers;
// the fixed bank holds every other type, a vec in two neighbouring registers.
// Each value that the program computes has a register of its own, and
// constants are registers that nothing writes. No routine can re-enter itself,
// since that is a cycle, so nothing needs saving across a call. What a flow
// must keep while it waits lives in slots and loop frames, never in registers.
package bytecode

import "tickloom/sim/num"

// Version counts the releases in which some run's hashes changed. A replay names the one that recorded it.
const Version = 2

// A Program is a compiled project. Sessions share it and never change it.
type Program struct {
	// Flow is the code of every flow. It begins with a Return.
	Flow []Instr
	// Routines are indexed by Code, and Things by ThingID. The first of each is unused.
	Routines []Routine
	Things   []Thing
	// Sites stand in the order that breaks ties: World graphs before the Idle graph, then file order.
	Sites []Site
	// Scripts begins with the Idle graph's.
	Scripts []Script
	// Parameters stand in an order in which their values can be worked out.
	Parameters []ThingID
	Pickers    []Picker
	Slots      []Slot
	Columns    []Column
	// Inputs stand in the order of their addresses. Only breakpoints read them.
	Inputs     []Input
	Loops      []Loop
	Extras     []Extra
	UnitFields []UnitField
	// Draws names each place that calls random.
	Draws                   []string
	Signals, Records, Texts []string
	// Fixeds and Numbers are the banks as a session starts.
	Fixeds  []num.Fixed
	Numbers []num.Number
}

// IdleScript is the index of the Idle graph's script.
const IdleScript = 0

// Code names a routine. Zero means that there is none.
type Code int32

// A Routine computes one value and changes nothing but its count of draws.
type Routine struct {
	Code   []Instr
	Result Operand
	Traits Traits
	Site   SiteID
}

// Traits says what a routine, or one that it pulls, does.
type Traits uint8

// The traits.
const (
	Draws Traits = 1 << iota
	ReadsState
	// ReadsWorld marks reading the clock or, from the Idle graph, a world's names.
	ReadsWorld
	// ReadsMisses marks a loot's weight that has soft pity.
	ReadsMisses
)

// A SiteID indexes [Program.Sites].
type SiteID int32

// A Site is a node as it runs: once for each call of its function, for each
// row of its Table and, if it is marked so in a world of several seats, for each seat.
type Site struct {
	Graph, Node string
	Row         int
	// Seat is whose copy it is, or zero if there is just one.
	Seat int32
	// Key names the site in snapshots: its root graph, call path, node id, row and seat.
	Key    string
	Script int32
	// Resume is where a flow that waited here, or finished a turn of this loop, goes on.
	Resume int32
	// Waits is the instruction at which a flow may wait here, and Until what it may wait for.
	Waits Op
	Until Code
	// Value is where a data node leaves its output.
	Value Operand
}

// An Input is where a node of a flow has the value of one of its ports, once the flow has come to an address.
type Input struct {
	Address int32
	Port    string
	Value   Operand
}

// A Slot keeps an acting node's output.
type Slot struct {
	Site SiteID
	Port string
	Type Type
	// Unhashed marks one that holds no value of the world, but says something about another slot's.
	Unhashed bool
}

// A Script is the Idle graph or a World graph, with its functions inlined.
// Its events stand in the order of their sites.
type Script struct {
	Graph string
	// Seats is how many its world has. The Idle graph has as many as any world.
	Seats int32
	// Kinds are its unit kinds, and Width and Height the size of its arena.
	Kinds         []ThingID
	Width, Height Code
	// Cover is nil unless it has a Cover node.
	Cover *Cover
	// Things stand in file order, and Init in an order in which their starting values can be worked out.
	Things, Init                                        []ThingID
	Starts, Ticks, Timers, Whens, Milestones, Listeners []Event
	Actions                                             []Action
	Bots                                                []Bot
	Chains                                              []Chain
	// Stocks stand each after the generators that make it.
	Stocks []ThingID
}

// An Event begins a flow at its site's Resume.
type Event struct {
	Site SiteID
	// Code is the event's period or condition.
	Code   Code
	Thing  ThingID
	Signal int32
}

// An Action is an event that players fire.
type Action struct {
	Event
	Name, Key string
	Point     bool
}

// A Bot is an Auto Buy.
type Bot struct {
	Event
	Picker int32
	// Followed is true if a flow hangs on each purchase.
	Followed bool
	// Offline says whether it plays while the player is away.
	Offline Code
}

// A Picker chooses among the items that Among offers.
type Picker struct {
	// Goal, if there is one, is what payback raises.
	Among, Where, Score, Goal Code
	By                        Ranking
	// Owned has it choose among the items of which any are owned, in place of those that can be bought.
	Owned bool
}
