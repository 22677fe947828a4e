package lockstep

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tickloom/sim"
)

// maxQueued is the most commands that may wait for a turn.
const maxQueued = 256

// A Client is one browser's side of a room: its own session, and its inputs
// until the room has them. It is not safe for concurrent use.
type Client struct {
	program *sim.Program
	replica replica
	opening int64
	delay   int64
	// turns have come and are yet to be stepped.
	turns []Turn

	receipt Receipt
	// queued commands wait for an input.
	queued []json.RawMessage
	// inputs have no receipt yet. The last is for the turn before next.
	inputs [][]json.RawMessage
	next   int64
	// settled is the turn after the last one that has a command of this client's.
	settled int64

	lastCheck  Check
	check      *Check
	difference *Difference
	news       bool
	refusals   []string
}

// NewClient makes a client, which has no session until its first snapshot.
func NewClient(program *sim.Program) *Client { return &Client{program: program} }

// Session is the client's copy of the run, or nil. A snapshot replaces it.
func (c *Client) Session() *sim.Session { return c.replica.session }

// Turn is how many turns the session has had.
func (c *Client) Turn() int64 { return c.replica.turn }

// Seat is the client's, from 1, or 0 for a spectator.
func (c *Client) Seat() int { return c.receipt.Seat }

// LastCheck is the latest hash that the client has worked out. Once the run has ended, it is the final one.
func (c *Client) LastCheck() Check {
	if c.Session() != nil && c.Session().Status() != sim.Running && c.lastCheck.Turn != c.Turn() {
		c.lastCheck = Check{c.Turn(), c.Session().Hash()}
	}
	return c.lastCheck
}

// Receive takes a snapshot or a turn from the room's stream, which must keep their order.
func (c *Client) Receive(event string, data []byte) error {
	if event == SnapshotEvent {
		return c.restore(data)
	}
	var turn Turn
	if err := json.Unmarshal(data, &turn); err != nil {
		return err
	}
	if due := c.replica.turn + int64(len(c.turns)); c.Session() == nil || turn.Turn != due {
		return fmt.Errorf("turn %d came in place of turn %d", turn.Turn, due)
	}
	c.turns = append(c.turns, turn)
	return nil
}

func (c *Client) restore(data []byte) error {
	var snapshot Snapshot
	if err := json.Unmarshal(data, &snapshot); err != nil {
		return err
	}
	session, err := sim.Restore(context.Background(), c.program, snapshot.Data, sim.Options{Chart: true})
	if err != nil {
		return err
	}
	if snapshot.Repair && c.Session() != nil {
		for len(c.turns) > 0 {
			c.Step()
		}
		if c.difference = compare(session, c.Session()); c.difference != nil {
			c.difference.Turn = snapshot.Turn
		}
	}
	if snapshot.Opening != c.opening {
		// The server has restarted. It may have applied the inputs without a receipt, so they are not sent
		// again. The commands that are still queued wait, as those of a seat that is away do.
		if c.settled > c.replica.turn+int64(len(c.turns)) {
			c.refusals = append(c.refusals, "the server restarted, so your last command may not have counted")
		}
		c.opening, c.receipt, c.inputs, c.settled = snapshot.Opening, Receipt{Seat: c.Seat(), Away: true}, nil, 0
	}
	c.replica, c.delay, c.turns, c.check = replica{session: session, turn: snapshot.Turn}, snapshot.Delay, nil, nil
	c.lastCheck, c.news = Check{}, true
	c.fillInputs()
	return nil
}

// Step plays one of the turns that have come, and reports whether there was one.
func (c *Client) Step() bool {
	if len(c.turns) == 0 {
		return false
	}
	c.replica.begin(c.turns[0])
	c.turns = c.turns[1:]
	for done := false; !done; {
		done = c.replica.work(c.tried)
	}
	if c.replica.turn++; c.replica.turn%checkPeriod == 0 {
		c.check, c.news = &Check{c.replica.turn, c.Session().Hash()}, true
		c.lastCheck = *c.check
	}
	c.fillInputs()
	return true
}

func (c *Client) tried(command sim.Command, refusal error) {
	if refusal != nil && c.Seat() != 0 && command.Seat == c.Seat() && command.Sender() != sim.Server {
		c.refusals = append(c.refusals, refusal.Error())
	}
}

// Command queues a command, given as JSON, for the seat's next input.
func (c *Client) Command(command json.RawMessage) {
	switch {
	case c.Seat() == 0:
		c.refusals = append(c.refusals, "take a seat to play")
	case len(c.queued) >= maxQueued:
		c.refusals = append(c.refusals, fmt.Sprintf("%d commands already wait for a turn, which is the limit", maxQueued))
	case len(command) > maxCommandSize:
		c.refusals = append(c.refusals, oversized(command).Error())
	default:
		c.queued = append(c.queued, command)
	}
}

// fillInputs makes an input, even an empty one, for each turn up to the room's delay ahead.
func (c *Client) fillInputs() {
	for ; c.Seat() != 0 && !c.receipt.Away && c.next < c.replica.turn+c.delay; c.next++ {
		count := min(len(c.queued), maxCommands)
		c.inputs = append(c.inputs, append([]json.RawMessage{}, c.queued[:count]...))
		c.queued, c.news = c.queued[count:], true
		if count > 0 {
			c.settled = c.next + 1
		}
	}
}

// HasNews reports whether there is something to post that no earlier post had.
// The caller also posts again after one that fails, and every few seconds.
func (c *Client) HasNews() bool { return c.news }

// Post gives all that the room has yet to give a receipt for.
func (c *Client) Post() Post {
	c.news = false
	post := Post{Epoch: c.receipt.Epoch, Reached: c.replica.turn, Check: c.check, Difference: c.difference}
	// A long way behind, the inputs are for turns long sealed, and the post need only say that the client is back.
	if inputs := c.inputs[:min(len(c.inputs), MaxDelay)]; len(inputs) > 0 {
		post.Turn, post.Inputs = c.next-int64(len(c.inputs)), slices.Clone(inputs)
	}
	return post
}

// Accept takes the answer to a post.
func (c *Client) Accept(receipt Receipt) {
	// Epochs count up from the opening, so this also leaves out receipts from before a restart.
	if receipt.Epoch < max(c.receipt.Epoch, c.opening) || c.Session() == nil {
		return
	}
	c.refusals = append(c.refusals, receipt.Refused...)
	if c.check != nil && receipt.Checked >= c.check.Turn {
		// A report is older than any check, and so was in the same post.
		c.check, c.difference = nil, nil
	}
	first := c.next - int64(len(c.inputs))
	c.inputs = c.inputs[min(max(receipt.Kept-first, 0), int64(len(c.inputs))):]
	if receipt.Epoch == c.receipt.Epoch {
		c.receipt.Away = c.receipt.Away || receipt.Away
		return
	}
	c.queued = append(slices.Concat(c.inputs...), c.queued...)
	if receipt.Seat != c.Seat() {
		c.queued = nil
	}
	c.receipt, c.inputs, c.next, c.news = receipt, nil, receipt.Next, true
	c.fillInputs()
}

// Refusals gives, once, the reasons why commands of this client's were not carried out.
func (c *Client) Refusals() []string {
	refusals := c.refusals
	c.refusals = nil
	return refusals
}
