package pace

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"tickloom/sim/num"
)

var networks = flag.Uint64("networks", 3000, "how many random networks the property test solves")

func number(text string) num.Number {
	n, _ := num.Parse(text)
	return n
}

// invent lists the limits of stocks that consumers take from and add to, further down the list.
func invent(s *Solver, seed uint64) (consumers int) {
	r := rand.New(rand.NewPCG(seed, 0))
	oneOf := func(texts ...string) num.Number { return number(texts[r.IntN(len(texts))]) }
	consumers, stocks := 2+r.IntN(9), 2+r.IntN(7)
	uses := make([][]Term, stocks)
	for c := range consumers {
		cut := 1 + r.IntN(stocks-1)
		for st := range stocks {
			if amount := oneOf("1", "1", "2", "3", "0.7", "10", "999", "1000"); r.IntN(stocks) < 3 && st < cut {
				uses[st] = append(uses[st], Term{c, amount, true})
			} else if r.IntN(stocks) < 3 && st >= cut {
				uses[st] = append(uses[st], Term{c, amount.Neg(), false})
			}
		}
	}
	s.Begin(consumers)
	for st, terms := range uses {
		spare := oneOf("0", "0", "0.001", "1", "5", "-1", "400")
		s.Add(spare, st+1).Terms = append([]Term{}, terms...)
		if r.IntN(3) > 0 {
			room := s.Add(oneOf("0", "0", "0.001", "2", "500").Sub(spare), st+1)
			for _, t := range terms {
				room.Terms = append(room.Terms, Term{t.Consumer, t.Amount.Neg(), !t.Held})
			}
		}
	}
	return consumers
}

// faultOf says what is wrong with the paces, if anything is. It counts the limits that are not shared evenly.
func faultOf(s *Solver, consumers int) (fault string, uneven int) {
	slack := number("1e-20")
	held, fair := make([]bool, consumers), make([]bool, consumers)
	for i := range s.Limits {
		l := &s.Limits[i]
		left, fastest := l.Spare.Sub(s.Use(l)), zero
		for _, t := range l.Terms {
			if share, _ := s.Pace(t.Consumer); t.Held && share.Part().Cmp(fastest) > 0 {
				fastest = share.Part()
			}
		}
		if left.Cmp(slack.Neg()) < 0 && fastest.Cmp(slack) > 0 {
			return fmt.Sprintf("limit %d is overdrawn by %s", i, left), 0
		}
		for _, t := range l.Terms {
			if share, _ := s.Pace(t.Consumer); t.Held && left.Cmp(slack) < 0 {
				held[t.Consumer], fair[t.Consumer] = true, fair[t.Consumer] || fastest.Sub(share.Part()).Cmp(slack) < 0
			}
		}
	}
	for c := range consumers {
		if share, _ := s.Pace(c); share.Slowed() && !held[c] {
			return fmt.Sprintf("consumer %d runs at %s, though none of its limits is used up", c, share.Part()), 0
		} else if share.Slowed() && !fair[c] {
			uneven = 1
		}
	}
	return "", uneven
}

// These networks are far more tangled than games are: most have several rings of stocks that are empty or full at once.
func TestPacesOverdrawNothingAndWasteNothing(t *testing.T) {
	var s Solver
	var slowed, uneven int
	for seed := range *networks {
		consumers := invent(&s, seed)
		solved := s.Solve()
		fault, unfair := faultOf(&s, consumers)
		if uneven += unfair; !solved || fault != "" {
			t.Errorf("seed %d, solved %t: %s", seed, solved, fault)
		}
		if share, _ := s.Pace(0); share.Slowed() && !share.Part().IsZero() {
			slowed++
		}
	}
	if all := int(*networks); slowed < all/10 || uneven > all/100 {
		t.Errorf("of %d networks, %d slow their first consumer, and %d are shared unevenly", all, slowed, uneven)
	}
}

func TestTheLastResortAloneOverdrawsNothingAndWastesNothing(t *testing.T) {
	var s Solver
	for seed := range *networks / 10 {
		consumers := invent(&s, seed)
		s.link()
		s.rise()
		if fault, _ := faultOf(&s, consumers); fault != "" {
			t.Errorf("seed %d: %s", seed, fault)
		}
	}
}

func (s *Solver) Use(l *Limit) (use num.Number) {
	for _, t := range l.Terms {
		share, _ := s.Pace(t.Consumer)
		use = use.Add(share.Of(t.Amount))
	}
	return use
}
