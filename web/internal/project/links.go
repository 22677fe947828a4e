package project

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/web/internal/httpx"
)

// A freshLink is one that has just been made, whose address is shown once.
type freshLink struct{ role, address string }

func (h *Handlers) showLinks(w http.ResponseWriter, r *http.Request) error {
	return h.renderLinks(w, r, freshLink{})
}

func (h *Handlers) createLink(w http.ResponseWriter, r *http.Request) error {
	name := cmp.Or(r.FormValue("role"), httpx.RoleView.String())
	granted, ok := httpx.LinkRole(name)
	if !ok {
		return failure.New(failure.Invalid, "a link's role is view, play, edit or test, not %.40q", name)
	}
	label, err := httpx.LinkLabel(r.FormValue("label"))
	if err == nil && granted == httpx.RoleTest {
		_, err = h.CheckPlayable(r)
	}
	if err != nil {
		return err
	}
	token, err := h.Gate.MakeLink(w, r, httpx.ProjectID(r), granted, label)
	if err != nil {
		return err
	}
	return h.renderLinks(w, r, freshLink{name, h.Gate.LinkAddress(r, granted, token)})
}

func (h *Handlers) revokeLink(w http.ResponseWriter, r *http.Request) error {
	if err := h.Links.Revoke(r.Context(), httpx.ProjectID(r), chi.URLParam(r, "link")); err != nil {
		return err
	}
	httpx.Audit(r, "link revoked", "project", httpx.ProjectID(r))
	h.Open.AccessChanged(httpx.ProjectID(r))
	if err := h.Runs.DropDeleted(r.Context(), httpx.ProjectID(r)); err != nil {
		return err
	}
	return h.renderLinks(w, r, freshLink{})
}

// renderLinks shows the project's links, and the address of one that has just been made.
func (h *Handlers) renderLinks(w http.ResponseWriter, r *http.Request, fresh freshLink) error {
	links, err := h.Links.List(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	return httpx.Render(w, r, linkList(httpx.ProjectID(r), links, fresh))
}

// followLink leads on from a link, which keeps its token out of the address bar.
func (h *Handlers) followLink(w http.ResponseWriter, r *http.Request) error {
	id, err := h.Gate.FollowLink(w, r, chi.URLParam(r, "token"))
	if room := r.URL.Query().Get("room"); room != "" {
		return httpx.Redirect(w, r, "/rooms/"+url.PathEscape(room), err)
	}
	if run := r.URL.Query().Get("run"); run != "" {
		return httpx.Redirect(w, r, "/runs/"+url.PathEscape(run)+"?"+url.Values{"tick": r.URL.Query()["tick"]}.Encode(), err)
	}
	return httpx.Redirect(w, r, "/p/"+id, err)
}
