package live

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/graph"
	"tickloom/internal/run/lockstep"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
	"tickloom/sim"
)

const update = `{"type": "update"}`

// edit saves an edit of the world's graph, and lets the runs take it.
func (s *server) edit(edit graph.Edit) {
	s.t.Helper()
	must(s.store.Projects.Edit(s.t.Context(), s.project, nodes.Catalogue(), time.Now().String()+string(encode(edit)), []graph.Edit{edit}))
	s.Edited(s.project)
	synctest.Wait()
}

func setNet(port, value string) graph.Edit {
	return graph.Edit{Op: "setValue", Graph: "w", ID: "net", Port: port, Value: encode(value)}
}

func (s *server) shown() (p page) {
	_ = s.use(s.run, func(r *run) error { return r.ask(s.t.Context(), request{look: func(*sim.Session) { p = r.page() }}) })
	return p
}

func TestARunFollowsEditsAndStillReplays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startPond(Setup{Follow: true})
		s.do(dig, buy)
		fish := func() string { return s.state().Values["Fish"] }
		time.Sleep(time.Second)
		s.edit(setNet("rate", "0"))
		before := fish()
		time.Sleep(time.Second)
		want(t, "the fish a second after their rate went to 0", fish(), before)

		s.edit(setNet("rate", "Nothing"))
		want(t, "why it is behind", s.shown().Behind, "the project has problems")
		s.edit(setNet("rate", "1 / (Farm.owned - 1)"))
		if why := s.shown().Behind; !strings.Contains(why, "would fail") {
			t.Errorf("an edit that divides by zero is behind for %q", why)
		}
		s.edit(setNet("rate", "0"))
		want(t, "updates, once the project is as it was", s.shown().Updates, 1)
		s.edit(setNet("rate", "100"))

		s.reopen(true)
		time.Sleep(time.Minute)
		s.edit(setNet("cost", "7"))
		s.shutDown()
		s.open()
		s.do(dig)
		want(t, "updates", s.shown().Updates, 3)
		s.do(stop)
		s.holds(s.run)

		from := must(s.Record(t.Context(), s.run))
		for _, tick := range []int64{200, 30, from.Replay.End.Ticks, 90} {
			moment := must(s.Visit(t.Context(), from.Run.ID, Visit{Tick: tick}))
			want(t, "whether the tick has another project", moment.Project != nil, tick >= 60)
			s.run = must(s.Branch(t.Context(), from, tick, "", "", true, noYield))
			want(t, "the hash of a branch", s.state().Hash, moment.Hash)
			s.holds(s.run)
		}

		create := func(p *graph.Project) (string, error) {
			return s.store.Projects.Create(context.Background(), "", p, "")
		}
		_, imported, err := s.Import(t.Context(), must(replay.Parse(from.Replay.Encode())), create, noYield)
		want(t, "importing", err, nil)
		want(t, "the hashes of the import", s.holds(imported), s.holds(from.Run.ID))
	})
}

func TestAScriptsRunChangesOnlyOnTheCommand(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startPond(Setup{})
		s.do(dig, buy)
		s.edit(setNet("name", "Net"))
		want(t, "Farms before the command", s.state().Values["Farm.owned"], "1")
		s.do(update)
		want(t, "Nets after it", s.state().Values["Net.owned"], "1")

		s.edit(setNet("name", "Trawler"))
		want(t, "following", s.SetFollowing(t.Context(), s.run, true), nil)
		time.Sleep(framePeriod)
		want(t, "Trawlers once it follows", s.state().Values["Trawler.owned"], "1")
		s.holds(s.run)
	})
}

func TestAnUpdateOpensARoomAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := playRoom(t, func(*server) {})
		time.Sleep(time.Second)
		project, _, _ := s.store.Projects.Latest(t.Context(), s.project)
		world := project.Graphs[1]
		s.edit(graph.Edit{Op: "addNode", Graph: world.ID, Value: []byte(`{"id": "gems", "type": "world.resource", "x": 0, "y": 0, "values": {"name": "Gems", "initial": "3"}}`)})
		want(t, "Gems before the command", s.state().Values["Gems"], "")
		s.do(update)
		want(t, "Gems after it", s.state().Values["Gems"], "3")
		var told []lockstep.Event
		want(t, "attending", s.Attend(t.Context(), s.run, "ada", "", 0, func(events []lockstep.Event) error { told = events; return nil }), nil)
		want(t, "what a page of the old project is told", told[0].Name, lockstep.UpdatedEvent)
		time.Sleep(time.Second)
		s.holds(s.run)
	})
}
