package httpx

import (
	"fmt"
	"net/http"
	"net/url"
	"runtime/debug"

	"tickloom/internal/failure"
	"tickloom/web/internal/assets"
)

// KeepsCookies refuses a form from a page on plain HTTP when cookies are for HTTPS alone, since the browser would drop its sign-in.
func (g *Gate) KeepsCookies(next http.Handler) http.Handler {
	return Handle(func(w http.ResponseWriter, r *http.Request) error {
		if page, err := url.Parse(r.Header.Get("Origin")); err == nil && page.Scheme == "http" && g.secure() && !isLocal(page.Hostname()) {
			return failure.New(failure.Forbidden, "this page came over plain HTTP, where a sign-in cannot be kept; open it at %s", g.origin)
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// SameOriginWrites makes middleware that refuses a change asked for by a page of another site.
func (g *Gate) SameOriginWrites() func(http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	if g.Team() {
		// On plain HTTP a browser tells only its Origin, and a proxy may have changed the Host that it is compared with.
		_ = protection.AddTrustedOrigin(g.origin) // A PublicURL is always a well-formed origin.
	}
	protection.SetDenyHandler(Handle(func(http.ResponseWriter, *http.Request) error {
		return failure.New(failure.Forbidden, "a page on another site may not change anything here")
	}))
	return protection.Handler
}

// contentPolicy lets a page load only this server's files, with no inline script or style and no eval.
// A room's worker compiles the wasm engine, and the editor's import map can only be inline.
var contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' " + assets.ImportMapSource() + "; object-src 'none'; frame-src 'none'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// SetSafetyHeaders keeps an answer out of caches, and holds its page to the content policy.
func SetSafetyHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Cache-Control", "no-store")
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

// RecoverPanics answers a panic as any other fault.
func RecoverPanics(next http.Handler) http.Handler {
	return Handle(func(w http.ResponseWriter, r *http.Request) (err error) {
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
