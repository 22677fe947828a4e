package editor

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"tickloom/graph"
	"tickloom/store"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/replay"
	"tickloom/web/internal/ui"
)

// editorData is what the editor's page is rendered from.
type editorData struct {
	ID, Name string
	ReadOnly bool
	replay   *replay.Page
	// owner says that the visitor may share the project, and team that a link reaches beyond this machine.
	owner, team bool
	// playing says that a run is under way, or that the address names one.
	playing bool
}

// firstDesk is Play for whoever has come to a run, or cannot edit.
func (page editorData) firstDesk() string {
	if page.playing || page.ReadOnly {
		return "play"
	}
	return "build"
}

func (h *Handlers) boot(id string, role httpx.Role, revision int64, p *graph.Project) ui.Boot {
	return ui.Boot{ID: id, Epoch: h.Epoch, Role: role.String(), Revision: revision, Project: p.Encode(), Catalogue: ui.RulesOf(h.Catalogue)}
}

// showEditor sends the page before it reads the project, so that the browser fetches the scripts meanwhile.
func (h *Handlers) showEditor(w http.ResponseWriter, r *http.Request) error {
	id, role := httpx.ProjectID(r), httpx.GrantOf(r).Role
	summary, err := h.Projects.Summary(r.Context(), id)
	if err != nil {
		return err
	}
	playing, err := h.hasRun(r, id)
	if err != nil {
		return err
	}
	page := editorData{
		ID: id, Name: cmp.Or(summary.Name, ui.Untitled), ReadOnly: role < httpx.RoleEdit,
		owner: role == httpx.RoleOwner, team: h.Gate.Team(), playing: playing,
	}
	contents := templ.ComponentFunc(func(ctx context.Context, to io.Writer) error {
		_ = http.NewResponseController(w).Flush()
		p, revision, err := h.Projects.Latest(ctx, id)
		if err != nil {
			return unopened(httpx.Describe(r, err).Message).Render(ctx, to)
		}
		return templ.JSONScript("boot", h.boot(id, role, revision, p)).Render(ctx, to)
	})
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = editorPage(page, contents).Render(r.Context(), w) // It fails only when the client has gone.
	return nil
}

// hasRun says whether the address names a run, or the one that the page would show is under way.
func (h *Handlers) hasRun(r *http.Request, project string) (bool, error) {
	if r.URL.Query().Has("run") {
		return true, nil
	}
	latest, err := h.Runs.Latest(r.Context(), store.Place{Project: project}, "")
	if err != nil || latest == "" {
		return false, err
	}
	open, err := h.Runs.Open(r.Context(), project)
	return slices.Contains(open, latest), err
}

func (h *Handlers) showReplay(w http.ResponseWriter, r *http.Request, ref httpx.RunRef) error {
	shown, err := h.Replays.Open(r, ref)
	if err != nil {
		return err
	}
	contents := h.boot(ref.Project, httpx.RoleView, shown.Revision, shown.Project)
	contents.Replay = shown
	page := editorData{ID: ref.Project, Name: cmp.Or(shown.Project.Name, ui.Untitled), ReadOnly: true, replay: shown}
	return httpx.Render(w, r, editorPage(page, templ.JSONScript("boot", contents)))
}
