package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"tickloom/graph"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

const scrubs = 100

// scrub is moving a replay's timeline to ticks at random. Its peer is the same in a shorter run.
var scrub = workload{name: "scrub", unit: "move",
	trials: bothSizes(scrubTrial("five minutes", 5*time.Minute), scrubTrial("an hour", time.Hour), 1.25)}

func scrubTrial(name string, span time.Duration) trial {
	return trial{name: name, units: scrubs, checksum: strconv.Itoa(scrubs), prepare: scrubbing(span)}
}

// scrubbing records chain, which must run every tick, with a command each ten seconds, and takes
// its timeline to the end once, as opening the replay does. The checksum counts the moves that
// arrive at the state which the run had on that tick.
func scrubbing(span time.Duration) func() (job, error) {
	var timeline *replay.Timeline
	var visits []replay.Entry
	return func() (job, error) {
		var err error
		if timeline == nil {
			timeline, visits, err = openChain(span)
		}
		arrived := 0
		return job{
			run: func() {
				for _, visit := range visits {
					if done, _ := timeline.Move(visit.Ticks, time.Now().Add(time.Hour)); done && timeline.Session().Hash() == visit.Hash {
						arrived++
					}
				}
			},
			checksum: func() string { return strconv.Itoa(arrived) },
		}, err
	}
}

func openChain(span time.Duration) (*replay.Timeline, []replay.Entry, error) {
	file, err := os.ReadFile("chain.json")
	if err != nil {
		return nil, nil, err
	}
	r := &replay.Replay{Engine: bytecode.Version, Status: sim.Running}
	if r.Project, err = graph.Parse(file); err != nil {
		return nil, nil, err
	}
	visits, err := recordChain(r, span)
	if err != nil {
		return nil, nil, err
	}
	timeline, err := replay.NewTimeline(context.Background(), r.StretchAt(0))
	if err == nil {
		_, err = timeline.Move(r.End.Ticks, time.Now().Add(time.Hour))
	}
	if err == nil && timeline.Parting != nil {
		err = timeline.Parting
	}
	return timeline, visits, err
}

// recordChain fills in a replay's log, and gives moments of the run in an order at random.
func recordChain(r *replay.Replay, span time.Duration) ([]replay.Entry, error) {
	program, err := nodes.Compile(r.Project)
	if err != nil {
		return nil, err
	}
	session, err := sim.NewSession(context.Background(), program, sim.Options{})
	if err != nil {
		return nil, err
	}
	var seconds []replay.Entry
	for second := time.Second; second <= span; second += time.Second {
		for done := false; !done; {
			done = session.Seek(sim.Position{Time: second})
		}
		if command := (sim.Command{Type: "playspeed", Speed: new(1)}); second%(10*time.Second) == 0 {
			if err := session.Apply(command); err != nil {
				return nil, fmt.Errorf("recording: %w", err)
			}
			r.Log = append(r.Log, replay.Now(session, &command))
		}
		seconds = append(seconds, replay.Now(session, nil))
	}
	r.End = replay.Now(session, nil)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(seconds), func(i, j int) { seconds[i], seconds[j] = seconds[j], seconds[i] })
	return seconds[:scrubs], nil
}
