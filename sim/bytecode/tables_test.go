package bytecode

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tickloom/sim/num"
)

// sampleProgram has something at index 1 of every list.
func sampleProgram() *Program {
	names := []string{"", "x"}
	return &Program{
		Routines: make([]Routine, 2), Things: []Thing{{}, {Name: "Gold"}}, Scripts: make([]Script, 2), Loops: make([]Loop, 2),
		Extras: []Extra{{}, {Regs: []int32{2}}}, UnitFields: make([]UnitField, 2), Signals: names, Records: names, Texts: names,
		Fixeds: []num.Fixed{0, UnsetFixed, num.One}, Numbers: []num.Number{{}, UnsetNumber, num.FromInt(7)},
	}
}

func TestEveryOperationIsCompleteAndCanBeDisassembled(t *testing.T) {
	p, named := sampleProgram(), map[string]bool{"": true}
	for op := range OpCount {
		info := op.Info()
		if named[info.Name] || info.Class == 0 || info.A == 0 || info.B == 0 || info.C == 0 || info.InLoop == 0 {
			t.Fatalf("operation %d has no row, an incomplete one or another's name: %+v", op, *info)
		}
		named[info.Name] = true
		if info.Suspends && (info.Class != Acts || info.InLoop.Allowed()) || info.InLoop == Waits && !info.Suspends {
			t.Errorf("%s: only a flow may wait", op)
		}
		if info.InLoop == Deferred && info.Class != Acts || info.Class == Pure && info.Traits != 0 {
			t.Errorf("%s: its class contradicts the rest of its row", op)
		}
		in := &Instr{Op: op, Type: Number, A: 1, B: 1, C: 1}
		if _, writes := p.Operands(in); info.InLoop == Deferred && len(writes) > 0 {
			t.Errorf("%s is done after the loop, and so cannot give a unit a value", op)
		}
		used := len(slices.DeleteFunc([]Role{info.A, info.B, info.C}, func(r Role) bool { return r == Unused }))
		if line := p.Spell(in); !strings.HasPrefix(line, info.Name) || strings.Contains(line, "?") || len(strings.Fields(line)) < 1+used {
			t.Errorf("%s is disassembled as %q", op, line)
		}
	}
}

func TestDisassemblyNamesRegistersConstantsAndSites(t *testing.T) {
	p := sampleProgram()
	p.Sites = []Site{{Key: `"w"/"a"`}}
	p.Flow = []Instr{{Op: JumpIf, A: 2, B: 1}, {Op: Store, Type: Vec, A: 1, B: 1}, {Op: Buy, A: 1, B: Most, C: 2}}
	p.Routines[1] = Routine{Code: []Instr{{Op: NumberCall, Fn: Mul, A: 1, B: 1, C: 2}}, Result: Operand{Type: Number, Reg: 1}}
	const want = `flows
  "w"/"a"
       0  JumpIf to 2, f1
       1  Store [Gold]#1, (f1, f2=1)
       2  Buy f1, max, f2=1
routine 1 gives n1
  "w"/"a"
       0  NumberCall.mul n1, n1, n2=7`
	if got := strings.Join(slices.Collect(p.Disassemble), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEveryKindIsComplete(t *testing.T) {
	for k := range KindCount {
		if k.String() == "" || slices.Contains(k.FieldNames(), "") {
			t.Errorf("kind %d or one of its fields has no name", k)
		}
		for use := Use(1); use != 0; use <<= 1 {
			if k.Is(use) && use.String() == "" {
				t.Errorf("%s has the use %d, which has no name", k, use)
			}
		}
	}
}

func TestEveryFunctionIsCompleteAndStaysInItsBounds(t *testing.T) {
	for fn := range fnCount {
		f := &functions[fn]
		if f.name == "" || f.shape.cornered == nil || f.op.Class() != Pure || f.fixed1 == nil && f.fixed2 == nil && f.op != FixedCompare {
			t.Fatalf("function %d has no row, or an incomplete one", fn)
		}
		if !fn.TakesNumbers() {
			continue
		}
		bounded, escape := sampleBounds(f)
		if escape != "" {
			t.Errorf("%s claims a shape that it does not have: %s", fn, escape)
		}
		if claims := f.shape.cornered(Interval{num.FromInt(1), num.FromInt(2)}, Interval{num.FromInt(3), num.FromInt(3)}); claims && bounded < 20 {
			t.Errorf("%s was bounded over only %d samples", fn, bounded)
		}
	}
}

func TestAFalseClaimIsCaughtAndAnUnlistedShapeBoundsNothing(t *testing.T) {
	tan := unary("tan", func(a num.Number) num.Number { return a.Sin().Div(a.Cos()) }, nil, monotone)
	for _, f := range []function{tan, functions[Div], functions[Mod], functions[Pow], functions[Abs], functions[Sin], functions[Atan2]} {
		f.shape = monotone
		if _, escape := sampleBounds(&f); escape == "" {
			t.Errorf("%s passed as monotone", f.name)
		}
		f.shape = shape{}
		if bounded, _ := sampleBounds(&f); bounded > 0 {
			t.Errorf("%s was bounded with no shape listed", f.name)
		}
	}
}

// sampleBounds counts the seeded, moving intervals over which a function is bounded, and describes a value outside its bounds.
func sampleBounds(f *function) (bounded int, escape string) {
	random := rand.New(rand.NewPCG(1, 2))
	interval := func(moves bool) (Interval, func() num.Number) {
		lo, width, unit := random.Int64N(41)-20, int64(0), num.FromInt([]int64{1, 4, 10}[random.IntN(3)])
		if moves {
			width = 1 + random.Int64N(1<<random.IntN(6))
		}
		at := func(eighths int64) num.Number { return num.FromInt(8*lo + eighths).Div(unit.Mul(num.FromInt(8))) }
		return Interval{at(0), at(8 * width)}, func() num.Number { return at(random.Int64N(8*width + 1)) }
	}
	for i := range 600 {
		a, inA := interval(f.arity == 1 || i%3 != 0)
		b, inB := interval(i%3 != 1)
		var bounds Interval
		var holds bool
		if faults(func() { bounds, holds = f.bound(a, b) }) || !holds {
			continue
		}
		bounded++
		for range 8 {
			x, y := inA(), inB()
			var value num.Number
			if faults(func() { value = f.number(x, y) }) || value.Cmp(bounds.Lo) < 0 || value.Cmp(bounds.Hi) > 0 {
				return bounded, fmt.Sprintf("at %s and %s, in %v and %v, it has no value within %v", x, y, a, b, bounds)
			}
		}
	}
	return bounded, ""
}

func faults(work func()) (faulted bool) {
	defer func() {
		if r := recover(); r != nil {
			_ = r.(num.Error)
			faulted = true
		}
	}()
	work()
	return false
}

func TestEveryFunctionHasACost(t *testing.T) {
	for fn := range fnCount {
		if costs[fn].number <= 0 || costs[fn].fixed <= 0 {
			t.Errorf("%s costs nothing: add it to the table in cost.go", fn)
		}
	}
}
