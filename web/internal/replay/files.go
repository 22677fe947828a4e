package replay

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/run/game"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/ui"
)

func (h *Handlers) exportReplay(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	record, err := h.Runs.Record(r.Context(), run.ID)
	if err != nil {
		return err
	}
	summary, err := h.Stored.Summary(r.Context(), run.Project, run.ID)
	if err != nil {
		return err
	}
	httpx.OfferDownload(w, cmp.Or(record.Replay.Project.Name, ui.Untitled), fmt.Sprintf(" run %d.replay", summary.Number))
	httpx.WriteBody(w, http.StatusOK, "application/json", record.Replay.Encode())
	return nil
}

func (h *Handlers) importReplay(w http.ResponseWriter, r *http.Request) error {
	file, err := httpx.ReadBody(w, r)
	if err != nil {
		return err
	}
	recorded, err := game.ReadReplay(file)
	if err != nil {
		return failure.Of(err)
	}
	return h.Streams.CreateRun(w, r, "", func(r *http.Request) (map[string]string, error) {
		var project, id string
		err := httpx.Compute(h.Cores, r, func(ctx context.Context, yield func()) (err error) {
			create := func(p *graph.Project) (string, error) {
				return h.Projects.Create(ctx, httpx.GrantOf(r).Account.ID, p, "Imported with a replay")
			}
			project, id, err = h.Runs.Import(ctx, recorded, create, yield)
			return err
		})
		return map[string]string{"id": id, "project": project}, err
	})
}
