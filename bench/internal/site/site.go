// Package site gives benchmarks a real server, on a database of its own.
package site

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"

	"tickloom/graph"
	"tickloom/store"
	"tickloom/web"
)

// Serve serves one project for as long as use takes, which gets the server's address and the project's id.
func Serve(project *graph.Project, use func(url, id string) error) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	folder, err := os.MkdirTemp("", "tickloom-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	db, err := store.Open(ctx, filepath.Join(folder, "tickloom.db"))
	if err != nil {
		return err
	}
	defer db.Close()
	id, err := db.Projects.Create(ctx, "", project, "")
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	served := make(chan error)
	go func() { served <- web.Serve(ctx, listener, db, web.Options{}) }()
	err = use("http://"+listener.Addr().String(), id)
	stop()
	return errors.Join(err, <-served)
}
