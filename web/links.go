package web

import (
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"
)

func (s *server) showLinks(w http.ResponseWriter, r *http.Request) error {
	return s.renderLinks(w, r, "")
}

func (s *server) createLink(w http.ResponseWriter, r *http.Request) error {
	token, err := s.store.CreateLink(r.Context(), projectID(r), roleNames[roleView])
	if err != nil {
		return err
	}
	setLinkCookie(w, projectID(r), sharer)
	return s.renderLinks(w, r, "http://"+r.Host+"/s/"+token)
}

func (s *server) revokeLink(w http.ResponseWriter, r *http.Request) error {
	if err := s.store.RevokeLink(r.Context(), projectID(r), chi.URLParam(r, "link")); err != nil {
		return err
	}
	s.audiences.accessChanged(projectID(r))
	return s.renderLinks(w, r, "")
}

// renderLinks shows the project's links, and the address of one that has just been made.
func (s *server) renderLinks(w http.ResponseWriter, r *http.Request, fresh string) error {
	links, err := s.store.Links(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	return render(w, r, linkList(projectID(r), links, fresh))
}

// followLink exchanges a link's token for a cookie, which keeps the token out of the address bar.
func (s *server) followLink(w http.ResponseWriter, r *http.Request) error {
	token := chi.URLParam(r, "token")
	link, err := s.store.Link(r.Context(), token)
	if err == nil && linkCookie(r, link.Project) != sharer {
		setLinkCookie(w, link.Project, token)
	}
	if room := r.URL.Query().Get("room"); room != "" {
		return redirect(w, r, "/rooms/"+url.PathEscape(room), err)
	}
	if run := r.URL.Query().Get("run"); run != "" {
		return redirect(w, r, "/runs/"+url.PathEscape(run)+"?"+url.Values{"tick": r.URL.Query()["tick"]}.Encode(), err)
	}
	return redirect(w, r, "/p/"+link.Project, err)
}
