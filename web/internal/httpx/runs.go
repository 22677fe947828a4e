package httpx

import (
	"crypto/sha256"
	"fmt"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/store"
)

// A RunRef is a run that the request has been found to have access to.
type RunRef struct {
	ID, Project string
	Grant       Grant
}

// A RunHandler serves a request about one run.
type RunHandler func(http.ResponseWriter, *http.Request, RunRef) error

// OnRun guards the routes of the run in the URL by the request's role in its project.
func (g *Gate) OnRun(needed Role, serve RunHandler) http.HandlerFunc {
	return g.guardRun(needed, needed, serve)
}

// OnSteeredRun guards the routes that change a run, which the visitor who has a copy may do too.
func (g *Gate) OnSteeredRun(serve RunHandler) http.HandlerFunc {
	return g.guardRun(RoleToRun, RoleView, serve)
}

func (g *Gate) guardRun(needed, neededForCopy Role, serve RunHandler) http.HandlerFunc {
	return Handle(func(w http.ResponseWriter, r *http.Request) error {
		id, least := chi.URLParam(r, "run"), needed
		place, err := g.store.Runs.Place(r.Context(), id)
		if err != nil {
			return err
		}
		if place.Link != "" {
			least = neededForCopy
		}
		granted, err := g.Authorize(r, place.Project, least)
		if err != nil {
			return err
		}
		if r = withGrant(r, granted); place.Link != "" && place != PlaceOf(r, place.Project) {
			return failure.New(failure.Forbidden, "this run is another visitor's copy")
		}
		return g.countUpload(r, func() error { return serve(w, r, RunRef{id, place.Project, granted}) })
	})
}

// MaySee refuses a run that is not of the project in the URL, or is another visitor's copy.
func (g *Gate) MaySee(r *http.Request, run string) error {
	place, err := g.store.Runs.Place(r.Context(), run)
	if err == nil && place != PlaceOf(r, ProjectID(r)) && place != (store.Place{Project: ProjectID(r)}) {
		return failure.New(failure.NotFound, "there is no run %q", run)
	}
	return err
}

// PlaceOf is where the runs that a request starts in a project belong. Someone whose link
// cannot edit may still run a copy of the project, which only that browser sees and steers.
func PlaceOf(r *http.Request, project string) store.Place {
	granted := GrantOf(r)
	if granted.Role >= RoleToRun {
		return store.Place{Project: project}
	}
	return store.Place{Project: project, Link: granted.Link, Visitor: fmt.Sprintf("%x", sha256.Sum256([]byte(cookie(r, visitorCookie))))}
}
