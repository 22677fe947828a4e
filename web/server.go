// Package web serves the editor's pages, the HTTP API and their event streams.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"tickloom/graph"
	"tickloom/internal/balance"
	"tickloom/internal/limit/cores"
	"tickloom/internal/limit/quota"
	"tickloom/internal/run/live"
	"tickloom/nodes"
	"tickloom/store"
)

// shutdownGrace is how long requests get to finish once the server is told to stop.
const shutdownGrace = 3 * time.Second

type server struct {
	// lifetime ends when the server is told to stop, and with it every stream.
	lifetime context.Context
	// epoch differs at each start. Revisions compare only within one, since a backup may have been put in place between two.
	epoch     string
	store     *store.Store
	limits    Limits
	catalogue *graph.Catalogue
	audiences audiences
	runs      *live.Runs
	cores     *cores.Pool
	sweeps    *balance.Sweeps
	// team is nil in personal mode.
	team    *team
	metrics *metrics.Set
	// streams counts those that are open.
	streams                  atomic.Int64
	streamSlots, uploadSlots *quota.Counter
}

func newServer(lifetime context.Context, db *store.Store, t *team, limits Limits) *server {
	limits = limits.withDefaults(t != nil)
	db.LimitDisk(limits.DiskBytes)
	pool := cores.New(cores.Limits{Watched: maxComputations, Unattended: limits.Sweeps, RunTime: limits.Compute})
	s := &server{
		lifetime: lifetime, epoch: rand.Text(), team: t, store: db, limits: limits, catalogue: nodes.Catalogue(),
		streamSlots: limits.streamSlots(), uploadSlots: uploadSlots(),
		runs:  live.New(db, live.Limits{Person: limits.Runs, Server: limits.ServerRuns}),
		cores: pool, sweeps: balance.NewSweeps(db, pool, balance.SweepLimits{Runs: limits.SweepRuns, Kept: maxSweepsKept}),
	}
	s.metrics = s.newMetrics()
	return s
}

// Options say how to serve. The zero value is personal mode, whose listener must be on loopback.
type Options struct {
	// PublicURL, unless zero, starts team mode.
	PublicURL PublicURL
	Limits    Limits
	// Ready, unless nil, is called before the first request is answered. While
	// a team has no account it is given the link that makes the first, and otherwise "".
	Ready func(firstLink string)
}

// Serve answers requests on the listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, db *store.Store, options Options) error {
	var t *team
	if origin := options.PublicURL.String(); origin != "" {
		t = newTeam(origin, store.UsualCost)
	} else if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() {
		return fmt.Errorf("personal mode has no sign-in, so it cannot listen on %s; give a public URL", address)
	}
	s := newServer(ctx, db, t, options.Limits)
	defer s.runs.Close()
	defer s.sweeps.Close()
	firstLink, err := s.admit(ctx)
	if err != nil {
		return err
	}
	if options.Ready != nil {
		options.Ready(firstLink)
	}
	if t != nil {
		go s.recheckStreams()
	}
	go s.expireCopies()
	if err := s.sweeps.Resume(ctx); err != nil {
		return err
	}
	// There is no WriteTimeout, which would end streams. They set a deadline for each write.
	service := &http.Server{Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, ConnContext: withConnection}
	// That answers the commands which wait for a run.
	service.RegisterOnShutdown(s.runs.Close)
	failed := make(chan error, 1)
	go func() { failed <- service.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	slog.Info("stopping", "streams", s.streams.Load())
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := service.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return service.Close()
}
