package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"strings"

	"tickloom/internal/failure"
)

// localHostOnly keeps out a page that has pointed its own host name at this machine.
func localHostOnly(next http.Handler) http.Handler {
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		host := (&url.URL{Host: r.Host}).Hostname()
		if address, _ := netip.ParseAddr(host); !address.IsLoopback() && !strings.EqualFold(host, "localhost") {
			return failure.New(failure.Forbidden, "this server is in personal mode, and answers only as localhost")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func (s *server) sameOriginWrites() func(http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	if s.team != nil {
		// On plain HTTP a browser tells only its Origin, and a proxy may have changed the Host that it is compared with.
		_ = protection.AddTrustedOrigin(s.team.origin) // A PublicURL is always a well-formed origin.
	}
	protection.SetDenyHandler(handle(func(http.ResponseWriter, *http.Request) error {
		return failure.New(failure.Forbidden, "a page on another site may not change anything here")
	}))
	return protection.Handler
}

// contentPolicy lets a page load only this server's files, with no inline script or style and no eval.
// A room's worker compiles the wasm engine.
const contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; frame-src 'none'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func setSafetyHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Cache-Control", "no-store")
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

func recoverPanics(next http.Handler) http.Handler {
	return handle(func(w http.ResponseWriter, r *http.Request) (err error) {
		defer catchPanic(&err)
		next.ServeHTTP(w, r)
		return nil
	})
}

// catchPanic, when deferred, turns a panic into an error.
func catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
