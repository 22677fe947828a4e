package web

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/store"
)

// A freshLink is one that has just been made, whose address is shown once.
type freshLink struct{ role, address string }

func (s *server) showLinks(w http.ResponseWriter, r *http.Request) error {
	return s.renderLinks(w, r, freshLink{})
}

func (s *server) createLink(w http.ResponseWriter, r *http.Request) error {
	name := cmp.Or(r.FormValue("role"), roleNames[roleView])
	granted, ok := linkRoles[name]
	if !ok {
		return failure.New(failure.Invalid, "a link's role is view, play or edit, not %.40q", name)
	}
	label := tidy(r.FormValue("label"))
	if err := checkLabel(label); err != nil && label != "" {
		return err
	}
	token, err := s.makeLink(w, r, projectID(r), granted, label)
	if err != nil {
		return err
	}
	return s.renderLinks(w, r, freshLink{name, s.origin(r) + "/s/" + token})
}

func (s *server) makeLink(w http.ResponseWriter, r *http.Request, project string, granted role, label string) (token string, err error) {
	if s.team == nil {
		s.setCookie(w, linkCookiePrefix+project, sharer, linkKept)
	}
	if token, err = s.store.Links.Create(r.Context(), project, roleNames[granted], label); err == nil {
		audit(r, "link made", "project", project, "role", roleNames[granted], "label", label)
	}
	return token, err
}

func (s *server) revokeLink(w http.ResponseWriter, r *http.Request) error {
	if err := s.store.Links.Revoke(r.Context(), projectID(r), chi.URLParam(r, "link")); err != nil {
		return err
	}
	audit(r, "link revoked", "project", projectID(r))
	s.audiences.accessChanged(projectID(r))
	if err := s.runs.DropDeleted(r.Context(), projectID(r)); err != nil {
		return err
	}
	return s.renderLinks(w, r, freshLink{})
}

// renderLinks shows the project's links, and the address of one that has just been made.
func (s *server) renderLinks(w http.ResponseWriter, r *http.Request, fresh freshLink) error {
	links, err := s.store.Links.List(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	return render(w, r, linkList(projectID(r), links, fresh))
}

// followLink exchanges a link's token for a cookie, which keeps the token out of the address bar.
func (s *server) followLink(w http.ResponseWriter, r *http.Request) error {
	token := chi.URLParam(r, "token")
	link, err := s.store.Links.ByToken(r.Context(), token)
	if err == nil && !s.holdsMore(r, link) {
		s.setCookie(w, linkCookiePrefix+link.Project, token, linkKept)
		s.markVisitor(w, r)
	}
	if room := r.URL.Query().Get("room"); room != "" {
		return redirect(w, r, "/rooms/"+url.PathEscape(room), err)
	}
	if run := r.URL.Query().Get("run"); run != "" {
		return redirect(w, r, "/runs/"+url.PathEscape(run)+"?"+url.Values{"tick": r.URL.Query()["tick"]}.Encode(), err)
	}
	return redirect(w, r, "/p/"+link.Project, err)
}

// holdsMore reports whether following a link would cost the browser a better grant, as an invitation to a room would an editor.
func (s *server) holdsMore(r *http.Request, than store.Link) bool {
	token := linkCookie(r, than.Project)
	if token == sharer {
		return s.team == nil
	}
	held, err := s.store.Links.ByToken(r.Context(), token)
	return err == nil && linkRoles[held.Role] > linkRoles[than.Role]
}
