package bytecode

import "slices"

// A ThingID indexes [Program.Things]. It is also what a ref register holds.
type ThingID int32

// None is the ref that holds nothing.
const None ThingID = 0

// A Kind is a kind of thing.
type Kind uint8

// The kinds of thing. The zero Kind is no thing at all.
const (
	Resource Kind = iota + 1
	Income
	Generator
	Upgrade
	Layer
	Milestone
	Variable
	Parameter
	Formula
	UnitKind
	Job
	Warehouse
	Player
	Precision
	Recipe
	Loot
	Timer
	// KindCount is the first number that is no kind.
	KindCount
)

// kinds is the table of kinds: what each is called, may be used for, and lets formulas read.
var kinds = [KindCount]struct {
	name   string
	uses   Use
	fields []Field
}{
	0:         {name: "nothing"},
	Resource:  {"a resource", Definition | Givable | Stocked | Resettable | Counted | Storable, []Field{Amount, Rate, Earned, Lifetime, Cap, Free}},
	Income:    {"an income", Definition | Producing | Targetable | Boostable, []Field{Output}},
	Generator: {"a generator", Definition | Givable | Stocked | Buyable | Sellable | Producing | Targetable | Boostable | Resettable, []Field{Owned, Bought, Price, Output, Affordable, WaitFor, Free}},
	Upgrade:   {"an upgrade", Definition | Givable | Buyable | Targetable | Resettable, []Field{Bought, Price, Owned, Affordable, WaitFor}},
	Layer:     {"a prestige layer", Definition | Prestigious | Resettable, []Field{Gain, Count}},
	Milestone: {"a milestone", Definition, []Field{Reached, Time}},
	Variable:  {"a variable", Assignable | Resettable, nil},
	Parameter: {"a parameter", 0, nil},
	Formula:   {"a formula", Targetable | Boostable, nil},
	Recipe:    {"a recipe", Definition | Buyable | Craftable | Targetable | Resettable, []Field{Crafted, Queued, Price, Affordable, WaitFor}},
	Loot:      {"a loot", Definition | Buyable | Drawable | Targetable | Resettable, []Field{Drawn, Price, Affordable, WaitFor}},
	UnitKind:  {"a unit kind", Spawnable, []Field{Count}},
	Job:       {"a job", Definition | Producing | Targetable | Boostable | Resettable | Staffed, []Field{Assigned, Output}},
	Warehouse: {"a store", Definition | Counted, []Field{Amount, Cap}},
	Player:    {"a player", 0, []Field{Online, Playtime, Day}},
	Precision: {"a precision", 0, nil},
	Timer:     {"a timer", Resettable, nil},
}

// A Use is something that a thing can be used for.
type Use uint32

// The uses.
const (
	Definition  Use = 1 << iota // a member of a sum or a count
	Stocked                     // paid with, produced and consumed
	Counted                     // its bare name means its amount
	Buyable                     // has a cost
	Sellable                    // may have a refund
	Craftable                   // what Craft takes
	Drawable                    // what Draw takes
	Givable                     // what a recipe or a loot gives
	Producing                   // has inputs, outputs and a speed
	Targetable                  // the target of a factor
	Boostable                   // has an output that factors multiply
	Resettable                  // what a layer resets
	Prestigious                 // what Prestige takes
	Assignable                  // what Set Variable writes
	Spawnable                   // has units
	Storable                    // what a store holds
	Staffed                     // has workers
)

var useNames = map[Use]string{
	Sellable: "a generator", Craftable: "a recipe", Drawable: "a loot", Givable: "a resource, a generator or an upgrade",
	Definition: "a definition", Stocked: "a resource or a generator", Buyable: "a generator or an upgrade",
	Producing: "a generator or an income", Targetable: "a generator, an upgrade, an income or a named formula",
	Resettable: "a resource, a generator, an upgrade, a variable, a named Every or another layer", Prestigious: "a prestige layer",
	Assignable: "a variable", Spawnable: "a unit kind", Storable: "a resource", Staffed: "a job",
	Counted: "a resource", Boostable: "a generator, an income or a named formula",
}

// String names the kinds that have the use.
func (u Use) String() string { return useNames[u] }

// String names the kind, with its article.
func (k Kind) String() string { return kinds[k].name }

// Is reports whether things of this kind have a use.
func (k Kind) Is(use Use) bool { return kinds[k].uses&use != 0 }

// Fields lists what formulas can read of a thing of this kind.
func (k Kind) Fields() []Field { return kinds[k].fields }

// FieldNames spells [Kind.Fields].
func (k Kind) FieldNames() []string {
	var names []string
	for _, f := range k.Fields() {
		names = append(names, FieldNames[f])
	}
	return names
}

// A Field is something that can be read of a thing.
type Field uint8

// The fields. Amount is what a resource's bare name means, and Boost the
// product of the factors on a named formula.
const (
	Amount Field = iota
	Rate
	Earned
	Lifetime
	Owned
	Bought
	Price
	Output
	Gain
	Count
	Reached
	Time
	Cap
	Affordable
	WaitFor
	Assigned
	Free
	Online
	Playtime
	Day
	Crafted
	Queued
	Drawn
	Boost
)

// FieldNames spells each field as formulas do. One that they cannot read has no name.
var FieldNames = []string{
	Amount: "amount", Rate: "rate", Earned: "earned", Lifetime: "lifetime", Owned: "owned", Bought: "bought",
	Price: "price", Output: "output", Gain: "gain", Count: "count", Reached: "reached", Time: "time",
	Cap: "cap", Affordable: "affordable", WaitFor: "wait", Assigned: "assigned", Free: "free", Online: "online", Playtime: "playtime", Day: "day",
	Crafted: "crafted", Queued: "queued", Drawn: "drawn", Boost: "",
}

// Drifts reports whether time alone can change the field a little at a time.
func (f Field) Drifts() bool {
	return slices.Contains([]Field{Amount, Earned, Lifetime, Owned, Gain, WaitFor, Playtime}, f)
}

// FieldNamed finds the field that formulas spell so.
func FieldNamed(name string) (field Field, found bool) {
	i := slices.Index(FieldNames, name)
	return Field(i), i >= 0 && name != ""
}

// A Rounding is how a price is rounded.
type Rounding uint8

// The roundings, in the order of RoundingNames.
const (
	Unrounded Rounding = iota
	RoundUp
	RoundDown
	RoundNearest
)

// A Stat is what a factor multiplies.
type Stat uint8

// The stats, in the order of StatNames.
const (
	OutputStat Stat = iota
	SpeedStat
	CostStat
)

// A Ranking is how Pick and Auto Buy choose.
type Ranking uint8

// The rankings, in the order of RankingNames.
const (
	Cheapest Ranking = iota
	Dearest
	First
	Payback
	Score
)

// The names under which these choices are stored in a project.
var (
	RoundingNames = []string{"none", "up", "down", "nearest"}
	StatNames     = []string{"output", "speed", "cost"}
	RankingNames  = []string{"cheapest", "dearest", "first", "payback", "score"}
)

// A Thing is one definition: a node, or one row of the Table wired to it.
type Thing struct {
	Kind Kind
	Name string
	Site SiteID
	// Script is the index of the script that makes it. Parameters have the Idle one.
	Script int32
	// Local marks a thing inside a function, of which each call has its own.
	Local bool
	// Seat is whose copy it is, or zero if there is just one. The copies have consecutive ids.
	Seat int32
	// Layout is a unit kind's.
	Layout *Layout
	// Type is what a variable holds.
	Type Type
	// Reg is the register that holds a parameter.
	Reg int32

	Initial, Cap, Min, Max Code
	Growth, Requires       Code
	Cycle, Gain            Code
	Refund                 Code
	Round                  Rounding

	Costs, Inputs, Outputs []Term
	// Yield is the rate of a generator that produces no stock.
	Yield Code
	// Factors holds the factors on this thing, by Stat.
	Factors       [3][]Factor
	Gives, Resets []ThingID
	// Yields are what a recipe gives, after Seconds in one of its Slots. Drops are a loot's rows.
	Yields         []Term
	Seconds, Slots Code
	Drops          []Drop
	Look           Look
	// Targets are what an upgrade's factor is on.
	Targets []ThingID
	// Members are a store's resources, or a job's workers. Store is the one that a resource is in.
	Members []ThingID
	Store   ThingID
	// Tier is one more than that of any generator that makes this one, or zero if its count cannot follow a polynomial.
	Tier int32
	// Habits are a player's.
	Habits *Habits
	// Target is the seconds at which a milestone is meant to fall, of world time or else of time played. No run reads it.
	Target       Code
	TargetPlayed bool
}

// Habits say when a player comes, and what happens while they are away.
type Habits struct {
	Visits, Stay, Jitter, OfflineRate, OfflineCap Code
	// Times are seconds of the day, in order.
	Times []int64
	// Draw is the place at which jitter is drawn.
	Draw int32
}

// A Term is an amount of a stock: a cost, an input or an output.
type Term struct {
	Stock  ThingID
	Amount Code
	// Target is what `target` means in Amount.
	Target ThingID
	// Late marks an output that depends on the paces of the consumers that its stock can slow. They cannot use it until the next tick.
	Late bool
	// Spills marks an output that is lost if it finds no room, and Tiered one that may make its stock follow a polynomial.
	Spills, Tiered bool
}

// A Factor multiplies a stat. An upgrade's counts once for each level bought.
type Factor struct {
	Value   Code
	Upgrade ThingID
	// Adds is true if what it is above 1 is summed with the like of others that add, and only the total multiplies.
	Adds bool
	// Label is what a rate's breakdown calls it.
	Label string
}
