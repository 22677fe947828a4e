package sim

import "slices"

// A Sender is who may send a type of command where several people share a run.
type Sender uint8

// The senders. The zero Sender is that of a type that does not exist.
const (
	// Player is anyone with a seat.
	Player Sender = iota + 1
	// Host is the one who opened the run to the others.
	Host
	// Server is whatever keeps the run, and no person.
	Server
)

// A commandType is all there is to know about one value of [Command.Type].
type commandType struct {
	name   string
	sender Sender
	// urgent is true if it need not wait for a Fast Forward to end.
	urgent bool
	// prepare checks the command, changing nothing, and gives what it is to do.
	prepare func(*Session, Command) (effect func(), err error)
}

var commandTypes = []commandType{
	{name: "playspeed", sender: Player, prepare: preparePlayspeed},
	{name: "buy", sender: Player, prepare: prepareBuy},
	{name: "sell", sender: Player, prepare: prepareSell},
	{name: "craft", sender: Player, prepare: prepareCraft},
	{name: "draw", sender: Player, prepare: prepareDraw},
	{name: "action", sender: Player, prepare: prepareAction},
	{name: "prestige", sender: Player, prepare: preparePrestige},
	{name: "assign", sender: Player, prepare: prepareAssign},
	{name: "away", sender: Player, prepare: preparePresence},
	{name: "back", sender: Player, prepare: preparePresence},
	{name: "select", sender: Player, prepare: prepareSelect},
	{name: "join", sender: Server, prepare: prepareSeat},
	{name: "leave", sender: Server, prepare: prepareSeat},
	{name: "skip", sender: Host, prepare: prepareSkip},
	{name: "update", sender: Server, prepare: prepareUpdate},
	{name: "cancel", sender: Server, urgent: true, prepare: prepareCancel},
	// Apply itself stops a run, since that must work whatever state the run is in.
	{name: "stop", sender: Server, urgent: true},
}

// CommandTypes lists the types of command that belong to some senders.
func CommandTypes(senders ...Sender) (names []string) {
	for _, t := range commandTypes {
		if slices.Contains(senders, t.sender) {
			names = append(names, t.name)
		}
	}
	return names
}

func (c *Command) declared() *commandType {
	if i := slices.IndexFunc(commandTypes, func(t commandType) bool { return t.name == c.Type }); i >= 0 {
		return &commandTypes[i]
	}
	return nil
}

// Sender says who may send the command in a shared run.
func (c Command) Sender() Sender {
	if t := c.declared(); t != nil {
		return t.sender
	}
	return 0
}

// Urgent reports whether the command is taken even during a Fast Forward.
func (c Command) Urgent() bool {
	t := c.declared()
	return t != nil && t.urgent
}
