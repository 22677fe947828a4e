package replay

import (
	"context"
	"fmt"
	"net/http"

	"tickloom/internal/failure"
	"tickloom/internal/run/live"
	"tickloom/web/internal/httpx"
)

func (h *Handlers) branchRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	var posted struct {
		Tick   *int64 `json:"tick"`
		Follow bool   `json:"follow"`
	}
	if err := httpx.ReadJSON(w, r, &posted); err != nil {
		return err
	}
	if posted.Tick == nil {
		return failure.New(failure.Invalid, `a branch needs the "tick" to go on from`)
	}
	return h.deriveRun(w, r, run, func(ctx context.Context, from *live.Record, number int64, yield func()) (string, error) {
		note := fmt.Sprintf("Branched from run %d on tick %d.", number, *posted.Tick)
		return h.Runs.Branch(ctx, from, *posted.Tick, httpx.PersonOf(r), note, posted.Follow, yield)
	})
}

func (h *Handlers) rerun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	return h.deriveRun(w, r, run, func(ctx context.Context, from *live.Record, number int64, yield func()) (string, error) {
		return h.Runs.Rerun(ctx, from, fmt.Sprintf("The commands of run %d on the edited graph.", number), yield)
	})
}

// deriveRun answers with the run that derive makes from another's record and number.
func (h *Handlers) deriveRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef, derive func(context.Context, *live.Record, int64, func()) (string, error)) error {
	from, err := h.Runs.Record(r.Context(), run.ID)
	if err != nil {
		return err
	}
	summary, err := h.Stored.Summary(r.Context(), run.Project, run.ID)
	if err != nil {
		return err
	}
	return h.Streams.CreateRun(w, r, run.Project, func(r *http.Request) (map[string]string, error) {
		var id string
		err := httpx.Compute(h.Cores, r, func(ctx context.Context, yield func()) (err error) {
			id, err = derive(ctx, from, summary.Number, yield)
			return err
		})
		return map[string]string{"id": id}, err
	})
}
