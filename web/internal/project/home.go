package project

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/internal/failure"
	"tickloom/store"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/ui"
)

// homeData is what the home page is rendered from. The search has filtered its lists.
type homeData struct {
	// account is the name of who is signed in, in team mode.
	account, search   string
	projects, deleted []store.Summary
	// used is the bytes of all the projects, and most the limit on them.
	used, most int64
	// justDeleted is the project that the last request deleted, if it did.
	justDeleted *store.Summary
}

func (h *Handlers) showHome(w http.ResponseWriter, r *http.Request) error {
	page := homeData{account: httpx.GrantOf(r).Account.Name, search: strings.TrimSpace(r.URL.Query().Get("q")), most: h.DiskBytes}
	for deleted, list := range map[bool]*[]store.Summary{false: &page.projects, true: &page.deleted} {
		all, err := h.Projects.List(r.Context(), httpx.GrantOf(r).Account.ID, deleted)
		if err != nil {
			return err
		}
		for _, p := range all {
			page.used += p.Bytes
			if p.Name = cmp.Or(p.Name, ui.Untitled); strings.Contains(formula.Fold(p.Name), formula.Fold(page.search)) {
				*list = append(*list, p)
			}
		}
	}
	if i := slices.IndexFunc(page.deleted, func(p store.Summary) bool { return p.ID == r.URL.Query().Get("deleted") }); i >= 0 {
		page.justDeleted = &page.deleted[i]
	}
	if r.Header.Get("HX-Request") != "" {
		return httpx.Render(w, r, projectLists(page))
	}
	if !h.Gate.Team() {
		// That makes the browser the owner again of the projects that it has visited by link.
		h.Gate.ForgetLinks(w, r)
	}
	return httpx.Render(w, r, homePage(page))
}

func findExample(id string) (*graph.Project, error) {
	for _, example := range append(examples.All(), examples.Starter) {
		if example.ID == id {
			return example.Project()
		}
	}
	return nil, failure.New(failure.NotFound, "there is no example %.40q", id)
}

// startProject makes a project from an example, or else from the starter, and opens it. An example opens on its Map.
func (h *Handlers) startProject(w http.ResponseWriter, r *http.Request) error {
	p, err := findExample(cmp.Or(r.PostFormValue("example"), examples.Starter.ID))
	if err != nil {
		return err
	}
	id, err := h.Projects.Create(r.Context(), httpx.GrantOf(r).Account.ID, p, "Created")
	address := "/p/" + id
	if r.PostFormValue("example") != "" {
		address += "#view=map"
	}
	return httpx.Redirect(w, r, address, err)
}

func (h *Handlers) forkProject(w http.ResponseWriter, r *http.Request) error {
	id, err := h.copyProject(r, "fork", "Forked")
	return httpx.Redirect(w, r, "/p/"+id, err)
}

func (h *Handlers) duplicateProject(w http.ResponseWriter, r *http.Request) error {
	_, err := h.copyProject(r, "copy", "Duplicated")
	return httpx.Redirect(w, r, "/", err)
}

func (h *Handlers) copyProject(r *http.Request, suffix, note string) (id string, err error) {
	original, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return "", err
	}
	p := *original
	p.Name = fmt.Sprintf("%s (%s)", cmp.Or(p.Name, ui.Untitled), suffix)
	return h.Projects.Create(r.Context(), httpx.GrantOf(r).Account.ID, &p, note)
}

func (h *Handlers) renameProject(w http.ResponseWriter, r *http.Request) error {
	name, err := json.Marshal(strings.TrimSpace(r.PostFormValue("name")))
	if err == nil {
		_, err = h.Open.Edit(r.Context(), httpx.ProjectID(r), "", graph.Edit{Op: "setName", Value: name})
	}
	return httpx.Redirect(w, r, "/", err)
}

func (h *Handlers) deleteProject(w http.ResponseWriter, r *http.Request) error {
	return httpx.Redirect(w, r, "/?deleted="+httpx.ProjectID(r), h.discard(r))
}

func (h *Handlers) recoverProject(w http.ResponseWriter, r *http.Request) error {
	return httpx.Redirect(w, r, "/", h.Projects.Recover(r.Context(), httpx.ProjectID(r)))
}

func (h *Handlers) purgeProject(w http.ResponseWriter, r *http.Request) error {
	return httpx.Redirect(w, r, "/", h.purge(r))
}
