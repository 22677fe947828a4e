package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"tickloom/store"
	"tickloom/web"
)

// otherMemory is room for all that is not a run: projects, requests and streams.
const otherMemory = 256 << 20

type serveCommand struct {
	Addr      string        `default:"127.0.0.1:8080" env:"TICKLOOM_ADDR" help:"The address to listen on. One beyond loopback needs --public-url."`
	PublicURL web.PublicURL `name:"public-url" placeholder:"URL" env:"TICKLOOM_PUBLIC_URL" help:"Where people reach the server. It starts team mode, with accounts."`
	Database  databaseFlag  `embed:""`
	LogFormat string        `enum:"text,json" default:"text" env:"TICKLOOM_LOG_FORMAT" help:"How to write the log, on standard error: text or json."`
	LogLevel  slog.Level    `default:"info" env:"TICKLOOM_LOG_LEVEL" help:"The least that is logged: debug (every request), info, warn or error."`
	Limits    limitFlags    `embed:"" group:"Limits for each person or link"`
}

func (c serveCommand) Run(ctx context.Context) error {
	// Ctrl+C also ends whatever reads the log, and the next line of it must not end the server before it has saved.
	signal.Ignore(syscall.SIGPIPE)
	limits, err := c.Limits.limits()
	if err != nil {
		return err
	}
	address, err := net.ResolveTCPAddr("tcp", c.Addr)
	if err != nil {
		return usageError{fmt.Errorf("--addr must look like 127.0.0.1:8080: %w", err)}
	}
	if !address.IP.IsLoopback() && c.PublicURL.String() == "" {
		return usageError{fmt.Errorf("--addr %s reaches beyond this machine, and personal mode has no sign-in; use 127.0.0.1:%d, or start team mode with --public-url", c.Addr, address.Port)}
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return fmt.Errorf("%w (choose another address with --addr)", err)
	}
	defer listener.Close()
	path := c.Database.path()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Stat(path)
	isNew := err != nil || file.Size() == 0
	db, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	slog.SetDefault(c.logger())
	// Left alone, the collector lets garbage grow as large as all that is in use.
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), limits.Memory()+otherMemory))
	options := web.Options{PublicURL: c.PublicURL, Limits: limits, Ready: func(firstLink string) {
		c.announce(listener.Addr(), firstLink)
		slog.Info("started", "version", version(), "team", c.PublicURL.String() != "", "database", path, "new_database", isNew)
	}}
	if err := errors.Join(web.Serve(ctx, listener, db, options), db.Close()); err != nil {
		return err
	}
	slog.Info("stopped")
	return nil
}

func (c serveCommand) announce(address net.Addr, firstLink string) {
	public := c.PublicURL.String()
	if public == "" {
		fmt.Printf("Tickloom is at http://%s\n", address)
	} else {
		fmt.Printf("Listening on http://%s in team mode\nTickloom is at %s\n", address, public)
	}
	fmt.Printf("Projects are saved in %s\n", c.Database.path())
	if strings.HasPrefix(public, "http:") {
		fmt.Println("The public URL is plain HTTP, so passwords and links travel unencrypted. Keep it to a network that you trust.")
	}
	if firstLink != "" {
		fmt.Printf("Make the first account at %s\n", firstLink)
	}
}

func (c serveCommand) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
