package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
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
//   - "buy", with Item, and Count if not 1: a number, or "max"
//   - "action" or "prestige", with Name, and for an action that takes one, Point: x and y
//   - "select", with Box: the x and y of two corners. It selects the seat's units
//     there and, without Add, no others.
//   - "join" or "leave", by which a player takes the seat or gives it up. A run
//     starts with the first seat taken.
//   - "skip", with Seconds, and Until "milestone" to end at the next one
//   - "cancel", which ends a skip or a Fast Forward
//   - "stop", which ends the run
type Command struct {
	Type string `json:"type"`
	// Seat is who sends it, from 1. Zero means the first.
	Seat    int    `json:"seat,omitempty"`
	Speed   *int   `json:"speed,omitempty"`
	Item    string `json:"item,omitempty"`
	Name    string `json:"name,omitempty"`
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

// A skip is a Fast Forward that a player has asked for.
type skip struct {
	Begun       int64 `json:"begun"`
	End         int64 `json:"end"`
	ToMilestone bool  `json:"toMilestone,omitempty"`
}

// Apply does a command, between ticks. An error wraps [ErrBadCommand], [ErrRefused] or [ErrBusy].
func (s *Session) Apply(c Command) error {
	if c.Type == "stop" {
		if s.status == Running {
			s.status = Stopped
		}
		return nil
	}
	// At one instant Delays come before commands.
	for done := false; !done; {
		done = s.Seek(s.Position())
	}
	if s.status != Running {
		return fmt.Errorf("%w: the run has ended", ErrRefused)
	}
	if s.Forwarding() && !c.Urgent() {
		return ErrBusy
	}
	var effect func()
	var err error
	if fault := s.try(func() { effect, err = s.prepare(c) }); fault != nil {
		err = fmt.Errorf("%w: %w", ErrRefused, fault)
	}
	if err != nil {
		return err
	}
	s.guard(func() {
		s.renewBudget()
		effect()
		s.deliver()
		s.conclude()
		s.scheduleDelays()
		s.finishIfIdle()
	})
	return nil
}

// prepare checks a command, changing nothing, and gives what it is to do.
func (s *Session) prepare(c Command) (effect func(), err error) {
	if err := s.checkCommandSeat(c); err != nil {
		return nil, err
	}
	if t := c.declared(); t != nil {
		return t.prepare(s, c)
	}
	return nil, fmt.Errorf("%w: the type %q is not one of %s", ErrBadCommand, c.Type, strings.Join(CommandTypes(Player, Host, Server), ", "))
}

func (s *Session) preparePlayspeed(c Command) (func(), error) {
	if c.Speed == nil || !validPlayspeed(int64(*c.Speed)) {
		return nil, fmt.Errorf("%w: speed must be 0, 1, 2 or 4", ErrBadCommand)
	}
	return func() { s.publishPlayspeed(*c.Speed) }, nil
}

func (s *Session) prepareSeat(c Command) (func(), error) {
	return func() { s.takeSeat(max(c.Seat, 1), c.Type == "join") }, nil
}

func (s *Session) prepareCancel(Command) (func(), error) { return s.endForwards, nil }

var errNoWorld = fmt.Errorf("%w: no world is running", ErrRefused)

// named finds a thing of the world that is running, as a seat names it.
func (s *Session) named(seat int, name, noun string, kinds ...bytecode.Kind) (*thing, error) {
	if s.binding == nil {
		return nil, errNoWorld
	}
	id, hint := s.find(s.last.flows.script.Things, name, kinds...)
	if id == bytecode.None {
		return nil, fmt.Errorf("%w: no %s is named %q%s", ErrBadCommand, noun, name, hint)
	}
	if s.things[id].Seat != 0 {
		id += bytecode.ThingID(max(seat, 1) - 1)
	}
	return s.things[id], nil
}

func (s *Session) prepareBuy(c Command) (func(), error) {
	t, err := s.named(c.Seat, c.Item, "generator or upgrade", bytecode.Generator, bytecode.Upgrade)
	if err != nil {
		return nil, err
	}
	count, most := one, strings.EqualFold(string(c.Count), "max")
	if c.Count != "" && !most {
		if count, err = formula.ParseNumber(string(c.Count)); err != nil || count.Sign() <= 0 || !count.IsInt() {
			return nil, fmt.Errorf(`%w: count must be a whole number above zero, or "max"`, ErrBadCommand)
		}
	}
	o := &order{}
	o.place(t, count, most)
	defer o.drop()
	switch s.judge(o) {
	case maxed:
		return nil, fmt.Errorf("%w: that would take %s past its max", ErrRefused, t.Name)
	case locked:
		return nil, fmt.Errorf("%w: %s is still locked", ErrRefused, t.Name)
	case priceless:
		return nil, fmt.Errorf("%w: cannot afford %s of %s, which cost more than the greatest number", ErrRefused, count, t.Name)
	case tooDear:
		costs := make([]string, len(t.sale.purses))
		for i, purse := range t.sale.purses {
			costs[i] = t.sale.total[i].RoundPlaces(6).String() + " " + purse.thing.Name
		}
		return nil, fmt.Errorf("%w: cannot afford %s, which costs %s", ErrRefused, t.Name, strings.Join(costs, " and "))
	}
	return func() { s.fulfil(o) }, nil
}

func (s *Session) preparePrestige(c Command) (func(), error) {
	layer, err := s.named(c.Seat, c.Name, "prestige layer", bytecode.Layer)
	if err != nil {
		return nil, err
	}
	if s.gainOf(layer).IsZero() {
		return nil, fmt.Errorf("%w: %s would give nothing yet", ErrRefused, layer.Name)
	}
	return func() { s.prestige(layer) }, nil
}

func (s *Session) prepareAction(c Command) (func(), error) {
	var names []string
	var pressed []*trigger
	enabled, pointed := false, false
	for _, fs := range s.flowSessions(&[2]*FlowSession{}) {
		for i, action := range fs.script.Actions {
			if names = append(names, action.Name); formula.Fold(action.Name) == formula.Fold(c.Name) && s.serves(action.Site, c.Seat) {
				pointed = pointed || action.Point
				pressed, enabled = append(pressed, &fs.actions[i]), enabled || s.truth(&fs.actions[i].condition)
			}
		}
	}
	if len(pressed) == 0 {
		_, hint := indexOfName(names, c.Name)
		return nil, fmt.Errorf("%w: no action is named %q%s", ErrBadCommand, c.Name, hint)
	}
	point := make([]num.Fixed, 2)
	if pointed {
		var err error
		if point, err = coordinates(c.Point, "point", 2); err != nil {
			return nil, err
		}
	}
	if !enabled {
		return nil, fmt.Errorf("%w: %s cannot be pressed now", ErrRefused, c.Name)
	}
	return func() {
		for _, action := range pressed {
			s.press(action, value{num.FromInt(int64(max(c.Seat, 1))), point[0], point[1]})
		}
	}, nil
}

func (s *Session) prepareSkip(c Command) (func(), error) {
	seconds, err := formula.ParseNumber(string(c.Seconds))
	if err != nil || spanOf(seconds).tick() == 0 {
		return nil, fmt.Errorf(`%w: seconds must be above zero, such as 60 or "1h"`, ErrBadCommand)
	}
	if c.Until != "" && c.Until != "milestone" {
		return nil, fmt.Errorf(`%w: until can only be "milestone"`, ErrBadCommand)
	}
	if s.binding == nil {
		return nil, errNoWorld
	}
	return func() { s.skip = &skip{s.ticks(), min(s.ticks()+spanOf(seconds).tick(), never), c.Until != ""} }, nil
}
