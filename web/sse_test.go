package web

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

func TestLittleIsHeldForAClientThatDoesNotRead(t *testing.T) {
	s, b := startServer(t, nil)
	project := b.create("POST /api/projects", mine)
	var sent atomic.Int64
	site := httptest.NewUnstartedServer(handle(func(w http.ResponseWriter, r *http.Request) error {
		return s.serveStream(w, r, project, func(_ *http.Request, _ string, send sendFunc) (err error) {
			for state := bytes.Repeat([]byte("x"), 2000); err == nil; sent.Add(int64(len(state))) {
				err = send("state", state)
			}
			return err
		})
	}))
	site.Config.ConnContext = withConnection
	site.Start()
	defer site.Close()
	b.url = site.URL
	defer b.open("GET /", "").Body.Close()

	for before := int64(0); before == 0 || before != sent.Load(); time.Sleep(200 * time.Millisecond) {
		before = sent.Load()
	}
	if held := sent.Load(); held > 8*streamBuffer {
		t.Errorf("%d bytes wait for the client", held)
	}
}
