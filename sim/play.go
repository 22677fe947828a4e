package sim

import (
	"fmt"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/economy"
	"tickloom/sim/internal/flow"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// Each function here prepares one type of command: it checks it, changing nothing, and gives what it is to do.

var errNoWorld = fmt.Errorf("%w: no world is running", ErrRefused)

func preparePlayspeed(s *Session, c Command) (func(), error) {
	if c.Speed == nil || !flow.ValidPlayspeed(int64(*c.Speed)) {
		return nil, fmt.Errorf("%w: speed must be 0, 1, 2 or 4", ErrBadCommand)
	}
	return func() { s.flows.SendPlayspeed(*c.Speed) }, nil
}

func prepareSeat(s *Session, c Command) (func(), error) {
	return func() { s.m.TakeSeat(max(c.Seat, 1), c.Type == "join") }, nil
}

func prepareCancel(s *Session, _ Command) (func(), error) { return s.flows.EndForwards, nil }

// named finds a thing of the world that is running, as a seat names it.
func (s *Session) named(seat int, name, noun string, kinds ...bytecode.Kind) (*economy.Thing, error) {
	if s.binding == nil {
		return nil, errNoWorld
	}
	id, hint := find(s.code, s.code.Scripts[s.last.script].Things, name, kinds...)
	if id == bytecode.None {
		return nil, fmt.Errorf("%w: no %s is named %q%s", ErrBadCommand, noun, name, hint)
	}
	if s.code.Things[id].Seat != 0 {
		id += bytecode.ThingID(max(seat, 1) - 1)
	}
	return s.economy.Thing(id), nil
}

func preparePrestige(s *Session, c Command) (func(), error) {
	layer, err := s.named(c.Seat, c.Name, "prestige layer", bytecode.Layer)
	if err != nil {
		return nil, err
	}
	if layer.Reward().IsZero() {
		return nil, fmt.Errorf("%w: %s would give nothing yet", ErrRefused, layer.Name)
	}
	return layer.Prestige, nil
}

func prepareAssign(s *Session, c Command) (func(), error) {
	job, err := s.named(c.Seat, c.Job, "job", bytecode.Job)
	if err != nil {
		return nil, err
	}
	count := num.FromInt(1)
	if c.Count != "" {
		if count, err = formula.ParseNumber(string(c.Count)); err != nil || count.IsZero() || !count.IsInt() {
			return nil, fmt.Errorf("%w: count must be a whole number other than zero", ErrBadCommand)
		}
	}
	if err := job.AssignRefusal(count); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return func() { job.Assign(count) }, nil
}

func preparePresence(s *Session, c Command) (func(), error) {
	if s.binding == nil {
		return nil, errNoWorld
	}
	player := s.economy.Player(c.Seat)
	if player == nil {
		return nil, fmt.Errorf("%w: this world has no Player node", ErrBadCommand)
	}
	if err := player.Refusal(c.Type == "back"); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	if c.Type == "back" {
		return player.Return, nil
	}
	return player.Leave, nil
}

func prepareAction(s *Session, c Command) (func(), error) {
	var names []string
	var pressed []*flow.Action
	enabled, pointed := false, false
	for _, action := range s.flows.Actions() {
		if names = append(names, action.Name); formula.Fold(action.Name) == formula.Fold(c.Name) && s.m.Serves(action.Site, c.Seat) {
			pressed, pointed, enabled = append(pressed, action), pointed || action.Point, enabled || action.Enabled()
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
			s.flows.Press(action, c.Seat, point[0], point[1])
		}
	}, nil
}

func prepareSkip(s *Session, c Command) (func(), error) {
	seconds, err := formula.ParseNumber(string(c.Seconds))
	if err != nil || ticks.Span(seconds).Tick() == 0 {
		return nil, fmt.Errorf(`%w: seconds must be above zero, such as 60 or "1h"`, ErrBadCommand)
	}
	if c.Until != "" && c.Until != "milestone" {
		return nil, fmt.Errorf(`%w: until can only be "milestone"`, ErrBadCommand)
	}
	if s.binding == nil {
		return nil, errNoWorld
	}
	return func() {
		s.flows.Skip = &snapshot.Skip{Begun: s.m.Tick, End: min(s.m.Tick+ticks.Span(seconds).Tick(), never), ToMilestone: c.Until != ""}
	}, nil
}

func prepareSelect(s *Session, c Command) (func(), error) {
	low, high := [2]num.Fixed{1, 1}, [2]num.Fixed{}
	if len(c.Box) > 0 {
		box, err := coordinates(c.Box, "box", 4)
		if err != nil {
			return nil, err
		}
		low, high = [2]num.Fixed{min(box[0], box[2]), min(box[1], box[3])}, [2]num.Fixed{max(box[0], box[2]), max(box[1], box[3])}
	}
	if s.binding == nil {
		return nil, errNoWorld
	}
	return func() {
		s.herd.Store.Select(max(c.Seat, 1), low, high, c.Add)
		s.herd.Touch()
	}, nil
}

// coordinates reads a command's point or box.
func coordinates(texts []Text, key string, count int) ([]num.Fixed, error) {
	values := make([]num.Fixed, len(texts))
	sound := len(texts) == count
	for i := 0; i < len(texts) && sound; i++ {
		number, err := formula.ParseNumber(string(texts[i]))
		values[i], sound = number.Fixed()
		sound = sound && err == nil
	}
	if !sound {
		return nil, fmt.Errorf("%w: %s must be %d numbers, each between -2147483648 and 2147483648", ErrBadCommand, key, count)
	}
	return values, nil
}
