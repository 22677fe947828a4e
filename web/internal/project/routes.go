// Package project serves projects as documents: the home page, edits and their stream,
// the history, share links, and tables in and out.
package project

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/internal/limit/cores"
	"tickloom/internal/project"
	"tickloom/internal/run/live"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// Handlers serve projects as documents.
type Handlers struct {
	Gate      *httpx.Gate
	Streams   *httpx.Streams
	Projects  *store.Projects
	Links     *store.Links
	Open      *project.Open
	Catalogue *graph.Catalogue
	Cores     *cores.Pool
	// Runs are put to sleep with their project, and dropped with it or with their link.
	Runs *live.Runs
	// DiskBytes is the limit on what one person stores.
	DiskBytes int64
	// CheckPlayable says why the project in the URL cannot be given to testers.
	CheckPlayable func(*http.Request) (revision int64, err error)
	// Sources are what other features put on a tab's one stream.
	Sources []httpx.Source
}

// Bind adds the routes to r, and those under a project's address to page.
func (h *Handlers) Bind(r, page chi.Router) {
	view, edit, own := h.Gate.Require(httpx.RoleView), h.Gate.Require(httpx.RoleEdit), h.Gate.Require(httpx.RoleOwner)
	member, ownDeleted := h.Gate.Member, h.Gate.OwnerOfDeleted

	r.With(member).Get("/", httpx.Handle(h.showHome))
	r.Get("/examples/{example}/thumbnail.svg", httpx.Handle(h.exampleThumbnail))
	r.With(member).Post("/projects", httpx.Handle(h.startProject))
	r.With(member).Post("/proposal", httpx.Handle(h.proposeProject))
	r.With(ownDeleted).Post("/deleted/{project}/recover", httpx.Handle(h.recoverProject))
	r.With(ownDeleted).Post("/deleted/{project}/purge", httpx.Handle(h.purgeProject))
	r.Get("/s/{token}", httpx.Handle(h.followLink))

	page.With(view).Get("/thumbnail.svg", httpx.Handle(h.projectThumbnail))
	page.With(view, member).Post("/fork", httpx.Handle(h.forkProject))
	page.With(own).Post("/duplicate", httpx.Handle(h.duplicateProject))
	page.With(own).Post("/rename", httpx.Handle(h.renameProject))
	page.With(own).Post("/delete", httpx.Handle(h.deleteProject))
	page.With(edit).Post("/edits", httpx.Handle(h.mergeEdits))
	page.With(edit).Get("/history", httpx.Handle(h.showHistory))
	page.With(edit).Post("/history", httpx.Handle(h.nameVersion))
	page.With(own).Delete("/history", httpx.Handle(h.clearHistory))
	page.With(edit).Get("/history/{revision}/diff", httpx.Handle(h.diffVersion))
	page.With(edit).Post("/history/{revision}/restore", httpx.Handle(h.restoreVersion))
	page.With(edit).Get("/versions", httpx.Handle(h.listVersions))
	page.With(edit).Get("/versions/{from}/{to}", httpx.Handle(h.compareVersions))
	page.With(own).Get("/links", httpx.Handle(h.showLinks))
	page.With(own).Post("/links", httpx.Handle(h.createLink))
	page.With(own).Delete("/links/{link}", httpx.Handle(h.revokeLink))
	page.With(view).Get("/table", httpx.Handle(h.exportTable))
	page.With(edit).Post("/table", httpx.Handle(h.readTable))

	page.With(view).Get("/changes", httpx.Handle(h.listChanges))
	page.With(view).Get("/events", httpx.Handle(h.streamProject))
	page.With(view).Post("/preview", httpx.Handle(h.previewFormula))
	page.With(view).Post("/selection", httpx.Handle(h.shareSelection))

	r.With(member).Get("/api/projects", httpx.Handle(h.listProjects))
	r.With(member).Post("/api/projects", httpx.Handle(h.importProject))
	r.With(view).Get("/api/projects/{project}", httpx.Handle(h.exportProject))
	r.With(h.Gate.Owner).Delete("/api/projects/{project}", httpx.Handle(h.removeProject))
	r.With(edit).Post("/api/projects/{project}/edits", httpx.Handle(h.editProject))
}
