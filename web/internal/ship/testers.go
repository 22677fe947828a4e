package ship

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/run/game"
	"tickloom/internal/run/live"
	"tickloom/internal/ship/playtest"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// testersListed is the length of one page of a project's testers.
const testersListed = 500

func (h *Handlers) listTesters(w http.ResponseWriter, r *http.Request) error {
	text := cmp.Or(r.URL.Query().Get("before"), strconv.FormatInt(math.MaxInt64, 10))
	before, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return failure.New(failure.Invalid, "before must be a tester's number, not %.40q", text)
	}
	testers, err := h.Testers.List(r.Context(), httpx.ProjectID(r), before, testersListed)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, testers)
}

// importTester takes a save from an exported game, once playing it again has led to the state that it holds.
func (h *Handlers) importTester(w http.ResponseWriter, r *http.Request) error {
	save, err := httpx.ReadBody(w, r)
	if err != nil {
		return err
	}
	label, err := httpx.LinkLabel(r.URL.Query().Get("label"))
	if err != nil {
		return err
	}
	own, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	var id string
	err = httpx.Compute(h.Cores, r, func(ctx context.Context, yield func()) error {
		play, played, err := playtest.Read(ctx, save)
		if err != nil {
			return err
		}
		if !related(own, played) {
			return failure.New(failure.Refused, "this save is of another game, %.80q", played.Name)
		}
		recorded, err := game.ReplayOf(save)
		if err != nil {
			return failure.Of(err)
		}
		if err := live.CheckReplay(ctx, recorded, yield); err != nil {
			return err
		}
		id, err = h.Testers.Import(ctx, httpx.ProjectID(r), label, play)
		return err
	})
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusCreated, map[string]string{"id": id})
}

// related reports whether two projects may be versions of one: they have a name in common, or a node of a World graph.
func related(a, b *graph.Project) bool {
	return a.Name == b.Name || slices.ContainsFunc(a.Graphs, func(g *graph.Graph) bool {
		other := b.Graph(g.ID)
		if g.Profile != graph.WorldProfile || other == nil {
			return false
		}
		ids := map[string]bool{}
		for _, n := range g.Nodes {
			ids[n.ID] = true
		}
		return slices.ContainsFunc(other.Nodes, func(n *graph.Node) bool { return ids[n.ID] })
	})
}

func (h *Handlers) testerOf(r *http.Request) (store.Saved, error) {
	return h.Testers.Get(r.Context(), httpx.ProjectID(r), chi.URLParam(r, "tester"))
}

func (h *Handlers) exportSave(w http.ResponseWriter, r *http.Request) error {
	tester, err := h.testerOf(r)
	if err != nil {
		return err
	}
	httpx.OfferDownload(w, fmt.Sprint("Tester ", tester.Number), ".save")
	httpx.WriteBody(w, http.StatusOK, "application/json", tester.Save)
	return nil
}

// replayTester makes a run of the project from a tester's last save, unless one has been made of it.
func (h *Handlers) replayTester(w http.ResponseWriter, r *http.Request) error {
	tester, err := h.testerOf(r)
	if err != nil {
		return err
	}
	project, testerID := httpx.ProjectID(r), chi.URLParam(r, "tester")
	return h.Streams.CreateRun(w, r, project, func(r *http.Request) (map[string]string, error) {
		if tester.Run != "" {
			return map[string]string{"id": tester.Run}, nil
		}
		err := httpx.Compute(h.Cores, r, func(ctx context.Context, yield func()) error {
			recorded, err := game.ReplayOf(tester.Save)
			if err != nil {
				return failure.Of(err)
			}
			if tester.Run, err = h.Runs.AdoptPlaytest(ctx, project, recorded, fmt.Sprintf("Played by tester %d.", tester.Number), yield); err != nil {
				return err
			}
			return h.Testers.SetRun(ctx, testerID, tester.Serial, tester.Run)
		})
		return map[string]string{"id": tester.Run}, err
	})
}

func (h *Handlers) deleteTesters(w http.ResponseWriter, r *http.Request) error {
	return httpx.NoContent(w, h.Testers.Delete(r.Context(), httpx.ProjectID(r), chi.URLParam(r, "tester")))
}
