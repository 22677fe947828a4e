package sim

import (
	"fmt"
	"strconv"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A seating says which seats have a player. Only commands change it, so a run still replays.
type seating struct {
	// changes has a bit for each seat that is not as it began: the first taken, and the others empty.
	changes int
	changed source
}

func (g *seating) taken(seat int) bool { return (seat == 1) != (g.changes>>seat&1 != 0) }

// Seats is the most seats that any of the project's worlds has.
func (p *Program) Seats() int { return int(p.code.Scripts[bytecode.IdleScript].Seats) }

// seats is how many the last world has or, before there is one, may have.
func (s *Session) seats() int32 {
	if s.last == nil {
		return int32(s.program.Seats())
	}
	return s.code.Scripts[s.last.script].Seats
}

func (s *Session) takeSeat(seat int, taken bool) {
	if s.seating.taken(seat) != taken {
		s.seating.changes ^= 1 << seat
		s.touch(&s.seating.changed)
	}
}

// serves reports whether a site is a seat's own copy, or one that all seats share.
func (s *Session) serves(site bytecode.SiteID, seat int) bool {
	own := int(s.code.Sites[site].Seat)
	return own == 0 || own == max(seat, 1)
}

// qualified is a name with the thing's seat, if each has its own.
func (t *thing) qualified(name string) string { return seatedName(name, t.Seat) }

func seatedName(name string, seat int32) string {
	if seat == 0 {
		return name
	}
	return name + "[" + strconv.Itoa(int(seat)) + "]"
}

// computeSeats does the instructions about seats.
func (s *Session) computeSeats(in *bytecode.Instr) {
	f := s.fixeds
	switch in.Op {
	case bytecode.Seat:
		var seat int32
		if s.cx.flow != nil {
			seat = s.code.Sites[s.cx.flow.origin].Seat
		}
		if s.cx.flow == nil && in.B != 0 {
			s.fail("this is read for no seat; name one, as in Gold[1]")
		}
		if seat == 0 && in.B != 0 {
			s.fail("this flow acts for no seat; mark its event Per seat, or name a seat, as in Gold[1]")
		}
		f[in.A] = num.Fixed(seat) * num.One
	case bytecode.Seated:
		t := &s.code.Things[in.C]
		if seats := s.code.Scripts[t.Script].Seats; !bytecode.IsSeat(f[in.B], 1, seats) {
			s.fail("only seats 1 to %d have %s, and this asks for seat %s's", seats, t.Name, f[in.B])
		}
		f[in.A] = num.Fixed(in.C) + f[in.B]/num.One - 1
	case bytecode.CheckSeat:
		f[in.A] = s.checkSeat(f[in.B], in.C)
	case bytecode.HasPlayer:
		s.depend(&s.seating.changed)
		f[in.A] = bytecode.Truth(bytecode.IsSeat(f[in.B], 1, bytecode.MaxSeats) && s.seating.taken(int(f[in.B]/num.One)))
	case bytecode.LoadAt:
		t := s.thingAt(f[in.B])
		s.depend(&t.changed)
		s.store(in.Type, in.A, &t.value)
	}
}

func (s *Session) checkSeat(seat num.Fixed, seats int32) num.Fixed {
	if !bytecode.IsSeat(seat, 0, seats) {
		s.fail("there is no seat %s; this world has seats 1 to %d, and 0 means nobody", seat, seats)
	}
	return seat
}

// checkCommandSeat refuses a seat that is not there. A player may take one before its world is made.
func (s *Session) checkCommandSeat(c Command) error {
	seats := int(s.seats())
	if c.Type == "join" || c.Type == "leave" {
		seats = s.program.Seats()
	}
	if c.Seat < 0 || c.Seat > seats {
		return fmt.Errorf("%w: there is no seat %d", ErrBadCommand, c.Seat)
	}
	return nil
}
