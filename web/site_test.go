package web

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"tickloom/store"
)

// Browsers keep these cookies from one release to the next, so the tests spell them out.
const (
	signInCookie     = "tickloom_sign_in_80"
	linkCookiePrefix = "link_"
	sharer           = "owner"
)

// personal is the mode with no team.
var personal team

const mine = `{"format": 1, "name": "Mine", "graphs": [
	{"id": "main", "profile": "idle", "nodes": [{"id": "start", "type": "gameplay.start"}, {"id": "sum", "type": "data.add"}]}]}`

// A browser is one person's view of a real server, with cookies of its own.
type browser struct {
	t      *testing.T
	url    string
	client *http.Client
}

// openSite starts a server in personal mode.
func openSite(t *testing.T) *browser {
	_, b := startServer(t, personal)
	return b
}

// startServer starts a server on a fresh database.
func startServer(t *testing.T, mode team) (*server, *browser) {
	return startLimited(t, mode, Limits{})
}

func startLimited(t *testing.T, mode team, limits Limits) (*server, *browser) {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "tickloom.db"))
	if err != nil {
		t.Fatal(err)
	}
	s := newServer(t.Context(), db, mode, limits)
	// No Go test runs the wasm engine, so the tests pass with or without it.
	s.engine, s.gameEngine.Wasm = "1-test", []byte("test")
	t.Cleanup(func() {
		s.runs.Close()
		s.sweeps.Close()
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return s, browse(t, s)
}

// browse serves a server as it is set at this moment.
func browse(t *testing.T, s *server) *browser {
	site := httptest.NewServer(s.routes())
	t.Cleanup(site.Close)
	return (&browser{t: t, url: site.URL}).another()
}

func (b *browser) another() *browser {
	jar, _ := cookiejar.New(nil)
	return &browser{b.t, b.url, &http.Client{Jar: jar}}
}

// open sends a request such as "GET /healthz". Headers come as names and values in turn.
func (b *browser) open(route, body string, headers ...string) *http.Response {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), 20*time.Second)
	b.t.Cleanup(cancel)
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, b.url+path, strings.NewReader(body))
	if err != nil {
		b.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl sends JSON too
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := b.client.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	return response
}

// want sends a request, checks the answer's status and that it holds a text, and gives its body.
func (b *browser) want(status int, text, route, body string, headers ...string) string {
	b.t.Helper()
	response := b.open(route, body, headers...)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status || !strings.Contains(string(answer), text) {
		b.t.Fatalf("%s: got %d %.600s (%v), want %d with %q", route, response.StatusCode, answer, err, status, text)
	}
	return string(answer)
}

// create posts to a route that answers 201 with an id.
func (b *browser) create(route, body string) string {
	b.t.Helper()
	var made struct{ ID string }
	if err := json.Unmarshal([]byte(b.want(http.StatusCreated, `"id"`, route, body)), &made); err != nil {
		b.t.Fatal(err)
	}
	return made.ID
}

// share makes a view link, and gives its path and its id.
func (b *browser) share(project string) (path, id string) {
	b.t.Helper()
	found := regexp.MustCompile(`(/s/\w+).*?/links/(\w+)`).FindStringSubmatch(b.want(200, "/s/", "POST /p/"+project+"/links", ""))
	return found[1], found[2]
}

// listen opens a stream. The function that it gives reads on until an event
// holds the text and gives that event's data, or gives "" at the stream's end.
func (b *browser) listen(path string, headers ...string) func(event, text string) string {
	b.t.Helper()
	response := b.open("GET "+path, "", headers...)
	b.t.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<24)
	return func(event, text string) string {
		b.t.Helper()
		for name := ""; lines.Scan(); {
			if found, ok := strings.CutPrefix(lines.Text(), "event: "); ok {
				name = found
			}
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok && name == event && strings.Contains(data, text) {
				return data
			}
		}
		if event != "" || lines.Err() != nil {
			b.t.Fatalf("the stream ended (%v) with no %s event holding %q", lines.Err(), event, text)
		}
		return ""
	}
}
