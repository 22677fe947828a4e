package web

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"tickloom/store"
)

// Someone whose link cannot edit may still run a copy of the project, which only that browser sees and steers.

const (
	// visitorCookie tells apart the browsers that have followed one link.
	visitorCookie = "tickloom_visitor"
	expiryPeriod  = 5 * time.Minute
)

func (s *server) markVisitor(w http.ResponseWriter, r *http.Request) {
	s.setCookie(w, visitorCookie, cmp.Or(cookie(r, visitorCookie), rand.Text()), linkKept)
}

// placeOf is where the runs that a request starts in a project belong.
func placeOf(r *http.Request, project string) store.Place {
	granted := grantOf(r)
	if granted.role >= roleToRun {
		return store.Place{Project: project}
	}
	return store.Place{Project: project, Link: granted.link, Visitor: fmt.Sprintf("%x", sha256.Sum256([]byte(cookie(r, visitorCookie))))}
}

// discardCopies takes a visitor back to the project's own run.
func (s *server) discardCopies(w http.ResponseWriter, r *http.Request) error {
	return s.afterDeleting(w, r, s.store.Runs.DeleteCopies(r.Context(), placeOf(r, projectID(r))))
}

func (s *server) expireCopies() {
	for {
		if err := s.runs.ExpireCopies(s.lifetime); err != nil && s.lifetime.Err() == nil {
			slog.Error("unused copies were not deleted", "error", err)
		}
		if !sleep(s.lifetime, expiryPeriod) {
			return
		}
	}
}
