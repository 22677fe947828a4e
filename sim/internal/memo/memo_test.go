package memo

import (
	"testing"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

func workOut(m *Memo, reads ...*Source) {
	m.Open()
	for _, src := range reads {
		src.ReadBy(m)
	}
	m.Close()
}

func TestAChangeDropsWhatReadItLastAndNothingElse(t *testing.T) {
	var g Graph
	var a, b Source
	var direct, indirect, other Memo
	workOut(&other, &a)
	workOut(&other, &b)
	workOut(&direct, &a)
	workOut(&indirect, &direct.Source)
	g.Touch(&a)
	if direct.Valid() || indirect.Valid() || !other.Valid() || !g.Stirred {
		t.Errorf("valid: direct %t, indirect %t, other %t; stirred %t", direct.Valid(), indirect.Valid(), other.Valid(), g.Stirred)
	}
}

// A ramp holds as much as the tick.
type ramp struct{}

func (ramp) Held(tick int64) num.Number      { return num.FromInt(tick) }
func (ramp) Guess(int64, num.Number) int64   { return 0 }
func (ramp) Saws() bool                      { return false }
func (ramp) Between(int64) bytecode.Interval { panic("it is monotone") }
func (ramp) Name() string                    { return "Ramp" }

func TestTimeIsQuietUntilTheFirstWatchBreaks(t *testing.T) {
	g := Graph{Work: new(int64)}
	var early, late Memo
	for m, level := range map[*Memo]int64{&early: 300, &late: 5000} {
		m.Open()
		g.Watch(m, Watch{Stock: ramp{}, Level: num.FromInt(level)})
		m.Close()
	}
	if quiet := g.QuietThrough(0, 10_000); quiet != 299 {
		t.Fatalf("time is quiet through tick %d, want 299", quiet)
	}
	if g.PassTime(300); early.Valid() || !late.Valid() {
		t.Errorf("on tick 300, valid: early %t, late %t", early.Valid(), late.Valid())
	}
	if quiet := g.QuietThrough(300, 10_000); quiet != 4999 {
		t.Errorf("time is then quiet through tick %d, want 4999", quiet)
	}
}
