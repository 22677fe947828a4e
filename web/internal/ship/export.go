package ship

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/internal/ship"
	"tickloom/internal/ship/data"
	"tickloom/sim"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/ui"
)

func (h *Handlers) exportGame(w http.ResponseWriter, r *http.Request) error {
	return h.export(w, r, ".html", "text/html; charset=utf-8", func(ctx context.Context, build *ship.Build, _ func()) ([]byte, error) {
		return h.Engine.Game(ctx, build, nil)
	})
}

func (h *Handlers) exportData(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	format, err := data.FormatOf("." + cmp.Or(query.Get("format"), "json"))
	if err != nil {
		return err
	}
	levels, err := strconv.ParseInt(cmp.Or(query.Get("levels"), strconv.Itoa(data.UsualLevels)), 10, 64)
	if err != nil {
		return failure.New(failure.Invalid, "levels must be a whole number, not %.40q", query.Get("levels"))
	}
	return h.export(w, r, " data"+format.Extension, format.ContentType, func(ctx context.Context, build *ship.Build, yield func()) ([]byte, error) {
		tables, err := data.Of(ctx, build, levels, yield)
		if err != nil {
			return nil, err
		}
		return format.Write(tables)
	})
}

// export answers with a file that is made from the project as it is now, with the values of any scenario that is asked for.
func (h *Handlers) export(w http.ResponseWriter, r *http.Request, ending, contentType string, write func(context.Context, *ship.Build, func()) ([]byte, error)) error {
	project, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	scenario, err := headless.FindScenario(project, r.URL.Query().Get("scenario"))
	if err != nil {
		return err
	}
	var file []byte
	err = httpx.Compute(h.Cores, r, func(ctx context.Context, yield func()) error {
		build, err := ship.New(ctx, project, scenario.Values)
		if err == nil {
			file, err = write(ctx, build, yield)
		}
		return refusal(err)
	})
	if err != nil {
		return err
	}
	httpx.OfferDownload(w, cmp.Or(project.Name, ui.Untitled), ending)
	httpx.WriteBody(w, http.StatusOK, contentType, file)
	return nil
}

// refusal makes a failure of what the engine says of a project that it cannot start.
func refusal(err error) error {
	if errors.Is(err, sim.ErrParameter) || errors.Is(err, sim.ErrMemory) && !failure.Is(err, failure.OverLimit, failure.TooLarge) {
		return failure.New(failure.Refused, "%v", err)
	}
	return err
}
