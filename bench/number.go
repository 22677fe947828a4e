package main

import "tickloom/sim/num"

const operandCount = 1000

var number = workload{
	name: "number", unit: "operation",
	peers: [][]string{{"node", "number.js"}},
	trials: []trial{
		allPairs("add small", addEach, smallOperand, "1383329"),
		allPairs("add full", addEach, fullOperand, "1383353"),
		allPairs("mul small", multiplyEach, smallOperand, "441406836"),
		allPairs("mul full", multiplyEach, fullOperand, "441421844"),
	},
}

func smallOperand(i int64) num.Number { return num.FromInt(1 + 7919*i%997) }

func fullOperand(i int64) num.Number {
	return smallOperand(i).Mul(num.FromInt(1e6)).Div(num.FromInt(999_983))
}

func addEach(a num.Number, values []num.Number) (last num.Number) {
	for _, b := range values {
		last = a.Add(b)
	}
	return last
}

func multiplyEach(a num.Number, values []num.Number) (last num.Number) {
	for _, b := range values {
		last = a.Mul(b)
	}
	return last
}

func allPairs(name string, each func(num.Number, []num.Number) num.Number, operand func(int64) num.Number, checksum string) trial {
	prepare := func() (job, error) {
		values := make([]num.Number, operandCount)
		for i := range values {
			values[i] = operand(int64(i))
		}
		var sum num.Number
		run := func() {
			for _, a := range values {
				sum = sum.Add(each(a, values))
			}
		}
		return job{run, func() string { return sum.Round().String() }}, nil
	}
	return trial{
		name: name, beside: name, units: operandCount * operandCount, checksum: checksum, prepare: prepare,
		targets: []target{atMost(1, breakInfinity)},
	}
}
