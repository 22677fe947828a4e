// Command rooms measures a player's traffic in a room as the world grows,
// beside the state stream of the same run. Run it from the repository's root.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tickloom/bench/internal/site"
	"tickloom/graph"
	"tickloom/internal/run/lockstep"
	"tickloom/nodes"
	"tickloom/sim"
)

// Traffic is counted from one of these turns to the other.
const firstTurn, lastTurn = 20, 80

func main() {
	log.SetFlags(0)
	if err := report(); err != nil {
		log.Fatal("rooms: ", err)
	}
}

// traffic is in bytes a second, both ways together.
type traffic struct {
	// messages is the stream and the bodies of posts and receipts, and wire all that the connections carried.
	messages, wire float64
	// states is what a watcher of the same run is sent.
	states float64
}

func report() error {
	const mostSpread, leastSaving = 0.1, 50
	file, err := os.ReadFile("examples/skirmish.json")
	if err != nil {
		return err
	}
	project, err := graph.Parse(file)
	if err != nil {
		return err
	}
	program, err := nodes.Compile(project)
	if err != nil {
		return err
	}
	verdict := map[bool]string{true: "met", false: "MISSED"}
	fmt.Println("\nrooms: bytes a second for one of two players, who each order all their soldiers once a second")
	var all []float64
	for _, units := range []int{100, 1000, 10_000} {
		var t traffic
		if err := site.Serve(project, func(url, id string) (err error) {
			t, err = measure(url, id, program, units)
			return err
		}); err != nil {
			return err
		}
		all = append(all, t.messages)
		fmt.Printf("  %5d units: messages %4.0f, with HTTP's headers %5.0f; the state stream %7.0f, which is %.0fx and %.0fx\n",
			units, t.messages, t.wire, t.states, t.states/t.messages, t.states/t.wire)
		if units == 1000 {
			fmt.Printf("               (target %dx: %s for messages, %s with headers)\n",
				leastSaving, verdict[t.states >= leastSaving*t.messages], verdict[t.states >= leastSaving*t.wire])
		}
	}
	spread := slices.Max(all)/slices.Min(all) - 1
	fmt.Printf("  messages differ by %.1f%% (target %.0f%%: %s)\n", 100*spread, 100*mostSpread, verdict[spread <= mostSpread])
	return nil
}

func measure(url, project string, program *sim.Program, units int) (t traffic, err error) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	watcher := newLine(url)
	var run struct{ ID string }
	setup := map[string]any{"room": lockstep.Settings{Strict: true}, "parameters": map[string]int{"Soldiers": units / 2}}
	if err := watcher.post(ctx, "/api/projects/"+project+"/runs", setup, &run); err != nil {
		return t, err
	}
	states, err := watcher.open(ctx, "GET", "/api/runs/"+run.ID+"/events?arena", nil)
	if err != nil {
		return t, err
	}
	defer states.Close()
	go func() { _, _ = io.Copy(io.Discard, states) }() // It ends with the stream.

	var began time.Time
	group, ctx := errgroup.WithContext(ctx)
	for seat := 1; seat <= 2; seat++ {
		p := &player{line: newLine(url), Client: lockstep.NewClient(program), room: run.ID, seat: seat}
		group.Go(func() error {
			return p.play(ctx, func() {
				switch {
				case seat != 1:
				case p.Turn() == firstTurn:
					began = time.Now()
					p.reset()
					watcher.reset()
				case p.Turn() == lastTurn:
					// A room that cannot keep pace would flatter itself if it were timed by the wall clock.
					seconds := ((lastTurn - firstTurn) * lockstep.TurnSpan).Seconds()
					t = traffic{float64(p.messages.Load()) / seconds, float64(p.wire.Load()) / seconds, float64(watcher.messages.Load()) / time.Since(began).Seconds()}
				}
			})
		})
	}
	return t, group.Wait()
}

// A player is a real client, which checks its hashes with the referee as a browser does.
type player struct {
	*line
	*lockstep.Client
	room string
	seat int
}

func (p *player) route(name string) string {
	return fmt.Sprintf("/api/rooms/%s/%s?player=%039d", p.room, name, p.seat)
}

// play calls stepped after each turn.
func (p *player) play(ctx context.Context, stepped func()) error {
	stream, err := p.open(ctx, "GET", p.route("events"), nil)
	if err != nil {
		return err
	}
	defer stream.Close()
	for event, data := range events(stream) {
		if err := p.receive(ctx, event, data); err != nil {
			return err
		}
		if p.Step() {
			stepped()
			p.order()
		}
		for p.HasNews() {
			var receipt lockstep.Receipt
			if err := p.post(ctx, p.route("inputs"), p.Post(), &receipt); err != nil {
				return err
			}
			p.Accept(receipt)
		}
		if refusals := p.Refusals(); len(refusals) > 0 {
			return fmt.Errorf("seat %d: %s", p.seat, refusals[0])
		}
		if p.Turn() == lastTurn {
			return nil
		}
	}
	return fmt.Errorf("seat %d's stream ended on turn %d", p.seat, p.Turn())
}

func (p *player) receive(ctx context.Context, event string, data []byte) error {
	switch event {
	case lockstep.SnapshotEvent:
		return errors.Join(p.Receive(event, data), p.post(ctx, p.route("seat"), map[string]int{"seat": p.seat}, nil))
	case lockstep.TurnEvent:
		return p.Receive(event, data)
	}
	var status lockstep.Status
	switch err := json.Unmarshal(data, &status); {
	case err != nil || len(status.Desyncs) > 0:
		return fmt.Errorf("the room says %s", data)
	case p.Seat() == 1 && !status.Started && status.Seats[1].Name != "":
		return p.post(ctx, p.route("start"), nil, nil)
	}
	return nil
}

// order keeps the seat's soldiers marching up and down its own side.
func (p *player) order() {
	switch {
	case p.Turn() == 1:
		p.Command([]byte(`{"type":"select","box":[0,0,1200,800]}`))
	case p.Turn()%10 == 2:
		p.Command(fmt.Appendf(nil, `{"type":"action","name":"Move","point":[%d,%d]}`, 800*p.seat-600, 100+600*(p.Turn()/10%2)))
	}
}
