package web

import (
	"net/http"
	"strings"
	"time"
)

const (
	signInCookie = "tickloom_sign_in"
	// A browser that has followed a link holds its token in a cookie named for the project.
	linkCookiePrefix = "link_"
	// sharer stands in that cookie in the browser that made a link in personal mode, so that trying the link does not demote it.
	sharer   = "owner"
	linkKept = 30 * 24 * time.Hour
)

func cookie(r *http.Request, name string) string {
	if found, err := r.Cookie(name); err == nil {
		return found.Value
	}
	return ""
}

func linkCookie(r *http.Request, project string) string { return cookie(r, linkCookiePrefix+project) }

func (s *server) secure() bool { return s.team != nil && strings.HasPrefix(s.team.origin, "https:") }

// setCookie stores a token. An empty one removes the cookie.
func (s *server) setCookie(w http.ResponseWriter, name, token string, kept time.Duration) {
	age := int(kept.Seconds())
	if token == "" {
		age = -1
	}
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: token, Path: "/", MaxAge: age, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: s.secure(),
	})
}

// forgetLinks drops the links that a browser has followed.
func (s *server) forgetLinks(w http.ResponseWriter, r *http.Request) {
	for _, held := range r.Cookies() {
		if strings.HasPrefix(held.Name, linkCookiePrefix) && held.Value != sharer {
			s.setCookie(w, held.Name, "", 0)
		}
	}
}
