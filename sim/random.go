package sim

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"tickloom/sim/bytecode"
)

// A drawCount is how often one place has drawn on one tick.
type drawCount struct{ tick, count int64 }

// draw gives a value from 0 up to 1.
func (s *Session) draw(in *bytecode.Instr) {
	if hash := s.nextHash(in.B); in.Type == bytecode.Fixed {
		s.fixeds[in.A] = bytecode.FixedDraw(hash)
	} else {
		s.numbers[in.A] = bytecode.NumberDraw(hash)
	}
}

// nextHash is a hash of the seed, the world, the tick, a place and that place's
// count, so no draw depends on any other place's.
func (s *Session) nextHash(place int32) uint64 {
	counter := &s.draws[place]
	if counter.tick != s.ticks() {
		*counter = drawCount{tick: s.ticks()}
	}
	var key [40]byte
	for i, word := range [...]uint64{s.options.Seed, uint64(s.last.handle()), uint64(counter.tick), s.program.drawSeeds[place], uint64(counter.count)} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	counter.count++
	return xxh3.Hash(key[:])
}
