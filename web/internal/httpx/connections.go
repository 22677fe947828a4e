package httpx

import (
	"net/http"
	"slices"
	"sync"
	"time"
)

// connectionsHeld is how many of a browser's connections its streams may keep. Over HTTP/1
// a browser has six to a host, across all its tabs, and its other requests need some.
const connectionsHeld = 4

// A Brief is how a stream is served to a browser that has no connection to spare: it
// lasts a moment, and ends with a "pause" event that says when to ask again.
type Brief struct{ Lasts, Pause time.Duration }

// waitsItsTurn is for work, which cannot be done in pieces.
var waitsItsTurn = Brief{Pause: time.Second}

// connections are those that streams keep, by browser.
type connections struct {
	mu   sync.Mutex
	held map[string][]*holder
}

type holder struct {
	// yield ends a stream that can go on briefly. It is nil for work.
	yield func()
}

// fromPage reports whether a stream is one of static/js/document/events.js, which understands a pause.
func fromPage(r *http.Request) bool { return r.URL.Query().Has("page") }

// take reports whether a stream may keep its connection. Work takes that of the latest stream which can yield.
func (c *connections) take(r *http.Request, yield func()) (release func(), ok bool) {
	browser, own := BrowserOf(r), &holder{yield}
	if browser == "" || !fromPage(r) || r.URL.Query().Get("page") == "multiplexed" {
		return func() {}, true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if held := c.held[browser]; len(held) == connectionsHeld {
		last := len(held) - 1
		for last >= 0 && held[last].yield == nil {
			last--
		}
		if yield != nil || last < 0 {
			return func() {}, false
		}
		held[last].yield()
		c.held[browser] = slices.Delete(held, last, last+1)
	}
	c.held[browser] = append(c.held[browser], own)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.held[browser] = slices.DeleteFunc(c.held[browser], func(h *holder) bool { return h == own }); len(c.held[browser]) == 0 {
			delete(c.held, browser)
		}
	}, true
}
