package main

import (
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"
)

func TestAHundredKillsLoseNothingThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	db, random := filepath.Join(t.TempDir(), "live.db"), rand.New(rand.NewPCG(1, 2))
	p := startServer(t, db)
	beforeStart := time.Now()
	l := newLedger(p)
	afterStart := time.Now()

	for kill := range 100 {
		var answered, writers sync.WaitGroup
		answered.Add(2)
		writers.Go(func() { p.writeUntilDead(l.nextEdit, &l.edits, answered.Done) })
		writers.Go(func() { p.writeUntilDead(l.nextCommand, &l.commands, answered.Done) })
		answered.Wait()
		time.Sleep(time.Duration(random.Int64N(int64(10 * time.Millisecond))))
		check(t, p.command.Process.Kill())
		writers.Wait()
		if err := p.command.Wait(); err.Error() != "signal: killed" || t.Failed() {
			t.Fatalf("kill %d: the server ended with %v: %s", kill+1, err, &p.log)
		}

		p = startServer(t, db)
		l.audit(p, 1)
		// Whatever the machine's speed, the run has had every tick that was due since it began.
		least := ticksIn(time.Since(afterStart))
		ticks := l.state(p).Ticks
		if most := ticksIn(time.Since(beforeStart)); ticks < least || ticks > most {
			t.Fatalf("kill %d: the run is at tick %d, want %d to %d", kill+1, ticks, least, most)
		}
	}
	l.wantReplay(p)
	check(t, p.stop(syscall.SIGTERM))
	wantSound(t, db)
	if checkpoints := column(t, db, `SELECT revision FROM checkpoints`); len(checkpoints) < 2 {
		t.Errorf("%d edits came to no checkpoint", l.edits)
	}
	t.Logf("%d edits and %d commands", l.edits, l.commands)
}

func ticksIn(span time.Duration) int64 { return int64(60 * span / time.Second) }

// writeUntilDead sends one request after another, counts those that are acknowledged, and tells of the first answer.
func (p *process) writeUntilDead(next func() (route, body string), count *int, answered func()) {
	answered = sync.OnceFunc(answered)
	defer answered()
	for {
		status, answer, err := p.send(next())
		if err != nil {
			return
		}
		if status != http.StatusOK {
			p.t.Errorf("got %d %s", status, answer)
			return
		}
		*count++
		answered()
	}
}
