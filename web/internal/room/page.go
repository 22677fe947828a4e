package room

import (
	"cmp"
	"net/http"
	"strconv"

	"tickloom/internal/failure"
	"tickloom/internal/run/live"
	"tickloom/internal/run/lockstep"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/ui"
)

// roomBoot is what the room's page is rendered from, and what its scripts start from.
type roomBoot struct {
	Room      string  `json:"room"`
	Engine    string  `json:"engine"`
	Updates   int     `json:"updates"`
	Scenario  string  `json:"scenario"`
	Host      bool    `json:"host"`
	MayInvite bool    `json:"-"`
	MayPlay   bool    `json:"mayPlay"`
	Document  ui.Boot `json:"document"`
}

func (h *Handlers) showRoom(w http.ResponseWriter, r *http.Request, ref httpx.RunRef) error {
	run, err := h.Stored.Get(r.Context(), ref.ID)
	switch {
	case err != nil:
		return err
	case run.Room == nil:
		return failure.New(failure.NotFound, "there is no room %q", ref.ID)
	case h.Engine == "":
		return errNoEngine
	}
	edition, err := h.Runs.Edition(r.Context(), run.ID)
	if err != nil {
		return err
	}
	p, role := edition.Project, ref.Grant.Role
	return httpx.Render(w, r, roomPage(cmp.Or(p.Name, ui.Untitled), roomBoot{
		Room: run.ID, Engine: string(h.Engine), Updates: edition.Number, Scenario: run.Scenario, Host: role >= roleHost, MayInvite: role == httpx.RoleOwner, MayPlay: role >= httpx.RolePlay,
		Document: ui.Boot{ID: run.Project, Role: role.String(), Revision: run.Revision, Project: p.Encode(), Catalogue: ui.RulesOf(h.Catalogue)},
	}))
}

// listRooms fills the editor's dialog.
func (h *Handlers) listRooms(w http.ResponseWriter, r *http.Request) error {
	if h.Engine == "" {
		return errNoEngine
	}
	p, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	rooms, err := h.Stored.OpenRooms(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	return httpx.Render(w, r, roomList(httpx.ProjectID(r), p.Scenarios, rooms, httpx.GrantOf(r).Role >= roleHost))
}

func (h *Handlers) openRoom(w http.ResponseWriter, r *http.Request) error {
	delay, err := strconv.ParseInt(r.PostFormValue("delay"), 10, 64)
	if err != nil {
		return failure.New(failure.Invalid, "the delay must be a whole number of turns")
	}
	id, err := h.Start(r, live.Setup{
		Scenario: r.PostFormValue("scenario"), Room: &lockstep.Settings{Delay: delay, Strict: r.PostFormValue("strict") != ""},
	})
	if err == nil {
		w.Header().Set("HX-Redirect", "/rooms/"+id)
	}
	return err
}
