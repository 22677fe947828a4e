package lockstep

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
)

// Each Dig gives its seat one gold. Trail depends on the order of all digs, and on who has a player.
const mine = `
seats: seats count=%d
gold: resource name=Gold | perSeat=true
trail: variable name=Trail
dig: action name=Dig | takes=point
find: change resource=Gold | amount=1
mark: set variable=Trail | value=(Trail * 31 + seat + hasPlayer + floor(random(100))) %% 1000003
never: action name=Never | requires=false
dig -> find -> mark`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

// A network carries messages between a room and its clients, on a clock of its own.
type network struct {
	t       *testing.T
	program *sim.Program
	session *sim.Session
	room    *Room
	now     time.Time
	tabs    []*tab
	log     []Logged
	// logError, if set, is what writing the log gives.
	logError error
	// random, if set, makes the network delay, repeat, reorder and lose.
	random   *rand.Rand
	underWay []delivery
}

type delivery struct {
	at      time.Time
	deliver func()
}

// A tab is a client with what its worker does for it.
type tab struct {
	*Client
	player string
	stream *Stream
	lastID string
	// inbox is the stream's events on their way, and tamper changes each as it arrives.
	inbox     []Event
	tamper    func(*Event)
	status    Status
	closed    string
	snapshots int
	// mute loses the tab's posts, and cutUntil its stream too.
	mute     bool
	cutUntil time.Time
	nextPost time.Time
}

func newNetwork(t *testing.T, seats int, settings Settings, more ...string) *network {
	text := fmt.Sprintf(mine, seats)
	for _, line := range more {
		text += "\n" + line
	}
	n := &network{t: t, program: must(nodes.Compile(sketch.Project(text))), now: time.Unix(1e9, 0)}
	n.session = must(sim.NewSession(t.Context(), n.program, sim.Options{Seed: 7}))
	n.room = Open(n.session, settings, make([]Holder, seats), n.now)
	return n
}

// play gives a network whose seats are all taken, a second into the game.
func play(t *testing.T, seats int, settings Settings, more ...string) *network {
	n := newNetwork(t, seats, settings, more...)
	for seat := range seats {
		n.sit(n.open(fmt.Sprint("tab", seat+1)), seat+1)
	}
	want(t, "starting", n.room.Start("tab1", n.now), nil)
	n.pass(time.Second)
	return n
}

func (n *network) open(player string) *tab {
	b := &tab{Client: NewClient(n.program), player: player}
	b.stream = must(n.room.Connect(player, "", n.now))
	n.tabs = append(n.tabs, b)
	return b
}

func (n *network) sit(b *tab, seat int) {
	want(n.t, "sitting", n.room.Sit(b.player, seat, "", n.now), nil)
	b.nextPost = n.now
}

func (n *network) cut(b *tab, span time.Duration) {
	if b.stream != nil {
		n.room.Disconnect(b.stream)
	}
	b.stream, b.inbox, b.cutUntil = nil, nil, n.now.Add(span)
}

func (n *network) chance(oneIn int) bool { return n.random != nil && n.random.IntN(oneIn) == 0 }

func (n *network) carry(deliver func()) {
	if n.random == nil {
		deliver()
		return
	}
	for copies := n.random.IntN(12); copies > 0; copies /= 10 {
		delay := 60 * time.Millisecond
		if n.chance(20) {
			delay = []time.Duration{time.Second, 30 * time.Second}[n.random.IntN(2)]
		}
		n.underWay = append(n.underWay, delivery{n.now.Add(time.Duration(n.random.Int64N(int64(delay)))), deliver})
	}
}

func (n *network) pass(span time.Duration) {
	for end := n.now.Add(span); n.now.Before(end); {
		n.now = n.now.Add(TurnSpan / 2)
		var due []delivery
		n.underWay = slices.DeleteFunc(n.underWay, func(d delivery) bool {
			if d.at.Before(n.now) {
				due = append(due, d)
			}
			return d.at.Before(n.now)
		})
		slices.SortStableFunc(due, func(a, b delivery) int { return a.at.Compare(b.at) })
		for _, d := range due {
			d.deliver()
		}
		n.room.Work(n.now, func(commands []Logged) error {
			if n.logError == nil {
				n.log = append(n.log, commands...)
			}
			return n.logError
		})
		for _, b := range n.tabs {
			if b.closed == "" && !n.now.Before(b.cutUntil) {
				n.listen(b)
				n.post(b)
			}
		}
	}
}

func (n *network) listen(b *tab) {
	if b.stream == nil {
		b.stream = must(n.room.Connect(b.player, b.lastID, n.now))
	}
	events, _ := n.room.Pull(b.stream)
	if b.inbox = append(b.inbox, events...); n.chance(4) {
		return
	}
	for _, event := range b.inbox {
		if b.tamper != nil {
			b.tamper(&event)
		}
		switch event.Name {
		case StatusEvent:
			b.status = Status{}
			want(n.t, "reading the status", json.Unmarshal(event.Data, &b.status), nil)
		case ClosedEvent:
			b.closed = string(event.Data)
		default:
			want(n.t, "receiving", b.Receive(event.Name, event.Data), nil)
			if b.lastID = event.ID; event.Name == SnapshotEvent {
				b.snapshots++
			}
		}
	}
	b.inbox = nil
	for len(b.turns) > 0 {
		b.Step()
	}
}

func (n *network) post(b *tab) {
	if b.mute || b.Session() == nil || !b.HasNews() && n.now.Before(b.nextPost) {
		return
	}
	b.nextPost = n.now.Add(2 * TurnSpan)
	post := b.Post()
	n.carry(func() {
		if receipt, err := n.room.Post(b.player, b.player == "tab1", post, n.now); err == nil {
			n.carry(func() { b.Accept(receipt) })
		}
	})
}

func (n *network) value(name string) string { return n.session.State().Values[name] }

// wantOneHash also holds the log to being a replay of the room.
func (n *network) wantOneHash() {
	n.t.Helper()
	for _, b := range n.tabs {
		if b.closed == "" {
			want(n.t, b.player+"'s turn", b.Turn(), n.room.referee.turn)
			want(n.t, b.player+"'s hash", b.Session().Hash(), n.session.Hash())
		}
	}
	replay := must(sim.NewSession(n.t.Context(), n.program, sim.Options{Seed: 7}))
	seek := func(to sim.Position) {
		for done := false; !done; {
			done = replay.Seek(to)
		}
	}
	for _, logged := range n.log {
		seek(logged.Position)
		want(n.t, "replaying "+logged.Type, replay.Apply(logged.Command), nil)
	}
	seek(n.session.Position())
	want(n.t, "the replay's hash", replay.Hash(), n.session.Hash())
}

func dig(mark int) json.RawMessage {
	return fmt.Appendf(nil, `{"type": "action", "name": "Dig", "point": [%d, 0]}`, mark)
}
