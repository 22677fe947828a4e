package findings

import (
	"context"
	"math/big"
)

// mostGainful gives the counts of some trades, adding up to 1, that raise the sum of all stocks the most while lowering none.
// It gives none if nothing can be gained. Changes has a row for each stock, in which nil stands for zero.
//
// This is the simplex method in exact fractions: a fair exchange gains exactly nothing, which floats could not tell from a little.
// Nearly every step is degenerate, so it follows Bland's rule, which cannot cycle.
func mostGainful(ctx context.Context, changes [][]*big.Rat, trades int) []*big.Rat {
	rows := len(changes) + 1
	bound := trades + rows
	// A row for each stock's loss, which may not pass 0, one for the sum of the counts, and last the gain.
	table, basis := make([][]big.Rat, rows+1), make([]int, rows)
	for i := range table {
		table[i] = make([]big.Rat, bound+1)
	}
	sum, gain := table[rows-1], table[rows]
	for i, row := range changes {
		for j, change := range row {
			if change != nil {
				table[i][j].Neg(change)
				gain[j].Add(&gain[j], change)
			}
		}
	}
	for j := range trades {
		sum[j].SetInt64(1)
	}
	sum[bound].SetInt64(1)
	for i := range basis {
		basis[i] = trades + i
		table[i][basis[i]].SetInt64(1)
	}
	for column := 0; column < bound; column++ {
		if ctx.Err() != nil {
			return nil
		}
		if gain[column].Sign() > 0 {
			row := tightest(table, basis, column)
			pivot(table, row, column)
			basis[row], column = column, -1
		}
	}
	if gain[bound].Sign() == 0 {
		return nil
	}
	counts := make([]*big.Rat, trades)
	for j := range counts {
		counts[j] = new(big.Rat)
	}
	for i, j := range basis {
		if j < trades {
			counts[j] = &table[i][bound]
		}
	}
	return counts
}

// tightest is the row that first stops a column from rising. The sum of the counts makes sure that there is one.
func tightest(table [][]big.Rat, basis []int, column int) (row int) {
	var least *big.Rat
	for i := range basis {
		if table[i][column].Sign() <= 0 {
			continue
		}
		room := new(big.Rat).Quo(&table[i][len(table[i])-1], &table[i][column])
		if least == nil || room.Cmp(least) < 0 || room.Cmp(least) == 0 && basis[i] < basis[row] {
			least, row = room, i
		}
	}
	return row
}

func pivot(table [][]big.Rat, row, column int) {
	var factor, product big.Rat
	factor.Inv(&table[row][column])
	for j := range table[row] {
		table[row][j].Mul(&table[row][j], &factor)
	}
	for i := range table {
		if factor.Set(&table[i][column]); i == row || factor.Sign() == 0 {
			continue
		}
		for j := range table[i] {
			if table[row][j].Sign() != 0 {
				table[i][j].Sub(&table[i][j], product.Mul(&factor, &table[row][j]))
			}
		}
	}
}
