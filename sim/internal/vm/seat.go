package vm

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/num"
)

// A Seating says which seats have a player. Only commands change it, so a run still replays.
type Seating struct {
	// Seats is how many the last world has or, before there is one, may have.
	Seats int32
	// Changes has a bit for each seat that is not as it began: the first taken, and the others empty.
	Changes int
	changed memo.Source
}

// Taken reports whether a seat has a player.
func (s *Seating) Taken(seat int) bool { return (seat == 1) != (s.Changes>>seat&1 != 0) }

// TakeSeat gives a seat a player, or leaves it empty.
func (m *Machine) TakeSeat(seat int, taken bool) {
	if m.Seating.Taken(seat) != taken {
		m.Seating.Changes ^= 1 << seat
		m.Memos.Touch(&m.Seating.changed)
	}
}

// Serves reports whether a site is a seat's own copy, or one that all seats share.
func (m *Machine) Serves(site bytecode.SiteID, seat int) bool {
	own := int(m.Code.Sites[site].Seat)
	return own == 0 || own == max(seat, 1)
}

// CheckSeat faults unless a value is one of so many seats, or zero.
func CheckSeat(seat num.Fixed, seats int32) num.Fixed {
	if !bytecode.IsSeat(seat, 0, seats) {
		Fail("there is no seat %s; this world has seats 1 to %d, and 0 means nobody", seat, seats)
	}
	return seat
}

func (m *Machine) handleSeats() {
	f := m.Fixeds
	m.Steady(bytecode.Seat, func(in *bytecode.Instr) { f[in.A] = num.Fixed(m.actingSeat(in.B != 0)) * num.One })
	m.Steady(bytecode.CheckSeat, func(in *bytecode.Instr) { f[in.A] = CheckSeat(f[in.B], in.C) })
	m.Steady(bytecode.Seated, func(in *bytecode.Instr) {
		t := &m.Code.Things[in.C]
		if seats := m.Code.Scripts[t.Script].Seats; !bytecode.IsSeat(f[in.B], 1, seats) {
			Fail("only seats 1 to %d have %s, and this asks for seat %s's", seats, t.Name, f[in.B])
		}
		f[in.A] = num.Fixed(in.C) + f[in.B]/num.One - 1
	})
	m.Steady(bytecode.HasPlayer, func(in *bytecode.Instr) {
		m.Depend(&m.Seating.changed)
		f[in.A] = bytecode.Truth(bytecode.IsSeat(f[in.B], 1, bytecode.MaxSeats) && m.Seating.Taken(int(f[in.B]/num.One)))
	})
}

// actingSeat is the seat that the running flow acts for, or zero if it may act for none.
func (m *Machine) actingSeat(needed bool) int32 {
	t := m.Frame.Thread
	if t == nil {
		if needed {
			Fail("this is read for no seat; name one, as in Gold[1]")
		}
		return 0
	}
	seat := m.Code.Sites[t.Origin].Seat
	if seat == 0 && needed {
		Fail("this flow acts for no seat; mark its event Per seat, or name a seat, as in Gold[1]")
	}
	return seat
}
