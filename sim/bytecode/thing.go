package bytecode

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
)

var kindNames = [...]string{"nothing", "a resource", "an income", "a generator", "an upgrade", "a prestige layer",
	"a milestone", "a variable", "a parameter", "a formula", "a unit kind"}

// String names the kind, with its article.
func (k Kind) String() string { return kindNames[k] }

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
	Boost
)

// FieldNames spells the fields that formulas can read, in the order of their constants.
var FieldNames = []string{"amount", "rate", "earned", "lifetime", "owned", "bought", "price", "output", "gain", "count", "reached", "time"}

var kindFields = [len(kindNames)][]Field{
	Resource:  {Amount, Rate, Earned, Lifetime},
	Income:    {Output},
	Generator: {Owned, Bought, Price, Output},
	Upgrade:   {Bought, Price, Owned},
	Layer:     {Gain, Count},
	Milestone: {Reached, Time},
	UnitKind:  {Count},
}

// Fields lists what formulas can read of a thing of this kind.
func (k Kind) Fields() []Field { return kindFields[k] }

// FieldNames spells [Kind.Fields].
func (k Kind) FieldNames() []string {
	var names []string
	for _, f := range k.Fields() {
		names = append(names, FieldNames[f])
	}
	return names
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
	Round                  Rounding

	Costs, Inputs, Outputs []Term
	// Factors holds the factors on this thing, by Stat.
	Factors       [3][]Factor
	Gives, Resets []ThingID
	// Targets are what an upgrade's factor is on.
	Targets []ThingID
}

// A Term is an amount of a stock: a cost, an input or an output.
type Term struct {
	Stock  ThingID
	Amount Code
	// Target is what `target` means in Amount.
	Target ThingID
}

// A Factor multiplies a stat. An upgrade's counts once for each level bought.
type Factor struct {
	Value   Code
	Upgrade ThingID
	// Label is what a rate's breakdown calls it.
	Label string
}
