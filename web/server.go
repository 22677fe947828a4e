// Package web serves the editor's pages, the HTTP API and their event streams. It holds
// the server and its route table, and each feature's handlers are in a package under internal/.
package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"tickloom/graph"
	"tickloom/internal/account"
	"tickloom/internal/balance"
	"tickloom/internal/limit/cores"
	"tickloom/internal/limit/memory"
	"tickloom/internal/project"
	"tickloom/internal/run/live"
	"tickloom/nodes"
	"tickloom/static"
	"tickloom/store"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/room"
	"tickloom/web/internal/ship"
)

const (
	// shutdownGrace is how long requests get to finish once the server is told to stop.
	shutdownGrace = 3 * time.Second
	// expiryPeriod is how often visitors' unused copies are looked for.
	expiryPeriod = 5 * time.Minute
)

// A server holds the services that the features share, and hands each feature those that it needs.
type server struct {
	// team has no origin in personal mode.
	team       team
	limits     Limits
	engine     room.Engine
	gameEngine ship.Engine
	catalogue  *graph.Catalogue
	store      *store.Store
	accounts   *account.Team
	open       *project.Open
	runs       *live.Runs
	cores      *cores.Pool
	memory     *memory.Pool
	sweeps     *balance.Sweeps
	gate       *httpx.Gate
	streams    *httpx.Streams
	metrics    *metrics.Set
}

// newServer takes a context that ends when the server is told to stop.
func newServer(lifetime context.Context, db *store.Store, t team, limits Limits) *server {
	limits = limits.withDefaults(t.origin != "")
	db.LimitDisk(limits.DiskBytes)
	s := &server{team: t, limits: limits, engine: room.BuiltIn(), gameEngine: ship.EngineIn(static.Files), catalogue: nodes.Catalogue(), store: db}
	s.memory = memory.New(limits.RunMemory, limits.ServerMemory)
	s.runs = live.New(db, live.Limits{Person: limits.Runs, Server: limits.ServerRuns, Memory: s.memory})
	s.open = project.New(db.Projects, s.catalogue, s.runs.Edited)
	s.accounts = account.NewTeam(db.Accounts, t.cost, s.open.AnyAccessChanged)
	s.cores = cores.New(cores.Limits{Watched: maxComputations, Unattended: limits.Sweeps, RunTime: limits.Compute, Memory: s.memory})
	s.sweeps = balance.NewSweeps(db, s.cores, balance.SweepLimits{Runs: limits.SweepRuns, Kept: maxSweepsKept})
	s.gate = httpx.NewGate(db, t.origin, maxUploads)
	s.streams = httpx.NewStreams(lifetime, s.gate, s.open, limits.Streams)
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
	t := team{options.PublicURL.String(), store.UsualCost, attemptsPerName}
	if address, ok := listener.Addr().(*net.TCPAddr); ok && t.origin == "" && !address.IP.IsLoopback() {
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
	if s.gate.Team() {
		go s.streams.Recheck()
	}
	go s.expireCopies(ctx)
	if err := s.sweeps.Resume(ctx); err != nil {
		return err
	}
	// There is no WriteTimeout, which would end streams. They set a deadline for each write.
	service := &http.Server{Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, ConnContext: httpx.WithConnection}
	// That answers the commands which wait for a run.
	service.RegisterOnShutdown(s.runs.Close)
	failed := make(chan error, 1)
	go func() { failed <- service.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	slog.Info("stopping", "streams", s.streams.Count())
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := service.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return service.Close()
}

func (s *server) expireCopies(ctx context.Context) {
	for {
		if err := s.runs.ExpireCopies(ctx); err != nil && ctx.Err() == nil {
			slog.Error("unused copies were not deleted", "error", err)
		}
		if !httpx.Sleep(ctx, expiryPeriod) {
			return
		}
	}
}
