package httpx

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"strings"
	"time"

	"tickloom/store"
)

const (
	signInCookie = "tickloom_sign_in"
	// A browser that has followed a link holds its token in a cookie named for the project.
	linkCookiePrefix = "link_"
	// sharer stands in that cookie in the browser that made a link in personal mode, so that trying the link does not demote it.
	sharer = "owner"
	// visitorCookie tells apart the browsers that have followed one link.
	visitorCookie = "tickloom_visitor"
	linkKept      = 30 * 24 * time.Hour
)

func cookie(r *http.Request, name string) string {
	if found, err := r.Cookie(name); err == nil {
		return found.Value
	}
	return ""
}

func linkCookie(r *http.Request, project string) string { return cookie(r, linkCookiePrefix+project) }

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

// ForgetLinks drops the links that a browser has followed.
func (g *Gate) ForgetLinks(w http.ResponseWriter, r *http.Request) {
	for _, held := range r.Cookies() {
		if strings.HasPrefix(held.Name, linkCookiePrefix) && held.Value != sharer {
			g.setCookie(w, held.Name, "", 0)
		}
	}
}

// SignInToken is the token of the browser's sign-in, or "".
func SignInToken(r *http.Request) string { return cookie(r, signInCookie) }

// KeepSignIn has the browser keep a sign-in's token. An empty one signs it out.
func (g *Gate) KeepSignIn(w http.ResponseWriter, token string) {
	g.setCookie(w, signInCookie, token, store.SignIn.Lifetime())
}

// MakeLink makes a share link, and gives its token.
func (g *Gate) MakeLink(w http.ResponseWriter, r *http.Request, project string, granted Role, label string) (token string, err error) {
	if !g.Team() {
		g.setCookie(w, linkCookiePrefix+project, sharer, linkKept)
	}
	if token, err = g.store.Links.Create(r.Context(), project, granted.String(), label); err == nil {
		Audit(r, "link made", "project", project, "role", granted.String(), "label", label)
	}
	return token, err
}

// FollowLink exchanges a link's token for a cookie, and gives the link's project.
func (g *Gate) FollowLink(w http.ResponseWriter, r *http.Request, token string) (project string, err error) {
	link, err := g.store.Links.ByToken(r.Context(), token)
	if err == nil && !g.holdsMore(r, link) {
		g.setCookie(w, linkCookiePrefix+link.Project, token, linkKept)
		g.setCookie(w, visitorCookie, cmp.Or(cookie(r, visitorCookie), rand.Text()), linkKept)
	}
	return link.Project, err
}

// holdsMore reports whether following a link would cost the browser a better grant, as an invitation to a room would an editor.
func (g *Gate) holdsMore(r *http.Request, than store.Link) bool {
	token := linkCookie(r, than.Project)
	if token == sharer {
		return !g.Team()
	}
	held, err := g.store.Links.ByToken(r.Context(), token)
	return err == nil && linkRoles[held.Role] > linkRoles[than.Role]
}
