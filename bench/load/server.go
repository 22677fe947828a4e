package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A server is a `tickloom serve` process with a database of its own.
type server struct {
	url     string
	command *exec.Cmd
	client  http.Client
}

// serve runs a server for as long as use takes. It is killed if ctx ends first.
func serve(ctx context.Context, binary string, flags []string, use func(*server) error) error {
	folder, err := os.MkdirTemp(filepath.Dir(binary), "")
	if err != nil {
		return err
	}
	flags = append([]string{"serve", "--addr", "127.0.0.1:0", "--db", filepath.Join(folder, "tickloom.db"), "--log-level", "warn"}, flags...)
	s := &server{command: exec.CommandContext(ctx, binary, flags...), client: http.Client{Transport: &http.Transport{}, Timeout: time.Minute}}
	s.command.Stderr = os.Stderr
	printed, err := s.command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := s.command.Start(); err != nil {
		return err
	}
	if _, err = fmt.Fscanf(bufio.NewReader(printed), "Tickloom is at %s", &s.url); err == nil {
		err = use(s)
	}
	return errors.Join(err, s.command.Process.Signal(syscall.SIGTERM), s.command.Wait())
}

// call sends a request such as "GET /metrics", and gives the answer if it is no error.
func (s *server) call(route string, body []byte) ([]byte, error) {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequest(method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s: %s", route, bytes.TrimSpace(answer))
	}
	return answer, err
}

func (s *server) create(route string, body []byte) (id string, err error) {
	answer, err := s.call(route, body)
	if err != nil {
		return "", err
	}
	var made struct{ ID string }
	err = json.Unmarshal(answer, &made)
	return made.ID, err
}

// A reading is what /metrics says at one moment.
type reading struct {
	at                             time.Time
	streams, goroutines            float64
	resident, processor            float64
	framesInTime, framesAltogether float64
}

func (s *server) read() (reading, error) {
	text, err := s.call("GET /metrics", nil)
	r := reading{at: time.Now()}
	if err != nil {
		return r, err
	}
	for name, into := range map[string]*float64{
		"tickloom_streams_open": &r.streams, "go_goroutines": &r.goroutines,
		"process_resident_memory_bytes": &r.resident, "process_cpu_seconds_total": &r.processor,
		`tickloom_tick_lag_seconds_bucket{le="0.1"}`: &r.framesInTime, "tickloom_tick_lag_seconds_count": &r.framesAltogether,
	} {
		_, rest, _ := strings.Cut(string(text), "\n"+name+" ")
		value, _, _ := strings.Cut(rest, "\n")
		if *into, err = strconv.ParseFloat(value, 64); err != nil {
			return r, fmt.Errorf("/metrics lacks %s", name)
		}
	}
	return r, nil
}
