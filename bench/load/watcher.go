package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	tickRate = 60
	// never is the delay of a watcher that has had no state.
	never = time.Duration(math.MaxInt64)
	// stalledBuffer is so small that a stalled watcher's side of the connection is full at once.
	stalledBuffer = 4 << 10
)

var epoch = time.Now()

// A watcher reads a run's stream. A state's delay is its arrival less its ticks' worth of time,
// which stays the same for as long as the run keeps pace.
type watcher struct {
	mu     sync.Mutex
	least  time.Duration
	states int
	// before is the least delay of the window before this one.
	before time.Duration
}

// connect asks for a stream on a connection of its own, and reads nothing.
func (s *server) connect(path string, stalled bool) (net.Conn, error) {
	host := strings.TrimPrefix(s.url, "http://")
	connection, err := net.DialTimeout("tcp", host, time.Minute)
	if err != nil {
		return nil, err
	}
	if stalled {
		if err := connection.(*net.TCPConn).SetReadBuffer(stalledBuffer); err != nil {
			return nil, err
		}
	}
	_, err = fmt.Fprintf(connection, "GET %s HTTP/1.1\r\nHost: %s\r\n\r\n", path, host)
	return connection, err
}

// follow notes each event of one name, until the connection closes.
func (w *watcher) follow(connection net.Conn, event string) error {
	response, err := http.ReadResponse(bufio.NewReaderSize(connection, 32<<10), nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<24)
	for head := "event: " + event; lines.Scan(); {
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("a stream was refused: %s", lines.Text())
		}
		if string(lines.Bytes()) != head || !lines.Scan() {
			continue
		}
		// Decoding all of it would take the processor from the server.
		_, rest, _ := bytes.Cut(lines.Bytes(), []byte(`"ticks":`))
		digits, _, _ := bytes.Cut(rest, []byte(","))
		if ticks, err := strconv.Atoi(string(digits)); err == nil {
			w.note(time.Since(epoch) - time.Duration(ticks)*time.Second/tickRate)
		}
	}
	return fmt.Errorf("a watcher's stream ended (%w)", lines.Err())
}

func (w *watcher) note(delay time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.least = min(w.least, delay)
	w.states++
}

// endWindow gives the run's ticks a second since the window before, and the states that came in this one.
// Taking each window's least delay leaves out the chance of when a state is delivered.
func (w *watcher) endWindow(length time.Duration) (rate float64, states int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.least != never && w.before != never {
		rate = tickRate * (1 - float64(w.least-w.before)/float64(length))
	}
	states = w.states
	w.before, w.least, w.states = w.least, never, 0
	return rate, states
}
