package httpx

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/limit/quota"
	"tickloom/internal/project"
)

const (
	heartbeatInterval = 15 * time.Second
	// recheckPeriod bounds how long a stream outlives a pass that has expired, or that the operator's reset has ended.
	recheckPeriod = 15 * time.Second
	// writeDeadline is how long a client may leave one event unread before it is dropped.
	writeDeadline = 30 * time.Second
	// streamBuffer bounds what the system holds for a slow client. Left alone it grows to
	// megabytes, and the client would read minutes of old states before the latest.
	streamBuffer = 64 << 10
)

// Streams are a server's event streams.
type Streams struct {
	// lifetime ends when the server is told to stop, and with it every stream.
	lifetime context.Context
	gate     *Gate
	open     *project.Open
	slots    *quota.Counter
	count    atomic.Int64
}

// NewStreams lets each person have so many streams open, for as long as the gate admits them.
func NewStreams(lifetime context.Context, gate *Gate, open *project.Open, most int) *Streams {
	refusal := failure.New(failure.OverLimit,
		"this server's limit on the streams that one person or link has open is %d (--max-streams); close a tab or a watcher", most)
	return &Streams{lifetime: lifetime, gate: gate, open: open, slots: quota.New(most, refusal)}
}

// Count is how many are open.
func (s *Streams) Count() int64 { return s.count.Load() }

// Recheck has every stream check its access now and then, until the server stops.
func (s *Streams) Recheck() {
	for Sleep(s.lifetime, recheckPeriod) {
		s.open.AnyAccessChanged()
	}
}

type connectionKey struct{}

// WithConnection is a server's ConnContext, by which a stream finds its connection.
func WithConnection(ctx context.Context, connection net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, connection)
}

// A SendFunc writes one event, whose data is one line. It blocks while the client is slow.
type SendFunc func(event string, data []byte) error

// A Source feeds a stream until the request's context ends. It starts by sending its current state.
type Source func(r *http.Request, project string, send SendFunc) error

// SendJSON sends a value as one event.
func SendJSON(send SendFunc, event string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return send(event, data)
}

// Sending gives a function that sends values as events of one name.
func Sending[T any](send SendFunc, event string) func(T) error {
	return func(value T) error { return SendJSON(send, event, value) }
}

var errStreamWrite = errors.New("the stream's client has gone")

// Serve answers with server-sent events from the sources, each on its own
// goroutine. The stream ends as soon as one of them returns, the server stops,
// or the visitor loses access to the project.
func (s *Streams) Serve(w http.ResponseWriter, r *http.Request, project string, sources ...Source) error {
	release, err := s.slots.Take(PersonOf(r))
	if err != nil {
		return err
	}
	defer release()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.lifetime, cancel)()
	r = r.WithContext(ctx)
	s.count.Add(1)
	defer s.count.Add(-1)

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
	heartbeat := func(*http.Request, string, SendFunc) error {
		for {
			if err := write(":\n\n"); err != nil || !Sleep(ctx, heartbeatInterval) {
				return err
			}
		}
	}

	var running sync.WaitGroup
	for _, feed := range append([]Source{heartbeat, s.watchAccess}, sources...) {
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

// ToPage gives a stream's refusal as its one event, since a page's EventSource can read no error.
func ToPage(w http.ResponseWriter, err error) error {
	if !failure.Is(err, failure.OverLimit) {
		return err
	}
	return SendJSON(func(event string, data []byte) error {
		WriteBody(w, http.StatusOK, "text/event-stream", fmt.Appendf(nil, "event: %s\ndata: %s\n\n", event, data))
		return nil
	}, "closed", err.Error())
}

// watchAccess says why, and returns, once the project is deleted or the visitor's link or pass is revoked.
func (s *Streams) watchAccess(r *http.Request, project string, send SendFunc) error {
	return s.open.WatchAccess(r.Context(), project, func() error {
		_, err := s.gate.Authorize(r, project, RoleView)
		if refusal, ok := failure.As(err); ok {
			return errors.Join(err, SendJSON(send, "closed", refusal.Message))
		}
		return err
	})
}

// Sleep reports whether the time passed before ctx ended.
func Sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
