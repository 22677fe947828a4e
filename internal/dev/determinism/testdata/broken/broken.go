// Package broken breaks each rule on the lines that say so, and keeps them all on the others.
package broken

import (
	"context"
	"fmt"
	"maps"
	"math"
	dice "math/rand/v2"
	"os"
	"slices"
	"sort"
	"time"
)

type ratio float32 // want: float

type stock map[string]int

const billion = 1e9

func floats(d time.Duration, n int64) {
	half := 0.5          // want: float
	_ = int(half)        // want: float
	_ = int(d.Seconds()) // want: float
	_ = math.Sqrt(2)     // want: float
	_ = n*billion + math.MaxInt32
}

func outside(ctx context.Context) {
	now := time.Now // want: clock
	_ = now
	_, _ = context.WithTimeout(ctx, time.Second) // want: clock
	_ = os.Getenv("HOME")                        // want: I/O
	fmt.Println()                                // want: I/O
	println()                                    // want: I/O
	_ = dice.Int()                               // want: randomness
	_ = fmt.Sprint(ctx.Err())
}

func order(s stock, list []int) {
	for range s { // want: map order
	}
	for range list {
	}
	_ = slices.Collect(maps.Keys(s)) // want: map order
	_ = slices.Sorted(maps.Keys(s))
	sort.Slice(list, nil)      // want: unstable sort
	slices.SortFunc(list, nil) // want: unstable sort
	slices.SortStableFunc(list, nil)
	slices.Sort(list)
}

func generic[M ~map[int]int](m M) {
	for range m { // want: map order
	}
}
