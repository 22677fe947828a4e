package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"

	"tickloom/store"
	"tickloom/web"
)

type serveCommand struct {
	Addr      string       `default:"127.0.0.1:8080" env:"TICKLOOM_ADDR" help:"The address to listen on. It must be a loopback one."`
	Database  databaseFlag `embed:""`
	LogFormat string       `enum:"text,json" default:"text" env:"TICKLOOM_LOG_FORMAT" help:"How to write the log, on standard error: text or json."`
	LogLevel  slog.Level   `default:"info" env:"TICKLOOM_LOG_LEVEL" help:"The least that is logged: debug (every request), info, warn or error."`
}

func (c serveCommand) Run(ctx context.Context) error {
	address, err := net.ResolveTCPAddr("tcp", c.Addr)
	if err != nil {
		return usageError{fmt.Errorf("--addr must look like 127.0.0.1:8080: %w", err)}
	}
	if !address.IP.IsLoopback() {
		return usageError{fmt.Errorf("--addr %s reaches beyond this machine, and personal mode has no sign-in; use 127.0.0.1:%d", c.Addr, address.Port)}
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
	db, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	fmt.Printf("Tickloom is at http://%s\nProjects are saved in %s\n", listener.Addr(), path)
	slog.SetDefault(c.logger())
	defer slog.Info("stopped")
	return errors.Join(web.Serve(ctx, listener, db), db.Close())
}

func (c serveCommand) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
