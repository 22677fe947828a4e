package httpx

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"time"

	"tickloom/store"
)

func cookie(r *http.Request, name string) string {
	if found, err := r.Cookie(name); err == nil {
		return found.Value
	}
	return ""
}

func (g *Gate) secure() bool { return strings.HasPrefix(g.origin, "https:") }

// setCookie stores a token. An empty one removes the cookie.
func (g *Gate) setCookie(w http.ResponseWriter, name, token string, kept time.Duration) {
	age := int(kept.Seconds())
	if token == "" {
		age = -1
	}
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: token, Path: "/", MaxAge: age, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: g.secure(),
	})
}

// signInCookie names the cookie of a sign-in. A browser shares cookies among all of a host's ports, so any but 443 is in the name.
func signInCookie(origin string) string {
	address, _ := url.Parse(origin) // A PublicURL is always a well-formed origin.
	if address.Scheme == "https" && address.Port() == "" {
		return "tickloom_sign_in"
	}
	return "tickloom_sign_in_" + cmp.Or(address.Port(), "80")
}

// SignInToken is the token of the browser's sign-in, or "".
func (g *Gate) SignInToken(r *http.Request) string { return cookie(r, g.signInCookie) }

// KeepSignIn has the browser keep a sign-in's token. An empty one signs it out.
func (g *Gate) KeepSignIn(w http.ResponseWriter, token string) {
	g.setCookie(w, g.signInCookie, token, store.SignIn.Lifetime())
}

// BrowserOf gives the name that a browser's pages have made up for it, and "" for a script. It grants nothing.
func BrowserOf(r *http.Request) string {
	name := cookie(r, "tickloom_browser")
	return name[:min(len(name), 64)]
}
