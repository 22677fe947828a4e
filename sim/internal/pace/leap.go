package pace

import (
	"slices"

	"tickloom/sim/num"
)

// mostUnknowns bounds the equations of one leap, whose cost is their cube.
const mostUnknowns = 200

// leap moves the levels that are still creeping to where they are going. While each consumer is
// held by the same limit, that is where some linear equations hold: each such limit is exactly used up.
func (s *Solver) leap() {
	var moving []int
	for i := range s.Limits {
		if l := &s.Limits[i]; l.level.Slowed() && l.moved() && len(moving) < mostUnknowns {
			moving = append(moving, i)
		}
	}
	goal, solvable := solve(s.equations(moving))
	s.work += int64(len(moving) * len(moving) * len(moving))
	// Levels that all move away from the solution, or have none, go on until something else stops them.
	away := true
	for k, i := range moving {
		l := &s.Limits[i]
		away = away && (!solvable || goal[k].Cmp(l.before) == l.before.Cmp(l.level.Part()))
	}
	for k, i := range moving {
		l := &s.Limits[i]
		to := zero
		switch {
		case !away:
			to = goal[k]
		case l.level.Part().Cmp(l.before) > 0:
			to = one
		}
		l.level = NewShare(to, one)
	}
}

// equations has a row for each of some limits: what it loses to each of their levels, and then what it has for those.
func (s *Solver) equations(limits []int) [][]num.Number {
	rows := make([][]num.Number, len(limits))
	for k, i := range limits {
		row, spare := make([]num.Number, len(limits)+1), s.Limits[i].Spare
		for _, t := range s.Limits[i].Terms {
			share, by := s.Pace(t.Consumer)
			if column, unknown := slices.BinarySearch(limits, by); unknown {
				row[column] = row[column].Add(t.Amount)
			} else {
				spare = spare.Sub(share.Of(t.Amount))
			}
		}
		if row[len(limits)] = spare; row[k].IsZero() {
			// It holds nobody at present, so it stays as it is.
			clear(row)
			row[k], row[len(limits)] = one, s.Limits[i].level.Part()
		}
		rows[k] = row
	}
	return rows
}

// solve eliminates one unknown after another.
func solve(rows [][]num.Number) (values []num.Number, solvable bool) {
	for k := range rows {
		r := k + slices.IndexFunc(rows[k:], func(row []num.Number) bool { return !row[k].IsZero() })
		if r < k {
			return nil, false
		}
		rows[k], rows[r] = rows[r], rows[k]
		pivot(rows, k, k)
	}
	for _, row := range rows {
		values = append(values, row[len(rows)])
	}
	return values, true
}

// pivot makes a column 1 in one row, and 0 in all the others.
func pivot(rows [][]num.Number, r, column int) {
	divisor := rows[r][column]
	for j, value := range rows[r] {
		if !value.IsZero() {
			rows[r][j] = value.Div(divisor)
		}
	}
	for i, row := range rows {
		factor := row[column]
		for j := 0; j < len(row) && i != r && !factor.IsZero(); j++ {
			if value := rows[r][j]; !value.IsZero() {
				row[j] = minus(row[j], factor.Mul(value))
			}
		}
	}
}

var cancelled, _ = num.Parse("1e-22")

// minus subtracts. What all but cancels counts as zero, since errors grow from one pivot to the next.
func minus(a, b num.Number) num.Number {
	if difference := a.Sub(b); difference.Abs().Cmp(b.Abs().Mul(cancelled)) > 0 {
		return difference
	}
	return zero
}
