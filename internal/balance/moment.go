package balance

import (
	"context"

	"tickloom/internal/flowmap"
	"tickloom/sim"
)

// Moment runs the forecast's first scenario as far as a tick, and reads its Map there. It gives nil if there is no world by then.
func (f *Forecast) Moment(ctx context.Context, tick int64) (reading *flowmap.Reading) {
	runner, options := *f.runner, f.options[0]
	runner.Limit.Ticks, options.Chart = min(max(tick, 1), runner.Limit.Ticks), false
	runner.Run(ctx, options, func(session *sim.Session) {
		if session.Status() != sim.Running && ctx.Err() == nil {
			reading = flowmap.Read(session)
		}
	})
	return reading
}
