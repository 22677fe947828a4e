package web

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/store"
)

const (
	maxBatchID = 64
	untitled   = "Untitled project"
)

func (s *server) listProjects(w http.ResponseWriter, r *http.Request) error {
	projects, err := s.store.Projects.List(r.Context(), grantOf(r).account.ID, false)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, projects)
}

func (s *server) importProject(w http.ResponseWriter, r *http.Request) error {
	file, err := readBody(w, r)
	if err != nil {
		return err
	}
	p, err := graph.Parse(file)
	if err != nil {
		return failure.Of(err)
	}
	id, err := s.store.Projects.Create(r.Context(), grantOf(r).account.ID, p, "Imported")
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/projects/"+id)
	return writeJSON(w, http.StatusCreated, map[string]string{"id": id})
}

func (s *server) exportProject(w http.ResponseWriter, r *http.Request) error {
	p, _, err := s.store.Projects.Latest(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	offerDownload(w, cmp.Or(p.Name, untitled), ".json")
	writeBody(w, http.StatusOK, "application/json", p.Encode())
	return nil
}

// removeProject is a script's way to delete a project, also one that is among the deleted already.
func (s *server) removeProject(w http.ResponseWriter, r *http.Request) error {
	forever, err := strconv.ParseBool(cmp.Or(r.URL.Query().Get("forever"), "false"))
	if err != nil {
		return failure.New(failure.Invalid, "forever must be true or false")
	}
	if err = s.discard(r); forever && (err == nil || failure.Is(err, failure.NotFound)) {
		err = s.purge(r)
	}
	return noContent(w, err)
}

// discard moves the project in the URL among the deleted.
func (s *server) discard(r *http.Request) error {
	if err := s.store.Projects.Delete(r.Context(), projectID(r)); err != nil {
		return err
	}
	audit(r, "project deleted", "project", projectID(r))
	s.audiences.accessChanged(projectID(r))
	return s.runs.PutToSleep(r.Context(), projectID(r))
}

// purge deletes the project in the URL for good, if it is among the deleted.
func (s *server) purge(r *http.Request) error {
	if err := s.store.Projects.Purge(r.Context(), projectID(r)); err != nil {
		return err
	}
	audit(r, "project deleted for good", "project", projectID(r))
	return s.runs.DropDeleted(r.Context(), projectID(r))
}

func (s *server) editProject(w http.ResponseWriter, r *http.Request) error {
	var posted struct {
		ID    string       `json:"id"`
		Edits []graph.Edit `json:"edits"`
	}
	if err := readJSON(w, r, &posted); err != nil {
		return err
	}
	if len(posted.Edits) == 0 {
		return failure.New(failure.Invalid, `a batch needs a list of "edits"`)
	}
	if len(posted.ID) > maxBatchID {
		return failure.New(failure.Invalid, "a batch's id may have at most %d bytes", maxBatchID)
	}
	batch, err := s.edit(r.Context(), projectID(r), posted.ID, posted.Edits...)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, batch)
}

// edit saves a batch, and tells the project's open tabs.
func (s *server) edit(ctx context.Context, project, id string, edits ...graph.Edit) (store.Batch, error) {
	defer s.audiences.changed(project)
	return s.store.Projects.Edit(ctx, project, s.catalogue, id, edits)
}

// changes is what brings a tab to the latest revision: some batches, or else the whole project.
type changes struct {
	Revision int64           `json:"revision"`
	Batches  []store.Batch   `json:"batches,omitempty"`
	Project  json.RawMessage `json:"project,omitempty"`
	// Epoch is the server's, and comes with the whole project.
	Epoch string `json:"epoch,omitempty"`
}

// changesSince takes a revision of an epoch. With no epoch, it is of this one.
func (s *server) changesSince(ctx context.Context, project, epoch string, revision int64) (changes, error) {
	if epoch == "" || epoch == s.epoch {
		if batches, latest, err := s.store.Projects.Since(ctx, project, revision); err != nil || batches != nil {
			return changes{Revision: latest, Batches: batches}, err
		}
	}
	p, latest, err := s.store.Projects.Latest(ctx, project)
	if err != nil {
		return changes{}, err
	}
	return changes{Revision: latest, Project: p.Encode(), Epoch: s.epoch}, nil
}

func (s *server) listChanges(w http.ResponseWriter, r *http.Request) error {
	since, err := parseRevision(r.URL.Query().Get("since"))
	if err != nil {
		return err
	}
	found, err := s.changesSince(r.Context(), projectID(r), r.URL.Query().Get("epoch"), since)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, found)
}

func parseRevision(text string) (int64, error) {
	revision, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, failure.New(failure.Invalid, "%.40q is not a revision's number", text)
	}
	return revision, nil
}
