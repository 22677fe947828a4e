package units

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

var errDamaged = errors.New("its units are damaged")

// Digest hashes a column, the same on every machine.
func Digest(values []num.Fixed) []byte {
	var buffer [8 << 10]byte
	hasher := xxh3.New()
	for chunk := range slices.Chunk(values, len(buffer)/8) {
		for i, value := range chunk {
			binary.LittleEndian.PutUint64(buffer[8*i:], uint64(value))
		}
		_, _ = hasher.Write(buffer[:8*len(chunk)]) // it cannot fail
	}
	return hasher.Sum(nil)
}

// Pack writes a column for a snapshot. Each value is a varint of the bits in which it
// differs from the one before, with its halves swapped, so that whole numbers are short.
func Pack(values []num.Fixed) (data []byte) {
	change := func(i int) uint64 {
		if i == 0 {
			return bits.RotateLeft64(uint64(values[0]), 32)
		}
		return bits.RotateLeft64(uint64(values[i]^values[i-1]), 32)
	}
	// Growing into its size would leave several times that as garbage.
	size := 0
	for i := range values {
		size += (bits.Len64(change(i)|1) + 6) / 7
	}
	data = slices.Grow(data, size)
	for i := range values {
		data = binary.AppendUvarint(data, change(i))
	}
	return data
}

// countPacked is how many values [Unpack] would give.
func countPacked(data []byte) (count int) {
	for _, b := range data {
		count += int(^b >> 7) // Only a varint's last byte has its top bit clear.
	}
	return count
}

// Unpack reads what [Pack] wrote.
func Unpack(data []byte) (values []num.Fixed, err error) {
	values = make([]num.Fixed, 0, min(countPacked(data), MaxUnits))
	var last num.Fixed
	for len(data) > 0 {
		changed, length := binary.Uvarint(data)
		if length <= 0 || len(values) == MaxUnits {
			return nil, errDamaged
		}
		last ^= num.Fixed(bits.RotateLeft64(changed, 32))
		values, data = append(values, last), data[length:]
	}
	return values, nil
}

// Fill gives an empty table its columns, if they are sound for a world of so many seats.
func (s *Store) Fill(t *Table, columns [][]num.Fixed, seats int32) error {
	if len(columns) != len(t.columns) || s.living+len(columns[0]) > MaxUnits {
		return errDamaged
	}
	rows := len(columns[0])
	t.reserve(rows)
	for i, column := range columns {
		if len(column) != rows {
			return errDamaged
		}
		copy(t.columns[i], column)
	}
	var last int64
	for row, ref := range columns[bytecode.RefColumn] {
		id := ID(ref)
		if id <= last || id > s.Spawned || ref != s.Ref(t, id) || !bytecode.IsSeat(columns[bytecode.OwnerColumn][row], 0, seats) {
			return errDamaged
		}
		last = id
	}
	t.rows, t.heads = rows, t.heads[:0]
	s.tally(t, rows)
	s.recount(t)
	return nil
}
