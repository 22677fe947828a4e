package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"

	"tickloom/sim/view"
)

// A trace is a file with a line of JSON for each of a run's events.
type trace struct {
	file   *os.File
	buffer *bufio.Writer
}

func (t *trace) create(path string) (err error) {
	t.file, err = os.Create(path)
	t.buffer = bufio.NewWriter(t.file)
	return err
}

// write leaves an error to close, since the buffer keeps its first.
func (t *trace) write(event view.Event) { _ = json.NewEncoder(t.buffer).Encode(event) }

func (t *trace) close() error { return errors.Join(t.buffer.Flush(), t.file.Close()) }
