package units

import "tickloom/sim/num"

// A journal holds what has been overwritten, so that a loop that faults can be taken back.
// Units write in place, which costs less than a second copy of every column that they might write.
type journal struct {
	spans  []span
	values []num.Fixed
}

// A span is some rows of one column. What they held is in values or, for a single row, in the span.
type span struct {
	row, length int32
	column      int32
	kind        uint8
	first       num.Fixed
}

func (j *journal) save(t *Table, column int32, row, length int) {
	j.spans = append(j.spans, span{int32(row), int32(length), column, t.Ordinal, t.columns[column][row]})
	if length > 1 {
		j.values = append(j.values, t.columns[column][row:row+length]...)
	}
}

func (j *journal) forget() { j.spans, j.values = j.spans[:0], j.values[:0] }

// undo puts back what was saved, the latest first.
func (j *journal) undo(s *Store) {
	end := len(j.values)
	for i := len(j.spans) - 1; i >= 0; i-- {
		saved := j.spans[i]
		rows := s.Tables[saved.kind].columns[saved.column][saved.row:][:saved.length]
		if rows[0] = saved.first; len(rows) > 1 {
			end -= copy(rows, j.values[end-len(rows):end])
		}
	}
	j.forget()
}

// begin starts noting changes, for rollBack.
func (s *Store) begin() (spawned int64) {
	s.applying = true
	s.journal.forget()
	for _, t := range s.Tables {
		t.marked = t.rows
	}
	return s.Spawned
}

// rollBack takes back every write, spawn and despawn since begin.
func (s *Store) rollBack(spawned int64) {
	s.journal.undo(s)
	s.Spawned = spawned
	for _, t := range s.Tables {
		s.tally(t, t.marked-t.rows)
		t.rows, t.heads = t.marked, t.heads[:0]
		s.recount(t)
	}
}
