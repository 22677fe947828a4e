package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"tickloom/store"
	"tickloom/web"
)

type serveCommand struct {
	Addr string `default:"127.0.0.1:8080" env:"TICKLOOM_ADDR" help:"The address to listen on. It must be a loopback one."`
	DB   string `name:"db" placeholder:"FILE" env:"TICKLOOM_DB" help:"The database. It defaults to tickloom/tickloom.db in your data folder."`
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
	if c.DB == "" {
		c.DB = filepath.Join(xdg.DataHome, "tickloom", "tickloom.db")
	}
	if err := os.MkdirAll(filepath.Dir(c.DB), 0o700); err != nil {
		return err
	}
	db, err := store.Open(ctx, c.DB)
	if err != nil {
		return err
	}
	fmt.Printf("Tickloom is at http://%s\nProjects are saved in %s\n", listener.Addr(), c.DB)
	return errors.Join(web.Serve(ctx, listener, db), db.Close())
}
