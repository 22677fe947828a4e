package economy

import (
	"math/bits"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// A loot's odds in the long run come from a Markov chain. Its state is the misses of each row that heeds them.

const (
	oddsPlaces = 8
	// mostStates bounds the work of one look at the odds. A row with no pity is followed for longestDrought misses.
	mostStates, longestDrought = 20_000, 1000
	// Of the sweeps through the chain, the first half only let it forget where it began.
	sweeps = 120
	// certain is a chance of one, and the mass that the chain begins with.
	certain = 1 << 40
)

// A streak is a row that heeds its misses. They are one digit of a state's number.
type streak struct {
	row, stride int
	pity        int64
	// weights has one for each count of misses that is told apart.
	weights []num.Number
}

func (s *streak) misses(state int) int { return state / s.stride % len(s.weights) }

// A move is one outcome of a draw in some state.
type move struct {
	chance uint64
	to     int
}

// odds gives each row's share of all draws, were the formulas to stay as they are. With too many states it gives none.
func (l *loot) odds() []num.Number {
	var streaks []streak
	var rest num.Number
	shares, states := make([]num.Number, len(l.Drops)), 1
	for row := range l.Drops {
		s := streak{row: row, stride: states, pity: l.pity(row)}
		length := s.pity
		if length == 0 && l.m.Code.Routines[l.Drops[row].Weight].Traits&bytecode.ReadsMisses != 0 {
			length = longestDrought
		}
		if length == 0 {
			shares[row] = l.weight(row, 0)
			rest = rest.Add(shares[row])
			continue
		}
		if length > mostStates || length*int64(states*(len(streaks)+1)) > 3*mostStates || length*int64(states) > mostStates {
			return nil
		}
		for misses := range length {
			s.weights = append(s.weights, l.weight(row, misses))
		}
		streaks, states = append(streaks, s), states*int(length)
	}
	came := settle(movesOf(streaks, rest, states), len(streaks)+1)
	for row := range shares {
		if !rest.IsZero() {
			shares[row] = shares[row].Div(rest).Mul(came[len(streaks)])
		}
	}
	for i := range streaks {
		shares[streaks[i].row] = came[i]
	}
	return shares
}

// movesOf lists for each state a move for each streak, and then one for all the other rows, which weigh rest.
func movesOf(streaks []streak, rest num.Number, states int) []move {
	moves, weights := make([]move, 0, states*(len(streaks)+1)), make([]num.Number, len(streaks)+1)
	for state := range states {
		missed, due, total := state, -1, rest
		for i := range streaks {
			s := &streaks[i]
			misses := s.misses(state)
			if misses+1 < len(s.weights) {
				missed += s.stride
			} else if s.pity > 0 && due < 0 {
				due = i
			}
			weights[i], total = s.weights[misses], total.Add(s.weights[misses])
		}
		if weights[len(streaks)] = rest; due >= 0 {
			clear(weights)
			weights[due], total = one, one
		}
		for i, weight := range weights {
			next := move{to: missed}
			if i < len(streaks) {
				next.to -= streaks[i].misses(missed) * streaks[i].stride
			}
			if !weight.IsZero() {
				next.chance = uint64(ticks.Whole(weight.Mul(num.FromInt(certain)).Div(total)))
			}
			moves = append(moves, next)
		}
	}
	return moves
}

// settle gives the share of each outcome. A miss leads to a later state, so one sweep carries the mass through a whole drought.
func settle(moves []move, outcomes int) []num.Number {
	mass, came := make([]uint64, len(moves)/outcomes), make([]uint64, outcomes)
	mass[0] = certain
	for sweep := range sweeps {
		if sweep == sweeps/2 {
			clear(came)
		}
		for state := range mass {
			here := mass[state]
			mass[state] = 0
			for i := 0; i < outcomes && here > 0; i++ {
				next := moves[state*outcomes+i]
				high, low := bits.Mul64(here, next.chance)
				part := high<<24 | low>>40
				mass[next.to] += part
				came[i] += part
			}
		}
	}
	shares, total := make([]num.Number, outcomes), zero
	for i, n := range came {
		shares[i] = num.FromInt(int64(n))
		total = total.Add(shares[i])
	}
	for i := range shares {
		shares[i] = shares[i].Div(total)
	}
	return shares
}
