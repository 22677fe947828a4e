package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// The causes of a command's error. In each case the run is unchanged.
var (
	// ErrBadCommand is for a command that is malformed, or names nothing.
	ErrBadCommand = errors.New("bad command")
	// ErrRefused is for one that the run does not allow now.
	ErrRefused = errors.New("refused")
	// ErrBusy is for one that must wait until a Fast Forward has ended.
	ErrBusy = errors.New("a Fast Forward is under way")
)

// A Command is something that a player does. Its Type is one of:
//
//   - "playspeed", with Speed 0, 1, 2 or 4
//   - "buy" or "sell", with Item, and Count if not 1: a number, or "max"
//   - "craft", with Recipe, or "draw", with Loot, and likewise Count
//   - "action" or "prestige", with Name, and for an action that takes one, Point: x and y
//   - "assign", with Job, and Count if not 1: a whole number, which is negative to release
//   - "away" or "back", by which a Player with no visits goes and comes
//   - "select", with Box: the x and y of two corners. It selects the seat's units
//     there and, without Add, no others.
//   - "join" or "leave", by which a player takes the seat or gives it up. A run
//     starts with the first seat taken.
//   - "skip", with Seconds, and Until "milestone" to end at the next one
//   - "cancel", which ends a skip or a Fast Forward
//   - "stop", which ends the run
//   - "update", by which a server has a run take its project as it is now. In Go, that is [Session.Updated].
type Command struct {
	Type string `json:"type"`
	// Seat is who sends it, from 1. Zero means the first.
	Seat    int    `json:"seat,omitempty"`
	Speed   *int   `json:"speed,omitempty"`
	Item    string `json:"item,omitempty"`
	Recipe  string `json:"recipe,omitempty"`
	Loot    string `json:"loot,omitempty"`
	Name    string `json:"name,omitempty"`
	Job     string `json:"job,omitempty"`
	Count   Text   `json:"count,omitempty"`
	Seconds Text   `json:"seconds,omitempty"`
	Until   string `json:"until,omitempty"`
	Point   []Text `json:"point,omitempty"`
	Box     []Text `json:"box,omitempty"`
	Add     bool   `json:"add,omitempty"`
}

// Text is a number as formulas spell it, such as "10" or "1h". In JSON it may also be a plain number.
type Text string

// UnmarshalJSON reads a string or a number.
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	return json.Unmarshal(data, (*json.Number)((*string)(t)))
}

// Apply does a command, between ticks. An error wraps [ErrBadCommand], [ErrRefused] or [ErrBusy].
func (s *Session) Apply(c Command) error {
	if c.Type == "stop" {
		if s.status == Running {
			s.status = Stopped
		}
		return nil
	}
	if err := s.settle(); err != nil {
		return err
	}
	if s.Forwarding() && !c.Urgent() {
		return ErrBusy
	}
	var effect func()
	var err error
	if fault := s.m.Try(func() { effect, err = s.prepare(c) }); fault != nil {
		err = fmt.Errorf("%w: %w", ErrRefused, fault)
	}
	if err != nil {
		return err
	}
	s.guard(func() {
		s.renewBudget()
		effect()
		s.conclude()
	})
	return nil
}

// settle ends the Delays that are due, since at one instant they come before commands.
func (s *Session) settle() error {
	for done := false; !done; {
		done = s.Seek(s.Position())
	}
	if s.status != Running {
		return fmt.Errorf("%w: the run has ended", ErrRefused)
	}
	return nil
}

// conclude runs what a command has set off.
func (s *Session) conclude() {
	s.flows.Deliver()
	s.flows.Conclude()
	s.flows.DateDelays(s.now)
	s.finishIfIdle()
}

// prepare checks a command, changing nothing, and gives what it is to do.
func (s *Session) prepare(c Command) (effect func(), err error) {
	// A player may take a seat before its world is made.
	seats := int(s.m.Seating.Seats)
	if c.Type == "join" || c.Type == "leave" {
		seats = s.program.Seats()
	}
	if c.Seat < 0 || c.Seat > seats {
		return nil, fmt.Errorf("%w: there is no seat %d", ErrBadCommand, c.Seat)
	}
	if t := c.declared(); t != nil {
		return t.prepare(s, c)
	}
	return nil, fmt.Errorf("%w: the type %q is not one of %s", ErrBadCommand, c.Type, strings.Join(CommandTypes(Player, Host, Server), ", "))
}
