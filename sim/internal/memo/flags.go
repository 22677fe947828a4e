package memo

import "math/bits"

// Flags says which of a list of memos have been dropped since they were last looked at, so that a long list need not be gone through.
type Flags []uint64

// NewFlags makes the flags of so many memos.
func NewFlags(count int) Flags { return make(Flags, (count+63)/64) }

// Attach has a memo raise the flag at an index whenever it is dropped, and raises it now.
func (f Flags) Attach(index int, m *Memo) {
	m.flags, m.flag = &f[index/64], 1<<(index%64)
	*m.flags |= m.flag
}

// Next lowers the first raised flag from an index on, and gives its index, or -1.
func (f Flags) Next(from int) int {
	for word, mask := from/64, ^uint64(0)<<(from%64); word < len(f); word, mask = word+1, ^uint64(0) {
		if raised := f[word] & mask; raised != 0 {
			bit := bits.TrailingZeros64(raised)
			f[word] &^= 1 << bit
			return 64*word + bit
		}
	}
	return -1
}
