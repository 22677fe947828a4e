package pace

import (
	"slices"

	"tickloom/sim/num"
)

// MostTangled is the most consumers that can be in a problem whose levels do not settle.
const MostTangled = 300

// rise finds paces where levels chase one another for ever. All rise together, as far as the slowest
// can go with the help of any others; then the rest go on. That always ends, and leaves nothing to spare.
func (s *Solver) rise() {
	paces := make([]num.Number, len(s.consumers))
	// A limit that others may overdraw is shut: it stops all that it holds, until it is known to have something left.
	shut := make([]bool, len(s.Limits))
	for i := range s.Limits {
		l := &s.Limits[i]
		l.level = Share{}
		shut[i] = l.Spare.Sign() < 0 || slices.ContainsFunc(l.Terms, func(t Term) bool { return !t.Held && t.Amount.Sign() > 0 })
	}
	for opened := true; opened; {
		s.raise(paces, shut)
		opened = false
		for i := range shut {
			if shut[i] && s.Limits[i].left(paces).Sign() > 0 {
				shut[i], opened = false, true
			}
		}
	}
	for i := range s.consumers {
		c := &s.consumers[i]
		if minus(paces[i], c.most.Part()).IsZero() {
			continue
		}
		c.most = NewShare(paces[i], one)
		if k := slices.IndexFunc(c.holders, func(k int) bool { return s.Limits[k].left(paces).Sign() <= 0 }); k >= 0 {
			c.by = c.holders[k]
		}
	}
}

// left is what a limit has to spare at some paces.
func (l *Limit) left(paces []num.Number) num.Number {
	left, size := l.Spare, l.Spare.Abs()
	for _, t := range l.Terms {
		use := t.Amount.Mul(paces[t.Consumer])
		left, size = left.Sub(use), size.Add(use.Abs())
	}
	if Near(left, zero, size) {
		return zero
	}
	return left
}

// A tableau is a linear program in the simplex method's form. Its columns are each consumer's
// own rise, a common rise for each stage, and a slack for each row.
type tableau struct {
	rows  [][]num.Number
	basis []int
	// barred columns stay at zero, since they would undo an earlier stage.
	barred []bool
}

// raise adds to the paces, stage by stage. Each stage raises alike all that can still rise.
func (s *Solver) raise(paces []num.Number, shut []bool) {
	n := len(paces)
	width := 3*n + len(s.Limits)
	t := tableau{barred: make([]bool, width)}
	addRow := func(room num.Number) []num.Number {
		row, slack := make([]num.Number, width+1), 2*n+len(t.rows)
		if row[slack] = one; room.Sign() > 0 {
			row[width] = room
		}
		t.rows, t.basis = append(t.rows, row), append(t.basis, slack)
		return row
	}
	for i := range s.consumers {
		addRow(s.consumers[i].most.Part().Sub(paces[i]))[i] = one
		t.barred[i] = slices.ContainsFunc(s.consumers[i].holders, func(k int) bool { return shut[k] })
	}
	for i := range s.Limits {
		if l := &s.Limits[i]; !shut[i] {
			row := addRow(l.left(paces))
			for _, term := range l.Terms {
				row[term.Consumer] = term.Amount
			}
		}
	}
	var stages [][]int
	for stage := n; stage < 2*n && slices.Contains(t.barred[:n], false); stage++ {
		var rising []int
		for i := range n {
			if !t.barred[i] {
				rising = append(rising, i)
			}
		}
		stages = append(stages, rising)
		s.work += t.maximize(stage, rising)
	}
	for r, column := range t.basis {
		var raised []int
		if column < n {
			raised = []int{column}
		} else if column < 2*n {
			raised = stages[column-n]
		}
		for _, i := range raised {
			paces[i] = paces[i].Add(t.rows[r][width])
		}
	}
}

// maximize makes a column the sum of some others, and as great as it can be. It gives the work done.
func (t *tableau) maximize(column int, parts []int) (work int64) {
	for _, row := range t.rows {
		for _, i := range parts {
			row[column] = minus(row[column], row[i].Neg())
		}
	}
	width := len(t.barred)
	gains := make([]num.Number, width+1)
	gains[column] = one
	for {
		// Taking the first column and the first row that will do is what keeps the method from going round in a circle.
		enter := 0
		for enter < width && (t.barred[enter] || gains[enter].Sign() <= 0) {
			enter++
		}
		leave := -1
		var least num.Number
		for r := 0; r < len(t.rows) && enter < width; r++ {
			if row := t.rows[r]; row[enter].Sign() > 0 {
				ratio := row[width].Div(row[enter])
				if tie := Near(ratio, least, least); leave < 0 || tie && t.basis[r] < t.basis[leave] || !tie && ratio.Cmp(least) < 0 {
					leave, least = r, ratio
				}
			}
		}
		if leave < 0 {
			break
		}
		pivot(append(t.rows, gains), leave, enter)
		t.basis[leave] = enter
		work += int64(width * len(t.rows))
	}
	for i := range t.barred {
		t.barred[i] = t.barred[i] || gains[i].Sign() < 0
	}
	return work
}
