package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"
)

const meterInterval = 200 * time.Millisecond

// A meter shows how far a long run is, on one line of a terminal. Anywhere else it shows nothing.
type meter struct {
	out      *os.File
	terminal bool
	next     time.Time
	shown    bool
}

func newMeter(out *os.File) *meter {
	return &meter{out: out, terminal: isTerminal(out), next: time.Now().Add(meterInterval)}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (m *meter) show(ticks int64) { m.say("Running: tick %d (%s)", ticks, worldTime(ticks)) }

func (m *meter) say(format string, args ...any) {
	if !m.terminal || time.Now().Before(m.next) {
		return
	}
	m.next, m.shown = time.Now().Add(meterInterval), true
	fmt.Fprintf(m.out, "\r\x1b[K"+format, args...)
}

func (m *meter) clear() {
	if m.shown {
		fmt.Fprint(m.out, "\r\x1b[K")
	}
}
