package web

import (
	"context"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
)

// A role is how much someone may do with a project. Each includes those below it.
type role int

const (
	// roleView may open, watch, export, run a copy and fork.
	roleView role = iota + 1
	// rolePlay may also take a seat in a room, and send that seat's commands.
	rolePlay
	roleOwner
)

// roleNames are how links store roles, and how the page is told its own.
var roleNames = map[role]string{roleView: "view", rolePlay: "play", roleOwner: "owner"}

// A grant is a request's role in a project.
type grant struct {
	role role
	// link is the id of the share link that gave the role, if one did.
	link string
}

const (
	// A browser that has followed a link holds its token in a cookie named for the project.
	linkCookiePrefix = "link_"
	// sharer stands in that cookie in the browser that made a link, so that trying the link does not demote it.
	sharer = "owner"
)

// authorize is the one place that decides who may do what with a project. In
// personal mode everyone who reaches the server is the owner, unless they came by a link.
func (s *server) authorize(r *http.Request, project string, needed role) (grant, error) {
	if _, err := s.store.Summary(r.Context(), project); err != nil {
		return grant{}, err
	}
	granted := grant{role: roleOwner}
	if token := linkCookie(r, project); token != "" && token != sharer {
		link, err := s.store.Link(r.Context(), token)
		if err != nil {
			return grant{}, err
		}
		granted = grant{link: link.ID}
		for role, name := range roleNames {
			if name == link.Role && link.Project == project {
				granted.role = role
			}
		}
	}
	if granted.role < needed && needed == rolePlay {
		return grant{}, failure.New(failure.Forbidden, "your link lets you watch but not play; ask the room's host for an invitation")
	}
	if granted.role < needed {
		return grant{}, failure.New(failure.Forbidden, "your link lets you view this project but not change it; fork it to get your own copy")
	}
	return granted, nil
}

type grantKey struct{}

// require guards the routes of the project in the URL.
func (s *server) require(needed role) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return handle(func(w http.ResponseWriter, r *http.Request) error {
			granted, err := s.authorize(r, projectID(r), needed)
			if err == nil {
				next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), grantKey{}, granted)))
			}
			return err
		})
	}
}

// grantOf gives the grant that [server.require] found.
func grantOf(r *http.Request) grant {
	granted, _ := r.Context().Value(grantKey{}).(grant)
	return granted
}

func projectID(r *http.Request) string { return chi.URLParam(r, "project") }

func linkCookie(r *http.Request, project string) string {
	if cookie, err := r.Cookie(linkCookiePrefix + project); err == nil {
		return cookie.Value
	}
	return ""
}

// setLinkCookie stores a token for 30 days. An empty one removes the cookie.
func setLinkCookie(w http.ResponseWriter, project, token string) {
	age := 30 * 24 * 60 * 60
	if token == "" {
		age = -1
	}
	http.SetCookie(w, &http.Cookie{
		Name: linkCookiePrefix + project, Value: token, Path: "/", MaxAge: age, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

// forgetLinks makes a browser the owner again of the projects that it has visited by link.
func forgetLinks(w http.ResponseWriter, r *http.Request) {
	for _, cookie := range r.Cookies() {
		if project, ok := strings.CutPrefix(cookie.Name, linkCookiePrefix); ok && cookie.Value != sharer {
			setLinkCookie(w, project, "")
		}
	}
}
