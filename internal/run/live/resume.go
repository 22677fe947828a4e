package live

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"tickloom/internal/run/replay"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/store"
)

// resume takes over a run that an older engine left, whose session is at its last snapshot. A crash may have
// left commands after that. They are given again and logged anew, since they now lead to other hashes.
// One that today's rules refuse stays in the log, marked so, and the run's notice tells of it.
func (r *run) resume(snapshot *store.Snapshot, commands []store.Command) error {
	session := r.host.session
	if session.Status() != sim.Running {
		return nil
	}
	from := store.Resumption{Snapshot: *snapshot, Engine: bytecode.Version}
	from.Hash = session.Hash()
	var refusals []string
	for i := range commands {
		entry := &commands[i]
		var c logged
		if err := json.Unmarshal(entry.JSON, &c); err != nil {
			return restoreError{err}
		}
		to := positionOf(entry.Moment)
		if !c.Urgent() {
			to.Ticks = math.MaxInt64 // a Fast Forward may now last longer, and the command waits for its end
		}
		for reached := false; !reached; {
			if r.closing.Err() != nil {
				return r.shut(false)
			}
			r.compute(func() { reached = session.Seek(to) })
		}
		if r.host.life.Err() != nil {
			return nil
		}
		if err := lackOfMemory(session); err != nil {
			return restoreError{err}
		}
		err := r.giveAgain(&c)
		if session = r.host.session; err != nil {
			c.Hash, c.Refused = "", replay.CauseOf(err)
			refusals = append(refusals, fmt.Sprintf("%s on tick %d: %s", c.Type, session.Position().Ticks, c.Refused))
		} else {
			c.Hash = r.soundHash()
		}
		at := session.Position()
		entry.Time, entry.Ticks, entry.JSON = at.Time, at.Ticks, encode(c)
	}
	notice := r.record.Notice
	if len(refusals) > 0 {
		notice = strings.TrimSpace(fmt.Sprintf(
			"%s The run began under older rules, and today's refused %d of its last commands. Its replay lists them. The first was %s.", notice, len(refusals), refusals[0]))
	}
	if err := r.runs.store.Runs.Resume(storing, r.id, from, commands, notice); err != nil {
		return err
	}
	r.record.LastEngine, r.record.Notice = bytecode.Version, notice
	return nil
}
