package lockstep

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"tickloom/sim/view"
)

// diverge slips an action into the next turn that one tab gets.
func diverge(b *tab, action string) {
	b.tamper = func(e *Event) {
		if e.Name == TurnEvent {
			e.Data = bytes.Replace(e.Data, []byte("}"), []byte(`,"commands":[{"type":"action","seat":2,"name":"`+action+`","point":[0,0]}]}`), 1)
			b.tamper = nil
		}
	}
}

func TestADivergingClientIsAnnouncedRestoredAndAtLastPutOut(t *testing.T) {
	n := play(t, 2, usual)
	a, b := n.tabs[0], n.tabs[1]
	for repair := 1; repair <= maxRepairs; repair++ {
		diverge(b, "Dig")
		n.pass(3 * time.Second)
		want(t, "desyncs that the other is told of", len(a.status.Desyncs), repair)
		told := a.status.Desyncs[repair-1]
		want(t, "the desync", *told, Desync{Turn: int64(30*repair - 10), Who: "Player 2", Repair: repair, Difference: told.Difference})
		want(t, "the report", *told.Difference, Difference{Turn: told.Difference.Turn, Name: "Gold[2]", Referee: "0", Client: "1"})
		want(t, "agreeing again", a.status.Seats[1].Agreed > told.Turn, true)
		n.wantOneHash()
	}
	diverge(b, "Dig")
	n.pass(3 * time.Second)
	want(t, "put out", strings.Contains(b.closed, "three repairs"), true)
	want(t, "the seat", a.status.Seats[1].Name, "")
	want(t, "the other going on", a.Turn() > b.Turn()+10, true)
	n.wantOneHash()
}

func TestAReportNamesAUnitsField(t *testing.T) {
	n := play(t, 2, usual, "ant: unitKind name=Ant | fields=hp = 9", "go: start", "hatch: spawn kind=Ant | count=3", "go -> hatch",
		"hit: action name=Hit | takes=point", "each: eachUnit kind=Ant | where=unit.id = 2", "hurt: setField field=hp | value=4", "hit -> each.body -> hurt")
	diverge(n.tabs[1], "Hit")
	n.pass(3 * time.Second)
	got := *n.tabs[0].status.Desyncs[0].Difference
	want(t, "the report", got, Difference{got.Turn, "Ant 2's hp", "9", "4"})
}

func TestLookingOnOneClientChangesNoHash(t *testing.T) {
	n := play(t, 2, usual, "luck: formula name=Luck | formula=random()")
	for i := range 50 {
		session := n.tabs[1].Session()
		session.Inspect(&view.Run{Seat: i%2 + 1})
		session.Chart(&view.Chart{})
		session.Probe(&view.Probe{Place: view.Place{Graph: "w", Node: "luck"}, Port: "value"})
		session.State()
		n.tabs[0].Command(dig(i))
		n.pass(TurnSpan)
	}
	want(t, "desyncs", len(n.room.desyncs), 0)
	n.wantOneHash()
}

func TestTheFirstDifference(t *testing.T) {
	for _, c := range []struct {
		referee, client string
		want            Difference
	}{
		{`{"a": 1, "b": 2, "c": 3}`, `{"a": 1, "b": 5, "c": 6}`, Difference{0, "b", "2", "5"}},
		{`{"n": 9007199254740993}`, `{"n": 9007199254740992}`, Difference{0, "n", "9007199254740993", "9007199254740992"}},
		{`{"things": [{"at": "w/gold", "v": "1"}]}`, `{"things": [{"at": "w/gold", "v": "2"}]}`, Difference{0, "things[w/gold].v", "1", "2"}},
		{`{"x": [1, 2]}`, `{"x": [1]}`, Difference{0, "x[1]", "2", "nothing"}},
		{`{}`, `{"flows": [{"at": "f"}]}`, Difference{0, "flows", "nothing", `[{"at":"f"}]`}},
	} {
		want(t, c.referee, *firstDifference("", decodeTree([]byte(c.referee)), decodeTree([]byte(c.client))), c.want)
		want(t, "with itself", firstDifference("", decodeTree([]byte(c.client)), decodeTree([]byte(c.client))), nil)
	}
}
