package sim

import (
	"encoding/binary"
	"math/bits"

	"github.com/zeebo/xxh3"

	"tickloom/internal/bytecode"
	"tickloom/sim/num"
)

// A drawCount is how often one place has drawn on one tick.
type drawCount struct{ tick, count int64 }

const drawSteps = 1_000_000_000_000_000_000

var drawStep = one.Div(num.FromInt(drawSteps))

// draw gives a value from 0 up to 1. It is a hash of the seed, the world, the
// tick, the place and that place's count, so no draw depends on any other place's.
func (s *Session) draw(in *bytecode.Instr) {
	counter := &s.draws[in.B]
	if counter.tick != s.ticks() {
		*counter = drawCount{tick: s.ticks()}
	}
	var key [40]byte
	for i, word := range [...]uint64{s.options.Seed, uint64(s.last.handle()), uint64(counter.tick), s.program.drawSeeds[in.B], uint64(counter.count)} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	counter.count++
	hash := xxh3.Hash(key[:])
	if in.Type == bytecode.Fixed {
		s.fixeds[in.A] = num.Fixed(hash >> 32)
		return
	}
	steps, _ := bits.Mul64(hash, drawSteps)
	s.numbers[in.A] = num.FromInt(int64(steps)).Mul(drawStep)
}
