package httpx

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"tickloom/graph"
	"tickloom/internal/project"
	"tickloom/store"
)

func TestLittleIsHeldForAClientThatDoesNotRead(t *testing.T) {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "tickloom.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	id, err := db.Projects.Create(t.Context(), "", &graph.Project{}, "")
	if err != nil {
		t.Fatal(err)
	}
	streams := NewStreams(t.Context(), NewGate(db, "", 1), project.New(db.Projects, nil, func(string) {}), 1)
	var sent atomic.Int64
	site := httptest.NewUnstartedServer(Handle(func(w http.ResponseWriter, r *http.Request) error {
		return streams.Serve(w, r, id, func(_ *http.Request, _ string, send SendFunc) (err error) {
			for state := bytes.Repeat([]byte("x"), 2000); err == nil; sent.Add(int64(len(state))) {
				err = send("state", state)
			}
			return err
		})
	}))
	site.Config.ConnContext = WithConnection
	site.Start()
	defer site.Close()
	response, err := site.Client().Get(site.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()

	for before := int64(0); before == 0 || before != sent.Load(); time.Sleep(200 * time.Millisecond) {
		before = sent.Load()
	}
	if held := sent.Load(); held > 8*streamBuffer {
		t.Errorf("%d bytes wait for the client", held)
	}
}
