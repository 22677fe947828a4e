package main

import (
	"context"
	"fmt"
	"net"
)

// stalledShare is how many watchers there are for each one that reads nothing.
const stalledShare = 10

// A crowd is the runs and watchers on one server.
type crowd struct {
	*server
	project []byte
	// tabs has the watchers take the editor's stream, and not the API's.
	tabs bool
	// fail ends the benchmark, when a watcher's stream does before it is closed.
	fail context.CancelCauseFunc

	runs        []liveRun
	readers     []*watcher
	stalled     int
	connections []net.Conn
	closed      chan struct{}
}

type liveRun struct{ project, id string }

// grow adds runs, each of a project of its own, and watchers, until there are so many.
func (c *crowd) grow(runs, watchers int) error {
	for len(c.runs) < runs {
		project, err := c.create("POST /api/projects", c.project)
		if err != nil {
			return err
		}
		id, err := c.create("POST /api/projects/"+project+"/runs", fmt.Appendf(nil, `{"scenario": "Keen", "seed": %d}`, len(c.runs)))
		if err != nil {
			return err
		}
		c.runs = append(c.runs, liveRun{project, id})
		// A run that waited for the rest, unwatched, could fall asleep.
		if err := c.addReader(c.runs[len(c.runs)-1]); err != nil {
			return err
		}
	}
	for len(c.readers) < watchers-watchers/stalledShare {
		if err := c.addReader(c.runs[len(c.readers)%runs]); err != nil {
			return err
		}
	}
	for ; c.stalled < watchers/stalledShare; c.stalled++ {
		if err := c.addStalled(); err != nil {
			return err
		}
	}
	return nil
}

func (c *crowd) open(run liveRun, stalled bool) (connection net.Conn, event string, err error) {
	path, event := "/api/runs/"+run.id+"/events", "state"
	if c.tabs {
		path, event = "/p/"+run.project+"/events?since=0", "run"
	}
	if connection, err = c.connect(path, stalled); err == nil {
		c.connections = append(c.connections, connection)
	}
	return connection, event, err
}

func (c *crowd) addReader(run liveRun) error {
	connection, event, err := c.open(run, false)
	if err != nil {
		return err
	}
	w := &watcher{least: never, before: never}
	c.readers = append(c.readers, w)
	go func() {
		err := w.follow(connection, event)
		select {
		case <-c.closed:
		default:
			c.fail(err)
		}
	}()
	return nil
}

func (c *crowd) addStalled() error {
	_, _, err := c.open(c.runs[len(c.connections)%len(c.runs)], true)
	return err
}

// hangUp closes every watcher's connection.
func (c *crowd) hangUp() {
	close(c.closed)
	for _, connection := range c.connections {
		connection.Close()
	}
}

func (c *crowd) stopRuns() error {
	for _, run := range c.runs {
		if _, err := c.call("DELETE /api/runs/"+run.id, nil); err != nil {
			return err
		}
	}
	return nil
}
