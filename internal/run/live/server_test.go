package live

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/sim"
	"tickloom/store"
)

// A server is Runs on a real database, with one run of testdata/mine.json.
type server struct {
	*Runs
	t                  *testing.T
	path, project, run string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, setup Setup) *server {
	s := &server{t: t, path: filepath.Join(t.TempDir(), "test.db")}
	s.open()
	t.Cleanup(s.shutDown)
	s.project = must(s.store.Projects.Create(t.Context(), "", must(graph.Parse(must(os.ReadFile("testdata/mine.json")))), ""))
	s.run = must(s.Start(t.Context(), s.project, setup))
	return s
}

func (s *server) open() { s.Runs = New(must(store.Open(context.Background(), s.path)), Limits{}) }

func (s *server) shutDown() {
	s.Close()
	if err := s.store.Close(); err != nil {
		s.t.Error(err)
	}
}

// sql runs a statement behind the server's back, and gives the number that it selects, if any.
func (s *server) sql(statement string) (number int) {
	db := must(sql.Open("sqlite3", s.path))
	defer db.Close()
	if err := db.QueryRow(statement).Scan(&number); err != nil && !errors.Is(err, sql.ErrNoRows) {
		s.t.Fatal(err)
	}
	return number
}

func decode[T any](data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		panic(err)
	}
	return value
}

func (s *server) state() state { return decode[state](must(s.State(s.t.Context(), s.run))) }

// send posts a command given as JSON, and returns the code of its refusal, if any.
func (s *server) send(command string) failure.Code {
	_, err := s.Command(s.t.Context(), s.run, decode[sim.Command]([]byte(command)))
	if refusal, ok := failure.As(err); ok {
		return refusal.Code
	}
	return must[failure.Code]("", err)
}

func (s *server) do(commands ...string) {
	s.t.Helper()
	for _, command := range commands {
		if code := s.send(command); code != "" {
			s.t.Fatalf("%s is refused: %s", command, code)
		}
	}
}

// watch hands each state to see, on a goroutine of its own, until the test ends.
func (s *server) watch(see func(data []byte)) {
	runs := s.Runs
	go func() {
		_ = runs.Watch(s.t.Context(), s.run, func(_ string, data []byte) error {
			see(data)
			return nil
		})
	}()
}

func (s *server) isAwake() bool { return s.ifAwake(s.run) != nil }

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

const (
	buy    = `{"type": "buy", "item": "Farm"}`
	dig    = `{"type": "action", "name": "Dig"}`
	toil   = `{"type": "action", "name": "Toil"}`
	cancel = `{"type": "cancel"}`
	stop   = `{"type": "stop"}`
)
