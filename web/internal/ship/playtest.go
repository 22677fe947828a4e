package ship

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/ship"
	"tickloom/internal/ship/playtest"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// A playtestBoot is what a tester's page knows besides.
type playtestBoot struct {
	// Key tells this playtest's saves from any other's in the browser.
	Key string `json:"key"`
	// Save is the last that the server has, if it has one.
	Save string `json:"save,omitempty"`
}

func (h *Handlers) build(r *http.Request, project string, revision int64) (build *ship.Build, err error) {
	if err := h.Engine.check(); err != nil {
		return nil, err
	}
	p, err := h.Projects.At(r.Context(), project, revision)
	if err != nil {
		return nil, err
	}
	err = httpx.Compute(h.Cores, r, func(ctx context.Context, _ func()) (err error) {
		build, err = ship.New(ctx, p, nil)
		return refusal(err)
	})
	return build, err
}

// CheckPlayable says why the project in the URL cannot be given to testers as it is now, or else gives its revision.
func (h *Handlers) CheckPlayable(r *http.Request) (revision int64, err error) {
	latest, err := h.Projects.Summary(r.Context(), httpx.ProjectID(r))
	if err == nil {
		_, err = h.build(r, latest.ID, latest.Revision)
	}
	return latest.Revision, err
}

func (h *Handlers) showPlaytest(w http.ResponseWriter, r *http.Request, link store.Link, place store.Place) error {
	if err := h.Testers.Room(r.Context(), place, h.MostUnderWay); err != nil {
		return err
	}
	build, err := h.build(r, link.Project, link.Revision)
	if err != nil {
		return err
	}
	save, err := h.Testers.SaveOf(r.Context(), place)
	if err != nil {
		return err
	}
	page := h.Engine.pageOf(build)
	page.boot.Playtest = &playtestBoot{link.ID, string(save)}
	return httpx.Render(w, r, gamePage(page))
}

func (h *Handlers) keepSave(w http.ResponseWriter, r *http.Request, _ store.Link, place store.Place) error {
	save, err := httpx.ReadBody(w, r)
	if err != nil {
		return err
	}
	var play store.Play
	err = httpx.Compute(h.Cores, r, func(ctx context.Context, _ func()) (err error) {
		play, _, err = playtest.Read(ctx, save)
		return err
	})
	if err != nil {
		return err
	}
	return httpx.NoContent(w, h.Testers.Put(r.Context(), place, play, h.MostUnderWay))
}

// A listedPlaytest is a link's line in a list.
type listedPlaytest struct {
	ID       string `json:"id"`
	Label    string `json:"label,omitempty"`
	Revision int64  `json:"revision"`
}

func (h *Handlers) listPlaytests(w http.ResponseWriter, r *http.Request) error {
	links, err := h.Links.List(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	listed := []listedPlaytest{}
	for _, link := range links {
		if link.Role == httpx.RoleTest.String() {
			listed = append(listed, listedPlaytest{link.ID, link.Label, link.Revision})
		}
	}
	return httpx.WriteJSON(w, http.StatusOK, listed)
}

// createPlaytest is a script's way to what the Share dialog does.
func (h *Handlers) createPlaytest(w http.ResponseWriter, r *http.Request) error {
	label, err := httpx.LinkLabel(r.URL.Query().Get("label"))
	if err != nil {
		return err
	}
	if _, err := h.CheckPlayable(r); err != nil {
		return err
	}
	token, err := h.Gate.MakeLink(w, r, httpx.ProjectID(r), httpx.RoleTest, label)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusCreated, map[string]string{"url": h.Gate.LinkAddress(r, httpx.RoleTest, token)})
}

// updatePlaytest gives a link's testers the project as it is now, from their next visit.
func (h *Handlers) updatePlaytest(w http.ResponseWriter, r *http.Request) error {
	revision, err := h.CheckPlayable(r)
	if err != nil {
		return err
	}
	return httpx.NoContent(w, h.Links.SetRevision(r.Context(), httpx.ProjectID(r), chi.URLParam(r, "link"), revision))
}
