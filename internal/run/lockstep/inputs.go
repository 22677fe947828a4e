package lockstep

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"tickloom/internal/failure"
	"tickloom/sim"
)

// Post takes what a member has to tell. A host may also skip ahead. An error means that none of its inputs was taken.
func (r *Room) Post(player string, host bool, post Post, now time.Time) (Receipt, error) {
	m, err := r.hear(player, now)
	if err != nil {
		return Receipt{}, err
	}
	if post.Epoch != 0 && post.Epoch < r.opening {
		return Receipt{}, failure.New(failure.Conflict, "the room has been opened again since then: wait for its snapshot")
	}
	var receipt Receipt
	switch post.Epoch {
	case 0:
		// What the page before this one still has under way must not pass for this one's inputs.
		r.renew(m)
	case m.epoch:
		m.reached = max(m.reached, min(post.Reached, r.referee.turn))
		r.judge(m, post)
		if receipt.Refused, err = r.collect(m, host, post); err != nil {
			return Receipt{}, err
		}
	}
	receipt.Epoch, receipt.Seat, receipt.Checked = m.epoch, m.seat, m.checked
	if m.seat != 0 {
		s := &r.seats[m.seat-1]
		receipt.Kept, receipt.Next, receipt.Away = s.kept, s.next, s.away
	}
	return receipt, nil
}

func (r *Room) collect(m *member, host bool, post Post) (refused []string, err error) {
	if m.seat == 0 {
		if len(post.Inputs) > 0 && !m.dropped {
			return nil, failure.New(failure.Forbidden, "a spectator cannot send commands: take a seat first")
		}
		return nil, nil
	}
	s := &r.seats[m.seat-1]
	if s.away {
		// A player who came back before catching up would only hold everyone up again.
		if m.reached+r.settings.Delay >= r.referee.turn {
			r.expect(m)
		}
		return nil, nil
	}
	if len(post.Inputs) == 0 {
		return nil, nil
	}
	if post.Turn < 0 || post.Turn > s.next || post.Turn+int64(len(post.Inputs)) > r.sealed+MaxDelay {
		return nil, failure.New(failure.Invalid, "the inputs from turn %d are too far off: the room wants seat %d's for turn %d, and takes none past turn %d",
			post.Turn, m.seat, s.next, r.sealed+MaxDelay-1)
	}
	for _, input := range post.Inputs[min(s.next-post.Turn, int64(len(post.Inputs))):] {
		if len(input) > maxCommands {
			refused = append(refused, fmt.Sprintf("a turn takes %d commands from a seat, so %d were left out", maxCommands, len(input)-maxCommands))
		}
		for _, text := range input[:min(len(input), maxCommands)] {
			command, err := stamp(text, m.seat, host)
			if err != nil {
				refused = append(refused, err.Error())
				continue
			}
			if s.inputs == nil {
				s.inputs = map[int64][]sim.Command{}
			}
			s.inputs[s.next] = append(s.inputs[s.next], command)
		}
		s.next++
		s.kept = s.next
	}
	return refused, nil
}

// Pace puts a host's skip or playspeed in the next turn, which takes no seat.
func (r *Room) Pace(command sim.Command) error {
	switch {
	case command.Sender() != sim.Host && command.Type != "playspeed":
		return failure.New(failure.Refused, "with no seat a host can skip and set the playspeed, but not %.40q", command.Type)
	case !r.started:
		return failure.New(failure.Refused, "the game has yet to start")
	case len(r.paced) >= maxCommands:
		return failure.New(failure.Refused, "%d commands already wait for a turn, which is the limit", maxCommands)
	}
	command.Seat = 0
	if text := encode(command); len(text) > maxCommandSize {
		return failure.New(failure.TooLarge, "%v", oversized(text))
	}
	r.paced = append(r.paced, command)
	return nil
}

// stamp reads a command, and makes it the seat's own. Whether the seat can do it is the engine's to say.
func stamp(text json.RawMessage, seat int, host bool) (command sim.Command, err error) {
	if len(text) > maxCommandSize {
		return command, oversized(text)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&command); err != nil {
		return command, fmt.Errorf("the command cannot be read: %w", err)
	}
	if command.Seat != 0 && command.Seat != seat {
		return command, fmt.Errorf("you have seat %d, and cannot send commands for seat %d", seat, command.Seat)
	}
	command.Seat = seat
	switch sender := command.Sender(); {
	case sender == sim.Player, sender == sim.Host && host:
		return command, nil
	case sender == sim.Host:
		return command, fmt.Errorf("only the room's host can %s", command.Type)
	}
	return command, fmt.Errorf("a seat cannot send a command of the type %.40q, only %s", command.Type, strings.Join(sim.CommandTypes(sim.Player, sim.Host), ", "))
}

func oversized(command json.RawMessage) error {
	return fmt.Errorf("a command may have at most %d bytes, and this one has %d", maxCommandSize, len(command))
}
