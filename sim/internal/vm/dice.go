package vm

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"tickloom/sim/bytecode"
)

// Dice are a run's source of chance.
type Dice struct {
	Seed uint64
	// Counts has one for each place that calls random.
	Counts []DrawCount
	places []uint64
}

// A DrawCount is how often one place has drawn on one tick.
type DrawCount struct{ Tick, Count int64 }

// HashPlaces works out what [NewDice] needs of a program, which all its runs can share.
func HashPlaces(code *bytecode.Program) (places []uint64) {
	for _, key := range code.Draws {
		places = append(places, xxh3.HashString(key))
	}
	return places
}

// NewDice makes dice that have not been thrown.
func NewDice(seed uint64, places []uint64) Dice {
	return Dice{seed, make([]DrawCount, len(places)), places}
}

// draw gives a value from 0 up to 1.
func (m *Machine) draw(in *bytecode.Instr) {
	if hash := m.Throw(in.B); in.Type == bytecode.Fixed {
		m.Fixeds[in.A] = bytecode.FixedDraw(hash)
	} else {
		m.Numbers[in.A] = bytecode.NumberDraw(hash)
	}
}

// Throw is a hash of the seed, the world, the tick, a place and that place's
// count, so no draw depends on any other place's.
func (m *Machine) Throw(place int32) uint64 {
	counter := &m.Dice.Counts[place]
	if counter.Tick != m.Tick {
		*counter = DrawCount{Tick: m.Tick}
	}
	var key [40]byte
	for i, word := range [...]uint64{m.Dice.Seed, uint64(m.World), uint64(m.Tick), m.Dice.places[place], uint64(counter.Count)} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	counter.Count++
	return xxh3.Hash(key[:])
}

// ThrowNth is a hash of the seed, the world, a key and a count, and so the same on whichever tick it is thrown.
func (m *Machine) ThrowNth(key string, n int64) uint64 {
	var words [32]byte
	for i, word := range [...]uint64{m.Dice.Seed, uint64(m.World), xxh3.HashString(key), uint64(n)} {
		binary.LittleEndian.PutUint64(words[8*i:], word)
	}
	return xxh3.Hash(words[:])
}
