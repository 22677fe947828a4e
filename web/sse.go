package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"tickloom/internal/failure"
)

const (
	heartbeatInterval = 15 * time.Second
	// writeDeadline is how long a client may leave one event unread before it is dropped.
	writeDeadline = 30 * time.Second
	// streamBuffer bounds what the system holds for a slow client. Left alone it grows to
	// megabytes, and the client would read minutes of old states before the latest.
	streamBuffer = 64 << 10
)

type connectionKey struct{}

func withConnection(ctx context.Context, connection net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, connection)
}

// A sendFunc writes one event, whose data is one line. It blocks while the client is slow.
type sendFunc func(event string, data []byte) error

// A source feeds a stream until the request's context ends. It starts by sending its current state.
type source func(r *http.Request, project string, send sendFunc) error

func sendJSON(send sendFunc, event string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return send(event, data)
}

var errStreamWrite = errors.New("the stream's client has gone")

// serveStream answers with server-sent events from the sources, each on its own
// goroutine. The stream ends as soon as one of them returns, the server stops,
// or the visitor loses access to the project.
func (s *server) serveStream(w http.ResponseWriter, r *http.Request, project string, sources ...source) error {
	release, err := s.streamSlots.Take(personOf(r))
	if err != nil {
		return err
	}
	defer release()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.lifetime, cancel)()
	r = r.WithContext(ctx)
	s.streams.Add(1)
	defer s.streams.Add(-1)

	if connection, ok := ctx.Value(connectionKey{}).(*net.TCPConn); ok {
		_ = connection.SetWriteBuffer(streamBuffer) // This fails only once the client has gone.
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	control := http.NewResponseController(w)
	var mu sync.Mutex
	write := func(format string, args ...any) error {
		mu.Lock()
		defer mu.Unlock()
		_ = control.SetWriteDeadline(time.Now().Add(writeDeadline)) // A connection that takes none also takes no write.
		if _, err := fmt.Fprintf(w, format, args...); err != nil || control.Flush() != nil {
			return errStreamWrite
		}
		return nil
	}
	send := func(event string, data []byte) error { return write("event: %s\ndata: %s\n\n", event, data) }
	heartbeat := func(*http.Request, string, sendFunc) error {
		for {
			if err := write(":\n\n"); err != nil || !sleep(ctx, heartbeatInterval) {
				return err
			}
		}
	}

	var running sync.WaitGroup
	for _, feed := range append([]source{heartbeat, s.watchAccess}, sources...) {
		running.Go(func() {
			defer cancel()
			err := func() (err error) {
				defer catchPanic(&err)
				return feed(r, project, send)
			}()
			if _, known := failure.As(err); err != nil && ctx.Err() == nil && !errors.Is(err, errStreamWrite) && !known {
				slog.Error("stream failed", "project", project, "error", err)
			}
		})
	}
	running.Wait()
	_ = control.SetWriteDeadline(time.Now().Add(writeDeadline)) // The last deadline may be too near for the response's end.
	return nil
}

// toPage gives a stream's refusal as its one event, since a page's EventSource can read no error.
func toPage(w http.ResponseWriter, err error) error {
	if !failure.Is(err, failure.OverLimit) {
		return err
	}
	return sendJSON(func(event string, data []byte) error {
		writeBody(w, http.StatusOK, "text/event-stream", fmt.Appendf(nil, "event: %s\ndata: %s\n\n", event, data))
		return nil
	}, "closed", err.Error())
}

// watchAccess says why, and returns, once the project is deleted or the visitor's link or pass is revoked.
func (s *server) watchAccess(r *http.Request, project string, send sendFunc) error {
	a := s.audiences.join(project)
	defer s.audiences.leave(project)
	return a.access.each(r.Context(), func() error {
		_, err := s.authorize(r, project, roleView)
		if refusal, ok := failure.As(err); ok {
			return errors.Join(err, sendJSON(send, "closed", refusal.Message))
		}
		return err
	})
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
