package project

import (
	"net/http"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/web/internal/httpx"
)

const maxBatchID = 64

func checkBatch(id string, edits int) error {
	if edits == 0 {
		return failure.New(failure.Invalid, `a batch needs a list of "edits"`)
	}
	if len(id) > maxBatchID {
		return failure.New(failure.Invalid, "a batch's id may have at most %d bytes", maxBatchID)
	}
	return nil
}

// editProject takes a script's batch, all or none.
func (h *Handlers) editProject(w http.ResponseWriter, r *http.Request) error {
	var posted struct {
		ID    string       `json:"id"`
		Edits []graph.Edit `json:"edits"`
	}
	if err := httpx.ReadJSON(w, r, &posted); err != nil {
		return err
	}
	if err := checkBatch(posted.ID, len(posted.Edits)); err != nil {
		return err
	}
	batch, err := h.Open.Edit(r.Context(), httpx.ProjectID(r), posted.ID, posted.Edits...)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, batch)
}

// mergeEdits takes as much of a tab's batch as still holds.
func (h *Handlers) mergeEdits(w http.ResponseWriter, r *http.Request) error {
	var posted struct {
		ID string `json:"id"`
		graph.Offer
	}
	if err := httpx.ReadJSON(w, r, &posted); err != nil {
		return err
	}
	if err := checkBatch(posted.ID, len(posted.Edits)); err != nil {
		return err
	}
	batch, err := h.Open.Merge(r.Context(), httpx.ProjectID(r), posted.ID, posted.Offer)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, batch)
}
