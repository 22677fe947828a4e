package web

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

// newMetrics gives the server's own metrics, to which it adds a counter for each status that it answers with.
func (s *server) newMetrics() *metrics.Set {
	metrics.ExposeMetadata(true)
	set := metrics.NewSet()
	set.NewGauge("tickloom_streams_open", func() float64 { return float64(s.streams.Count()) })
	set.NewGauge("tickloom_disk_full", func() float64 { return map[bool]float64{true: 1}[s.store.Full()] })
	set.NewGauge("tickloom_run_memory_bytes", func() float64 { return float64(s.memory.Held()) })
	set.RegisterMetricsWriter(s.runs.WriteMetrics)
	set.RegisterMetricsWriter(metrics.WriteProcessMetrics)
	return set
}

func (s *server) showMetrics(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	s.metrics.WritePrometheus(w)
}

// recordRequests counts and logs each request. The log names the route and not the path, which may hold a token.
func (s *server) recordRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started, answer := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(unwrapOnly{answer, w}, r)
		status := cmp.Or(answer.Status(), http.StatusOK)
		s.metrics.GetOrCreateCounter(fmt.Sprintf(`tickloom_requests_total{status="%d"}`, status)).Inc()
		slog.Debug("request", "method", r.Method, "route", chi.RouteContext(r.Context()).RoutePattern(),
			"status", status, "seconds", time.Since(started).Seconds())
	})
}

// unwrapOnly sends a stream's flushes straight to the connection, since chi's wrapper drops their errors.
type unwrapOnly struct {
	http.ResponseWriter
	connection http.ResponseWriter
}

func (w unwrapOnly) Unwrap() http.ResponseWriter { return w.connection }
