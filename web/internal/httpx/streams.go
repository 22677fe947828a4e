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
	lifetime    context.Context
	gate        *Gate
	open        *project.Open
	slots       *quota.Counter
	count       atomic.Int64
	connections connections
}

// NewStreams lets each person have so many streams open, for as long as the gate admits them.
func NewStreams(lifetime context.Context, gate *Gate, open *project.Open, most int) *Streams {
	refusal := failure.New(failure.OverLimit,
		"this server's limit on the streams that one person or link has open is %d (--max-streams); close a tab or a watcher", most)
	return &Streams{lifetime: lifetime, gate: gate, open: open, slots: quota.New(most, refusal), connections: connections{held: map[string][]*holder{}}}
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

func clientHasGone(err error) bool { return errors.Is(err, errStreamWrite) }

// A pause ends a page's stream, which the page opens again after that long.
type pause time.Duration

func (pause) Error() string { return "the stream is paused" }

// Serve answers with server-sent events from the sources, each on its own
// goroutine. The stream ends as soon as one of them returns, the server stops,
// or the visitor's role in the project changes.
func (s *Streams) Serve(w http.ResponseWriter, r *http.Request, project string, sources ...Source) error {
	return s.serve(w, r, project, Brief{}, sources...)
}

// Follow is [Streams.Serve] for a stream that a tab keeps for as long as it is open, and so must be able to take in
// brief pieces. Any other client is told of a limit in a "closed" event, since an EventSource can read no error.
func (s *Streams) Follow(w http.ResponseWriter, r *http.Request, project string, brief Brief, sources ...Source) error {
	err := s.serve(w, r, project, brief, sources...)
	if fromPage(r) || !failure.Is(err, failure.OverLimit) {
		return err
	}
	return SendJSON(alone(w), "closed", err.Error())
}

// alone sends an event that is the whole of its stream.
func alone(w http.ResponseWriter) SendFunc {
	return func(event string, data []byte) error {
		WriteBody(w, http.StatusOK, "text/event-stream", fmt.Appendf(nil, "event: %s\ndata: %s\n\n", event, data))
		return nil
	}
}

func (s *Streams) serve(w http.ResponseWriter, r *http.Request, project string, brief Brief, sources ...Source) error {
	release, err := s.slots.Take(PersonOf(r))
	if err != nil {
		return err
	}
	defer release()
	ctx, end := context.WithCancelCause(r.Context())
	defer end(nil)
	defer context.AfterFunc(s.lifetime, func() { end(nil) })()
	var yield func()
	if brief.Lasts > 0 {
		yield = func() { end(pause(brief.Pause)) }
	}
	letGo, held := s.connections.take(r, yield)
	defer letGo()
	if !held && yield == nil {
		return SendJSON(alone(w), "pause", brief.Pause.Milliseconds())
	}
	if !held {
		defer time.AfterFunc(brief.Lasts, yield).Stop()
	}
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

	if sources = append([]Source{heartbeat}, sources...); project != "" {
		sources = append(sources, s.watchAccess)
	}
	if fromPage(r) {
		_ = SendJSON(send, "role", GrantOf(r).Role.String()) // The heartbeat meets the same error.
	}

	var running sync.WaitGroup
	for _, feed := range sources {
		running.Go(func() {
			err := func() (err error) {
				defer catchPanic(&err)
				return feed(r, project, send)
			}()
			_, known := failure.As(err)
			if err != nil && ctx.Err() == nil && !clientHasGone(err) && !known && !errors.As(err, new(pause)) {
				slog.Error("stream failed", "project", project, "error", err)
			}
			end(err)
		})
	}
	running.Wait()
	if wait, paused := errors.AsType[pause](context.Cause(ctx)); paused && fromPage(r) {
		_ = SendJSON(send, "pause", time.Duration(wait).Milliseconds())
	}
	_ = control.SetWriteDeadline(time.Now().Add(writeDeadline)) // The last deadline may be too near for the response's end.
	return nil
}

// watchAccess returns once the visitor's role is another. If there is none left it says why, except
// to a page, which asks again at once with the links that its browser holds by now.
func (s *Streams) watchAccess(r *http.Request, project string, send SendFunc) error {
	return s.open.WatchAccess(r.Context(), project, func() error {
		granted, err := s.gate.Authorize(r, project, RoleView)
		refusal, refused := failure.As(err)
		switch {
		case refused && !fromPage(r):
			return errors.Join(err, SendJSON(send, "closed", refusal.Message))
		case refused || err == nil && granted.Role != GrantOf(r).Role:
			return pause(0)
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
