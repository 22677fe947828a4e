package flowmap

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/internal/dev/sketch"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(id string) *graph.Project { return must(examples.Example{ID: id}.Project()) }

func arrowsOf(m *Map) (list []string) {
	for _, a := range m.Arrows {
		list = append(list, a.from.Name+" "+string(a.Verb)+" "+a.to.Name)
	}
	slices.Sort(list)
	return list
}

func TestEachKindOfThingHasItsArrows(t *testing.T) {
	const stocks = "gold: resource name=Gold\nore: resource name=Ore\n"
	const mine = "mine: generator name=Mine | currency=Gold | produces=Ore\n"
	const mined = "Gold pays Mine; Mine makes Ore"
	for _, c := range []struct{ name, world, want string }{
		{"a converter", "g: generator name=Mint | currency=Ore | produces=Gold | consumes=Ore | use=1", "Mint makes Gold; Ore feeds Mint; Ore pays Mint"},
		{"a drain points away from its stock", "i: income name=Tax | resource=Gold | rate=-1", "Gold makes Tax"},
		{"a by-product", mine + "x: extra target=Mine | kind=byproduct | resource=Gold | amount=1", "Gold pays Mine; Mine makes Gold; Mine makes Ore"},
		{"a recipe", "r: recipe name=Melt | takes=Ore: 2 | gives=Gold", "Melt makes Gold; Ore feeds Melt"},
		{"a recipe that takes nothing", "r: recipe name=Pan | gives=Gold | seconds=1", "Pan makes Gold"},
		{"a loot", "t: table rows=gives/Gold/Ore\nl: loot name=Chest | takes=Gold: 5\nt.rows -> l.rows", "Chest makes Gold; Chest makes Ore; Gold feeds Chest"},
		{"a job", "j: job name=Digger | workers=Gold | produces=Ore", "Digger makes Ore; Gold staffs Digger"},
		{"a store", "s: store name=Barn | resources=Gold, Ore | cap=9", "Gold fills Barn; Ore fills Barn"},
		{"a prestige", "p: prestige name=Sell | gives=Gold | gain=Ore | resets=Ore", "Ore sways Sell; Sell makes Gold; Sell resets Ore"},
		{"a modifier", mine + "m: modifier label=Luck | target=Mine | factor=Gold", "Gold pays Mine; Gold sways Luck; Luck boosts Mine; Mine makes Ore"},
		{
			"an upgrade of a formula", "f: formula name=F | formula=2\nu: upgrade name=Up | currency=Ore | target=F\ni: income name=Pay | resource=Gold | rate=F + 1",
			"Ore pays Up; Pay makes Gold; Up boosts Pay",
		},
		{
			"a flow", "a: action name=Trade\nb: branch condition=Ore > 1\nc: change resource=Ore | amount=-1\nd: change resource=Gold | amount=3\na -> b\nb.true -> c -> d",
			"Ore changes Trade; Trade changes Gold",
		},
		{"what is given at the start", "s: start\nc: change resource=Gold | amount=1\ns -> c", ""},
		{"seats", "s: seats count=2\nw: resource name=Wood | perSeat=true\ni: income name=Chop | resource=Wood | perSeat=true", "Chop makes Wood"},
		{"a project with a problem", mine + "i: income resource=Nothing | rate=1 +", mined},
	} {
		if got := strings.Join(arrowsOf(must(New(sketch.Project(stocks+c.world), Options{}))), "; "); got != c.want {
			t.Errorf("%s has the arrows %q, want %q", c.name, got, c.want)
		}
	}
}

func overlap(a, b *Box) bool { return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H }

func checkTidy(t *testing.T, name string, m *Map) {
	t.Helper()
	for i, a := range m.Boxes {
		if a.X < -1 || a.Y < -1 || a.X+a.W > m.Width || a.Y+a.H > m.Height {
			t.Errorf("%s: %s lies outside the Map", name, a.Name)
		}
		for _, b := range m.Boxes[:i] {
			if overlap(a, b) && a.frame != b {
				t.Errorf("%s: %s overlaps %s", name, a.Name, b.Name)
			}
		}
	}
	picture := m.SVG(nil, EitherTheme)
	if bytes.Contains(picture, []byte("NaN")) {
		t.Errorf("%s: the picture has a NaN", name)
	}
	for tokens := xml.NewDecoder(bytes.NewReader(picture)); ; {
		if _, err := tokens.Token(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
	}
}

func TestEveryExampleCanBeReadAtTheSizeAtWhichItOpens(t *testing.T) {
	const width, height = 900, 740
	for _, e := range append(examples.All(), examples.Starter) {
		m := must(New(example(e.ID), Options{Width: width, Height: height}))
		if scale := min(width/m.Width, height/m.Height); scale < 0.8 {
			t.Errorf("%s fits at %.2f", e.ID, scale)
		}
		checkTidy(t, e.ID, m)
		// Run takes it to the Play desk, where it has less height.
		if m = must(New(example(e.ID), Options{Width: 1100, Height: 520})); min(1100/m.Width, 520/m.Height) < 0.75 {
			t.Errorf("%s is %v by %v on the Play desk", e.ID, m.Width, m.Height)
		}
		checkTidy(t, e.ID, m)
	}
}

func TestARingOfGoodsTurnsBackFarFromTheirSource(t *testing.T) {
	const converter = ": generator currency=Power | use=1 | name="
	m := must(New(sketch.Project("power: resource name=Power\nwater: resource name=Water\nsun: income resource=Power\n"+
		"wheel"+converter+"Wheel | consumes=Water | produces=Power\npump"+converter+"Pump | consumes=Power | produces=Water"), Options{Width: 2000}))
	slices.SortFunc(m.Boxes, func(a, b *Box) int { return int(a.X - b.X) })
	var keys []string
	for _, b := range m.Boxes {
		keys = append(keys, b.Key)
	}
	if got := strings.Join(keys, " "); got != "sun power pump water wheel" {
		t.Errorf("from left to right they stand as %s", got)
	}
}

func TestAListsPriceDoesNotCrossWhatItMakes(t *testing.T) {
	const list = "gold: resource name=Gold\nore: resource name=Ore\nt: table rows=name/A/B\ng: generator currency=Gold | produces=%s\nt.rows -> g.rows"
	for made, faint := range map[string]bool{"Gold": true, "Ore": false} {
		m := must(New(sketch.Project(fmt.Sprintf(list, made)), Options{}))
		if price := m.Arrows[slices.IndexFunc(m.Arrows, func(a *Arrow) bool { return a.Verb == Pays })]; price.Faint != faint {
			t.Errorf("where the list makes %s, its price's arrow is faint: %t", made, price.Faint)
		}
	}
}

func TestArrowsThatCrossKeepTheirLabelsApart(t *testing.T) {
	const world = "a: resource name=A\nb: resource name=B\nx: recipe name=X | takes=A, B\ny: recipe name=Y | takes=A, B\nz: recipe name=Z | takes=A, B"
	for _, room := range []Options{{Width: 900, Height: 200}, {Width: 300, Height: 900}, {Width: 900, Height: 900}} {
		m := must(New(sketch.Project(world), room))
		for i, a := range m.Arrows {
			for _, b := range m.Arrows[:i] {
				if a.labelRect().meets(b.labelRect()) {
					t.Errorf("in %v by %v, the label of %s lies on that of %s", room.Width, room.Height, a.Key, b.Key)
				}
			}
		}
	}
}

func TestABrokenProjectStillHasATidyMap(t *testing.T) {
	random, broken := rand.New(rand.NewPCG(1, 2)), 0
	for _, e := range examples.All() {
		for trial := range 25 {
			p, open := example(e.ID), map[string]bool{}
			for range 3 {
				g := p.Graphs[random.IntN(len(p.Graphs))]
				at := random.IntN(len(g.Nodes))
				n, other := g.Nodes[at], g.Nodes[random.IntN(len(g.Nodes))]
				ports := []string{"rate", "cost", "produces", "consumes", "currency", "target", "name", "cap", "formula", "resource", "amount", "takes"}
				switch open[other.ID] = random.IntN(2) == 0; random.IntN(4) {
				case 0:
					g.Nodes = slices.Delete(g.Nodes, at, at+1)
				case 1:
					n.Type = other.Type
				default:
					for _, port := range ports {
						if n.Values[port] != "" && random.IntN(2) == 0 {
							n.Values[port] = []string{"", "1 +", other.Values["name"], n.Values["name"], "vec(1, 2)"}[random.IntN(5)]
						}
					}
				}
			}
			m := must(New(p, Options{Open: open, Width: float64(300 + random.IntN(1200))}))
			if checkTidy(t, fmt.Sprint(e.ID, " ", trial), m); m.Program() == nil {
				broken++
			}
		}
	}
	if broken < 100 {
		t.Errorf("only %d of the projects were broken", broken)
	}
}

func TestALongTableIsOneBoxThatOpens(t *testing.T) {
	p := sketch.Project("gold: resource name=Gold\nt: table name=Shop | rows=name\ng: generator currency=Gold | produces=Gold\nt.rows -> g.rows")
	for i := range 100 {
		p.Graphs[0].Nodes[1].Table = append(p.Graphs[0].Nodes[1].Table, []string{fmt.Sprint("Item ", i+1)})
	}
	closed := must(New(p, Options{}))
	if got := strings.Join(arrowsOf(closed), "; "); got != "Gold pays Shop; Shop makes Gold" || closed.Boxes[1].Rows != 100 {
		t.Errorf("closed, it has %d rows and the arrows %q", closed.Boxes[1].Rows, got)
	}
	open := must(New(p, Options{Open: map[string]bool{"g": true}}))
	arrows := arrowsOf(open)
	for _, want := range []string{"Item 1 makes Gold", "Item 60 makes Gold", "40 more makes Gold", "Gold pays Shop"} {
		if !slices.Contains(arrows, want) {
			t.Errorf("open, it lacks the arrow %q", want)
		}
	}
	checkTidy(t, "open", open)
}

func TestAQuickMapOfAVeryLongTableLooksAsTheWholeOneDoes(t *testing.T) {
	p := sketch.Project("gold: resource name=Gold\nt: table name=Shop | rows=name\ng: generator currency=Gold | produces=Gold\nt.rows -> g.rows")
	if must(New(p, Options{Quick: true})).Abridged {
		t.Error("a short project was abridged")
	}
	for i := range 2 * longTable {
		p.Graphs[0].Nodes[1].Table = append(p.Graphs[0].Nodes[1].Table, []string{fmt.Sprint("Item ", i+1)})
	}
	open := map[string]bool{"g": true}
	quick, whole := must(New(p, Options{Quick: true, Open: open})), must(New(p, Options{Open: open}))
	if !quick.Abridged || quick.Program() != nil || whole.Program() == nil || quick.Markup() != whole.Markup() || !strings.Contains(whole.Markup(), "940 more") {
		t.Errorf("abridged: %t, and the two differ:\n%s\n%s", quick.Abridged, quick.Markup(), whole.Markup())
	}
}

func TestNamesStayText(t *testing.T) {
	p := sketch.Project("gold: resource name=Gold")
	p.Graphs[0].Name, p.Graphs[0].Nodes[0].Values["name"] = "</title><script>", "<b a=\"&\x01"
	m := must(New(p, Options{}))
	if checkTidy(t, "names", m); strings.Contains(string(m.SVG(nil, DarkTheme))+m.Markup(), "<script") || strings.Contains(m.Markup(), "<b") {
		t.Error("a name became markup")
	}
}

func TestThePaletteIsThePages(t *testing.T) {
	tokens := string(must(os.ReadFile("../../static/css/tokens.css")))
	for token, colours := range palette {
		if !strings.Contains(tokens, fmt.Sprintf("--%s: light-dark(%s, %s);", token, colours[0], colours[1])) {
			t.Errorf("tokens.css has other colours for %s", token)
		}
	}
	if strings.Contains(Style(EitherTheme), "var(") {
		t.Error("the sheet uses a token that the palette lacks")
	}
}
