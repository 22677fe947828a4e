package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"tickloom/internal/failure"
)

func (s *server) routes() chi.Router {
	r := chi.NewRouter()
	r.Use(s.recordRequests, recoverPanics, setSafetyHeaders, s.sameOriginWrites(), middleware.GetHead)
	if s.team == nil {
		r.Use(localHostOnly)
	} else {
		s.teamRoutes(r)
	}
	r.NotFound(handle(func(http.ResponseWriter, *http.Request) error {
		return failure.New(failure.NotFound, "there is nothing at this address")
	}))
	r.MethodNotAllowed(handle(func(_ http.ResponseWriter, r *http.Request) error {
		return failure.New(wrongMethod, "this address does not take %s", r.Method)
	}))
	view, edit, own := s.require(roleView), s.require(roleEdit), s.require(roleOwner)
	member, ownDeleted := s.guard(s.asMember), s.guard(s.asOwnerOfDeleted)

	r.Get("/healthz", handle(health))
	r.With(member).Get("/metrics", s.showMetrics)
	r.Get("/static/*", serveStatic)
	r.With(member).Get("/", handle(s.showHome))
	r.Get("/examples/{example}/thumbnail.svg", handle(s.exampleThumbnail))
	r.With(member).Post("/projects", handle(s.startProject))
	r.With(ownDeleted).Post("/deleted/{project}/recover", handle(s.recoverProject))
	r.With(ownDeleted).Post("/deleted/{project}/purge", handle(s.purgeProject))
	r.Get("/s/{token}", handle(s.followLink))

	r.Route("/p/{project}", func(r chi.Router) {
		r.With(view).Get("/", handle(s.showEditor))
		r.With(view).Get("/thumbnail.svg", handle(s.projectThumbnail))
		r.With(view, member).Post("/fork", handle(s.forkProject))
		r.With(own).Post("/duplicate", handle(s.duplicateProject))
		r.With(own).Post("/rename", handle(s.renameProject))
		r.With(own).Post("/delete", handle(s.deleteProject))
		r.With(edit).Get("/history", handle(s.showHistory))
		r.With(edit).Post("/history", handle(s.nameVersion))
		r.With(own).Delete("/history", handle(s.clearHistory))
		r.With(edit).Get("/history/{revision}/diff", handle(s.diffVersion))
		r.With(edit).Post("/history/{revision}/restore", handle(s.restoreVersion))
		r.With(own).Get("/links", handle(s.showLinks))
		r.With(own).Post("/links", handle(s.createLink))
		r.With(own).Delete("/links/{link}", handle(s.revokeLink))
		r.With(view).Get("/table", handle(s.exportTable))
		r.With(edit).Post("/table", handle(readTable))
		r.With(view).Get("/runs", handle(s.showRuns))
		r.With(view).Get("/access", handle(func(w http.ResponseWriter, _ *http.Request) error { return noContent(w, nil) }))
		r.With(view).Get("/changes", handle(s.listChanges))
		r.With(view).Get("/events", handle(s.streamProject))
		r.With(view).Post("/preview", handle(s.previewFormula))
		r.With(view).Post("/selection", handle(s.shareSelection))
		s.balanceRoutes(r)
	})

	r.With(member).Get("/api/projects", handle(s.listProjects))
	r.With(member).Post("/api/projects", handle(s.importProject))
	r.With(view).Get("/api/projects/{project}", handle(s.exportProject))
	r.With(s.guard(s.asOwner)).Delete("/api/projects/{project}", handle(s.removeProject))
	r.With(edit).Post("/api/projects/{project}/edits", handle(s.editProject))
	s.runRoutes(r)
	s.replayRoutes(r)
	s.roomRoutes(r)
	return r
}

func health(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}
