package lockstep

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"tickloom/internal/failure"
	"tickloom/sim"
)

const maxNameLength = 40

// A Holder is who has a seat. The zero value is nobody.
type Holder struct {
	Player string `json:"player,omitempty"`
	Name   string `json:"name,omitempty"`
}

type seat struct {
	holder *member
	away   bool
	// told is the last of "join" and "leave" that the engine has had since the room opened.
	told string
	// inputs holds the commands of turns yet to be sealed. Empty inputs are implied by next.
	inputs map[int64][]sim.Command
	// kept and next are as in a [Receipt].
	kept, next int64
}

func (s *seat) present() bool { return s.holder != nil && !s.away }

// vacant reports whether anyone may take the seat: also in a strict room, one whose player has gone for good must not block it.
func (s *seat) vacant(now time.Time) bool {
	return s.holder == nil || now.Sub(s.holder.heard) >= awayAfter
}

// take gives the seat's part of a turn, which begins with its player's coming or going.
func (s *seat) take(number int, turn int64) (commands []sim.Command) {
	presence := "leave"
	if s.present() {
		presence = "join"
	}
	if s.told != presence {
		s.told, commands = presence, []sim.Command{{Type: presence, Seat: number}}
	}
	commands = append(commands, s.inputs[turn]...)
	delete(s.inputs, turn)
	return commands
}

// Sit moves a member to a seat, counted from 1, or to none if that is 0.
func (r *Room) Sit(player string, number int, name string, now time.Time) error {
	m, err := r.hear(player, now)
	if err != nil {
		return err
	}
	name = strings.Join(strings.Fields(name), " ")
	switch {
	case number < 0 || number > len(r.seats):
		return failure.New(failure.Invalid, "there is no seat %d: this room has %d", number, len(r.seats))
	case utf8.RuneCountInString(name) > maxNameLength:
		return failure.New(failure.Invalid, "a name may have at most %d characters", maxNameLength)
	case number == 0:
		r.stand(m)
		return nil
	}
	name = cmp.Or(name, fmt.Sprintf("Player %d", number))
	switch s := &r.seats[number-1]; {
	case s.holder == m:
		m.name = name
		return nil
	case !s.vacant(now):
		return failure.New(failure.Conflict, "%s has seat %d", s.holder.name, number)
	case s.holder != nil:
		r.stand(s.holder)
	}
	r.stand(m)
	r.seat(m, number, name)
	r.awaited = now
	return nil
}

func (r *Room) seat(m *member, number int, name string) {
	m.seat, m.name = number, name
	r.seats[number-1].holder = m
	r.expect(m)
}

// expect has the room wait for a seated member again, from the first turn that it can post for in time.
func (r *Room) expect(m *member) {
	s := &r.seats[m.seat-1]
	s.away, s.next = false, max(s.next, r.sealed+r.settings.Delay-1)
	r.renew(m)
}

func (r *Room) stand(m *member) {
	if m.seat != 0 {
		r.seats[m.seat-1].holder, m.seat = nil, 0
		r.renew(m)
	}
}

func (r *Room) renew(m *member) {
	r.epochs++
	m.epoch = r.epochs
}

// Start lets the turns begin, on the word of a seated member.
func (r *Room) Start(player string, now time.Time) error {
	m, err := r.hear(player, now)
	if err != nil {
		return err
	}
	if m.seat == 0 {
		return failure.New(failure.Refused, "take a seat before you start the game")
	}
	r.started = true
	return nil
}

// Holders gives what [Open] needs to seat everyone again.
func (r *Room) Holders() []Holder {
	holders := make([]Holder, len(r.seats))
	for i, s := range r.seats {
		if s.holder != nil {
			holders[i] = Holder{s.holder.player, s.holder.name}
		}
	}
	return holders
}
