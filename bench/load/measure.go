package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	// A run must keep its rate, to within tolerance, in every window.
	window    = 5 * time.Second
	tolerance = 0.01
	editPause = 10 * time.Millisecond
)

// An outcome is what a crowd went through.
type outcome struct {
	slowest, fastest float64
	// states is how many a watcher got in a second, on average.
	states float64
	// dropped counts the stalled watchers that the server hung up on, each of which was replaced.
	dropped  int
	readings []reading
}

func (o outcome) keptPace() bool {
	return o.slowest >= tickRate*(1-tolerance) && o.fastest <= tickRate*(1+tolerance)
}

func (o outcome) String() string {
	first, last := o.readings[0], o.readings[len(o.readings)-1]
	return fmt.Sprintf("%.2f to %.2f ticks a second, %.1f states a second, %.2f%% of frames over 100 ms late, %.2f cores",
		o.slowest, o.fastest, o.states, 100*(1-(last.framesInTime-first.framesInTime)/(last.framesAltogether-first.framesAltogether)),
		(last.processor-first.processor)/last.at.Sub(first.at).Seconds())
}

// resident is the server's mean resident memory, in MB, over one of the four quarters of the time.
func (o outcome) resident(quarter int) (mean float64) {
	part := o.readings[quarter*len(o.readings)/4 : (quarter+1)*len(o.readings)/4]
	for _, r := range part {
		mean += r.resident / 1e6 / float64(len(part))
	}
	return mean
}

// observe follows the crowd for so many windows, after one that gives each watcher its first delay.
func (c *crowd) observe(ctx context.Context, windows int) (outcome, error) {
	o := outcome{slowest: math.Inf(1)}
	for _, w := range c.readers {
		w.endWindow(window)
	}
	for i := range 1 + windows {
		started := time.Now()
		if err := pause(ctx, window); err != nil {
			return o, err
		}
		length := time.Since(started)
		for _, w := range c.readers {
			if rate, states := w.endWindow(length); i > 0 {
				o.slowest, o.fastest = min(o.slowest, rate), max(o.fastest, rate)
				o.states += float64(states) / length.Seconds() / float64(windows*len(c.readers))
			}
		}
		now, err := c.read()
		if err != nil {
			return o, err
		}
		o.readings = append(o.readings, now)
		for range min(len(c.readers)+c.stalled-int(now.streams), c.stalled) {
			o.dropped++
			if err := c.addStalled(); err != nil {
				return o, err
			}
		}
	}
	return o, nil
}

// saves holds the time that each edit took, in rising order.
type saves []time.Duration

func (s saves) percentile(p int) float64 { return s[len(s)*p/100].Seconds() * 1000 }

// edit moves a node of a new project, one edit at a time, until ctx ends.
func (c *crowd) edit(ctx context.Context) (times saves, err error) {
	project, err := c.create("POST /api/projects", c.project)
	if err != nil {
		return nil, err
	}
	for revision := 1; revision == 1 || pause(ctx, editPause) == nil; revision++ {
		started := time.Now()
		answer, err := c.call("POST /api/projects/"+project+"/edits",
			fmt.Appendf(nil, `{"edits": [{"op": "moveNode", "graph": "main", "id": "start", "value": [%d, 0]}]}`, revision))
		if err != nil {
			return nil, err
		}
		times = append(times, time.Since(started))
		var saved struct{ Revision int }
		if json.Unmarshal(answer, &saved) != nil || saved.Revision != revision {
			return nil, fmt.Errorf("an edit was not saved as revision %d: %s", revision, answer)
		}
	}
	slices.Sort(times)
	return times, nil
}

// goroutines gives the server's count once that is down to want, or else after ten seconds.
func (s *server) goroutines(ctx context.Context, want float64) (float64, error) {
	for deadline := time.Now().Add(10 * time.Second); ; {
		s.client.CloseIdleConnections()
		if err := pause(ctx, 200*time.Millisecond); err != nil {
			return 0, err
		}
		if now, err := s.read(); err != nil || now.goroutines <= want || now.at.After(deadline) {
			return now.goroutines, err
		}
	}
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(length):
		return nil
	}
}
