package web

import (
	"cmp"
	"net/http"
	"strconv"

	"tickloom/internal/failure"
	"tickloom/internal/run/live"
	"tickloom/internal/run/lockstep"
)

// roomBoot is what the room's page is rendered from, and what its scripts start from.
type roomBoot struct {
	Room      string `json:"room"`
	Engine    string `json:"engine"`
	Scenario  string `json:"scenario"`
	Host      bool   `json:"-"`
	MayInvite bool   `json:"-"`
	MayPlay   bool   `json:"mayPlay"`
	Document  boot   `json:"document"`
}

func (s *server) showRoom(w http.ResponseWriter, r *http.Request, ref runRef) error {
	run, err := s.store.Runs.Get(r.Context(), ref.id)
	switch {
	case err != nil:
		return err
	case run.Room == nil:
		return failure.New(failure.NotFound, "there is no room %q", ref.id)
	case engineVersion() == "":
		return errNoEngine
	}
	p, err := s.store.Projects.At(r.Context(), run.Project, run.Revision)
	if err != nil {
		return err
	}
	role := ref.grant.role
	return render(w, r, roomPage(cmp.Or(p.Name, untitled), roomBoot{
		Room: run.ID, Engine: engineVersion(), Scenario: run.Scenario, Host: role >= roleHost, MayInvite: role == roleOwner, MayPlay: role >= rolePlay,
		Document: boot{ID: run.Project, Role: roleNames[role], Revision: run.Revision, Project: p.Encode(), Catalogue: rulesOf(s.catalogue)},
	}))
}

// listRooms fills the editor's dialog.
func (s *server) listRooms(w http.ResponseWriter, r *http.Request) error {
	if engineVersion() == "" {
		return errNoEngine
	}
	p, _, err := s.store.Projects.Latest(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	rooms, err := s.store.Runs.OpenRooms(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	return render(w, r, roomList(projectID(r), p.Scenarios, rooms, grantOf(r).role >= roleHost))
}

func (s *server) openRoom(w http.ResponseWriter, r *http.Request) error {
	delay, err := strconv.ParseInt(r.PostFormValue("delay"), 10, 64)
	if err != nil {
		return failure.New(failure.Invalid, "the delay must be a whole number of turns")
	}
	id, err := s.start(r, live.Setup{
		Scenario: r.PostFormValue("scenario"), Room: &lockstep.Settings{Delay: delay, Strict: r.PostFormValue("strict") != ""},
	})
	if err == nil {
		w.Header().Set("HX-Redirect", "/rooms/"+id)
	}
	return err
}
