package live

import (
	"io"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"tickloom/internal/run/lockstep"
)

// meters are what the runs tell an operator.
type meters struct {
	set *metrics.Set
	lag *metrics.PrometheusHistogram
}

func (rs *Runs) newMeters() meters {
	set := metrics.NewSet()
	set.NewGauge("tickloom_runs_awake", func() float64 {
		rs.mu.Lock()
		defer rs.mu.Unlock()
		return float64(len(rs.awake))
	})
	return meters{set, set.NewPrometheusHistogramExt("tickloom_tick_lag_seconds", []float64{0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 5})}
}

// WriteMetrics writes the runs' metrics in Prometheus's text format.
func (rs *Runs) WriteMetrics(w io.Writer) { rs.meters.set.WritePrometheus(w) }

// measureLag notes how late a frame's ticks are. A frame is meant to find one
// period's worth waiting, and a run that is catching up or skipping is behind on purpose.
func (r *run) measureLag() {
	if r.pace.behind == 0 && !r.paused && !r.host.session.Forwarding() {
		r.runs.meters.lag.Update(max(time.Since(r.pace.due())-framePeriod, 0).Seconds())
	}
}

// measureRoomLag notes how late the server is with a room's turn, or to come to the room for a frame
// that fell due at a time. Waiting for a player is no lag of the server's.
func (r *run) measureRoomLag(p *lockstep.Room, due time.Time) {
	if !r.paused && !r.host.session.Forwarding() {
		r.runs.meters.lag.Update(max(p.Stepping(time.Now()), time.Since(due)).Seconds())
	}
}
