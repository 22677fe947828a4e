package project

import (
	"encoding/json"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/graph/diff"
	"tickloom/internal/failure"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

const maxVersionName = 200

func (h *Handlers) showHistory(w http.ResponseWriter, r *http.Request) error {
	versions, err := h.Projects.Versions(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	return httpx.Render(w, r, versionList(versions))
}

// nameVersion names a revision, or else the latest.
func (h *Handlers) nameVersion(w http.ResponseWriter, r *http.Request) (err error) {
	name, revision := strings.TrimSpace(r.FormValue("name")), int64(store.Latest)
	if name == "" || utf8.RuneCountInString(name) > maxVersionName {
		return failure.New(failure.Invalid, "a version's name needs from 1 to %d characters", maxVersionName)
	}
	if given := r.FormValue("revision"); given != "" {
		if revision, err = httpx.ParseRevision(given); err != nil {
			return err
		}
	}
	err = h.Projects.NameVersion(r.Context(), httpx.ProjectID(r), revision, name)
	if err != nil || r.Header.Get("Accept") == "application/json" {
		return httpx.NoContent(w, err)
	}
	return h.showHistory(w, r)
}

// clearHistory is for the owner alone, whose way back from a guest's edits the history is.
func (h *Handlers) clearHistory(w http.ResponseWriter, r *http.Request) error {
	return httpx.NoContent(w, h.Projects.ClearHistory(r.Context(), httpx.ProjectID(r)))
}

// diffVersion lists what has changed since a version.
func (h *Handlers) diffVersion(w http.ResponseWriter, r *http.Request) error {
	revision, err := httpx.ParseRevision(chi.URLParam(r, "revision"))
	if err != nil {
		return err
	}
	past, err := h.Projects.At(r.Context(), httpx.ProjectID(r), revision)
	if err != nil {
		return err
	}
	latest, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, diff.Between(past, latest))
}

func (h *Handlers) restoreVersion(w http.ResponseWriter, r *http.Request) error {
	revision, err := httpx.ParseRevision(chi.URLParam(r, "revision"))
	if err != nil {
		return err
	}
	return httpx.NoContent(w, h.Open.Restore(r.Context(), httpx.ProjectID(r), revision))
}

func (h *Handlers) listVersions(w http.ResponseWriter, r *http.Request) error {
	versions, err := h.Projects.Versions(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, versions)
}

// compareVersions lists what changed between two revisions. It adds the second, since a difference holds only what was.
func (h *Handlers) compareVersions(w http.ResponseWriter, r *http.Request) error {
	var ends [2]*graph.Project
	for i, key := range []string{"from", "to"} {
		revision, err := httpx.ParseRevision(chi.URLParam(r, key))
		if err != nil {
			return err
		}
		if ends[i], err = h.Projects.At(r.Context(), httpx.ProjectID(r), revision); err != nil {
			return err
		}
	}
	return httpx.WriteJSON(w, http.StatusOK, map[string]any{
		"marks": diff.Between(ends[0], ends[1]), "project": json.RawMessage(ends[1].Encode()),
	})
}
