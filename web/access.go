package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/store"
)

// A role is how much someone may do with a project. Each includes those below it.
type role int

const (
	// roleView may open, watch, export, fork, and run a copy.
	roleView role = iota + 1
	// rolePlay may also take a seat in a room, and send that seat's commands.
	rolePlay
	// roleEdit may also edit, open the history, and start and steer runs, rooms and sweeps.
	roleEdit
	// roleOwner may also make and revoke links, and delete the project.
	roleOwner
)

// roleNames are how links store roles, and how the page is told its own.
var roleNames = map[role]string{roleView: "view", rolePlay: "play", roleEdit: "edit", roleOwner: "owner"}

// linkRoles are those that a link can grant, by name.
var linkRoles = map[string]role{"view": roleView, "play": rolePlay, "edit": roleEdit}

// shortfalls say why a link is not enough for a role.
var shortfalls = map[role]string{
	rolePlay:  "your link lets you watch but not play; ask the room's host for an invitation",
	roleEdit:  "your link lets you view this project but not change it; fork it to get your own copy",
	roleOwner: "this is for the project's owner, and not for your link; fork it to get your own copy",
}

var errPrivate = failure.New(failure.Forbidden, "this project is private; ask its owner for a link")

// A grant is who a request is from, and its role in a project.
type grant struct {
	role role
	// link is the id of the share link that gave the role, if one did.
	link string
	// account is the zero one in personal mode, and for a visitor who is not signed in.
	account store.Account
}

// authorize is the one place that decides who may do what with a project.
func (s *server) authorize(r *http.Request, project string, needed role) (grant, error) {
	account, err := s.accountOf(r)
	if err != nil {
		return grant{}, err
	}
	token := linkCookie(r, project)
	if s.team != nil && account.ID == "" && token == "" {
		return grant{}, errSignIn
	}
	summary, err := s.store.Projects.Summary(r.Context(), project)
	if err != nil {
		return grant{}, err
	}
	// In personal mode everyone who reaches the server is the owner, unless they came by a link.
	if s.team == nil && (token == "" || token == sharer) || account.ID != "" && account.ID == summary.Owner {
		return grant{role: roleOwner, account: account}, nil
	}
	if token == "" || token == sharer {
		return grant{}, refuseStranger(account)
	}
	link, err := s.store.Links.ByToken(r.Context(), token)
	switch {
	case err != nil:
		return grant{}, err
	case link.Project != project:
		return grant{}, errPrivate
	case linkRoles[link.Role] < needed:
		return grant{}, failure.New(failure.Forbidden, "%s", shortfalls[needed])
	}
	return grant{linkRoles[link.Role], link.ID, account}, nil
}

func refuseStranger(account store.Account) error {
	if account.ID == "" {
		return errSignIn
	}
	return errPrivate
}

type grantKey struct{}

func withGrant(r *http.Request, granted grant) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), grantKey{}, granted))
}

// grantOf gives the grant that the route's guard found.
func grantOf(r *http.Request) grant {
	granted, _ := r.Context().Value(grantKey{}).(grant)
	return granted
}

// guard makes middleware that lets a request through if it is given a grant.
func (s *server) guard(decide func(*http.Request) (grant, error)) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return handle(func(w http.ResponseWriter, r *http.Request) error {
			granted, err := decide(r)
			if err != nil {
				return err
			}
			r = withGrant(r, granted)
			return s.countUpload(r, func() error {
				next.ServeHTTP(w, r)
				return nil
			})
		})
	}
}

// require guards the routes of the project in the URL.
func (s *server) require(needed role) func(http.Handler) http.Handler {
	return s.guard(func(r *http.Request) (grant, error) { return s.authorize(r, projectID(r), needed) })
}

// asMember admits whoever may have projects: anyone in personal mode, and an account in team mode.
func (s *server) asMember(r *http.Request) (grant, error) {
	account, err := s.accountOf(r)
	if s.team != nil && account.ID == "" {
		return grant{}, cmp.Or(err, errSignIn)
	}
	return grant{account: account}, nil
}

// asOwnerOfDeleted admits the owner of the project in the URL, which may be one that authorize no longer finds.
func (s *server) asOwnerOfDeleted(r *http.Request) (grant, error) {
	granted, err := s.asMember(r)
	if err != nil {
		return grant{}, err
	}
	owner, err := s.store.Projects.Owner(r.Context(), projectID(r))
	if err == nil && owner != granted.account.ID {
		err = errPrivate
	}
	return granted, err
}

// asOwner admits the owner of the project in the URL, deleted or not.
func (s *server) asOwner(r *http.Request) (grant, error) {
	granted, err := s.authorize(r, projectID(r), roleOwner)
	if failure.Is(err, failure.NotFound) {
		return s.asOwnerOfDeleted(r)
	}
	return granted, err
}

func projectID(r *http.Request) string { return chi.URLParam(r, "project") }
