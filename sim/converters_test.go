package sim_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/num"
)

// converter is the sketch of one that is owned, and turns use of one stock into rate of another.
func converter(name, use, from, rate, to string) string {
	return fmt.Sprintf("\n%[1]s: generator name=%[1]s | currency=Gold | owned=1 | use=%s | consumes=%s | rate=%s | produces=%s", name, use, from, rate, to)
}

func stocks(list ...string) (text string) {
	for _, stock := range append(list, "Gold") {
		name, _, _ := strings.Cut(stock, " ")
		text += "\n" + name + "s: resource name=" + stock
	}
	return text
}

// recording records formulas, as R0, R1 and so on, after some seconds.
func recording(seconds string, formulas ...string) string {
	text, path := "\nwhen: when condition=time >= "+seconds, "\nwhen"
	for i, f := range formulas {
		text, path = text+fmt.Sprintf("\nr%[1]d: record name=R%[1]d | value=round((%s) * 1e20) / 1e20", i, f), path+fmt.Sprint(" -> r", i)
	}
	return text + path
}

func TestWhatArrivesOnATickCanBeUsedOnIt(t *testing.T) {
	const ore = "\ndig: income resource=Ore | rate=6"
	play(t, []scene{
		{"a small buffer does not hold a chain back", stocks("Coal | initial=1M", "Steam | cap=10") +
			converter("Boiler", "1", "Coal", "900", "Steam") + converter("Press", "600", "Steam", "600", "Gold"), 6000, "Gold=60000; Steam=10"},
		{"nor does none at all", stocks("Coal | initial=1M", "Steam | cap=0") +
			converter("Boiler", "1", "Coal", "1e40", "Steam") + converter("Press", "600", "Steam", "600", "Gold"), 6000, "Gold=60000; Steam=0"},
		{"a converter fills a store that also drains", stocks("Grain | initial=1M", "Flour | cap=50") + converter("Mill", "1", "Grain", "9", "Flour") +
			"\neat: income resource=Flour | rate=-6\nm: milestone name=Full | when=Flour >= 50", 3600, "Full=1000; Flour=50"},
		{"drains are served first", stocks("Ore") + ore + "\nrust: income resource=Ore | rate=-4" + converter("A", "8", "Ore", "8", "Gold"), 60, "Gold=2; Ore=0"},
		{"paces rise together", stocks("Ore", "Iron") + ore + converter("A", "4", "Ore", "1", "Gold") + converter("B", "8", "Ore", "1", "Iron"), 60, "Gold=0.5; Iron=0.5"},
		{"one that is held back elsewhere leaves its share", stocks("Ore", "Iron | cap=0") + ore + "\nrust: income resource=Iron | rate=-1" +
			converter("A", "8", "Ore", "8", "Gold") + converter("B", "8", "Ore", "8", "Iron"), 60, "Gold=5; Ore=0"},
		{"overflow counts, and takes the room first", stocks("Ore | initial=9", "Iron | cap=1") + "\nrain: income resource=Iron | rate=60" +
			converter("A", "1", "Ore", "1", "Iron") + recording("1", "Iron.rate", "Iron.earned", "Iron.lifetime"), 60, "Ore=9; R0=60; R1=60; R2=60"},
		{"a loop makes nothing from nothing", stocks("Ore", "Iron") + converter("A", "1", "Ore", "2", "Iron") + converter("B", "1", "Iron", "2", "Ore") +
			recording("1", "A.output"), 600, "Ore=0; Iron=0; R0=0"},
		{"what closes a loop waits a tick", stocks("Seed | initial=1") + converter("A", "6000", "Seed", "12000", "Seed"), 3, "Seed=8"},
		{"a loop that loses goods waits for nothing", stocks("Ore | cap=10", "Slag | cap=10") + "\ndig: income resource=Ore | rate=3000" + converter("A", "20000", "Ore", "10000", "Gold") +
			"\nx: extra target=A | kind=output | resource=Slag | amount=5000" + converter("B", "10000", "Slag", "10000", "Ore") + recording("9", "Gold", "Gold.rate"), 600, "R0=18000; R1=2000"},
		{"one that keeps them all needs some to go round", stocks("Ore", "Iron") + converter("A", "3", "Ore", "1", "Iron") + converter("B", "1", "Iron", "3", "Ore") +
			"\nx: extra target=A | kind=output | resource=Gold | amount=1", 600, "Gold=0"},
		{"a loop that passes a full barn waits for nothing", stocks("Coal | initial=1M", "Steam | cap=0") + converter("Boiler", "600", "Coal", "600", "Steam") +
			converter("Press", "600", "Steam", "1", "Gold") + "\nx: extra target=Press | kind=output | resource=Coal | amount=300", 60, "Gold=1; Coal=999700"},
		{"cycles that end together pass goods on", stocks("Ore | cap=1", "Iron | cap=1") +
			"\nboat: generator name=Boat | currency=Gold | owned=1 | produces=Ore | rate=8 | cycle=1" +
			converter("B", "8", "Iron", "8", "Gold") + " | cycle=1" + converter("A", "8", "Ore", "8", "Iron") + " | cycle=1" + recording("2", "Gold.rate"), 120, "Gold=16; R0=8"},
		{"a rebate on a converter's own output comes a tick late", stocks("Ore") + ore + converter("A", "100", "Ore", "100", "Gold") +
			"\nrebate: income resource=Ore | rate=A.output / 2" + recording("9", "A.output"), 600, "R0=12"},
	})
}

func TestRatesCountConsumersAtThePaceOfTheirSupply(t *testing.T) {
	farm := converter("Farm", "1", "Ore", "10", "Gold") + " | cycle=5"
	rates := recording("21", "Gold.rate", "Farm.output", "Ore.rate")
	play(t, []scene{
		{"a starved cycle", stocks("Ore") + farm + rates + "\nm: milestone name=Earning | when=Gold.rate > 0", 3600, "R0=0; R1=0; R2=0; Earning="},
		{"one that is covered", stocks("Ore | initial=5") + farm + rates, 3600, "R0=2; R1=2; R2=-0.2"},
		{"one on half supply", stocks("Ore") + farm + rates + "\ndig: income resource=Ore | rate=0.1", 3600, "R0=1; R1=1; R2=0"},
		{"one that has only what another leaves", stocks("Ore", "Iron") + farm + rates + "\ndig: income resource=Ore | rate=0.15" + converter("A", "0.1", "Ore", "1", "Iron"), 3600, "R0=0.5; R2=0"},
		{"one whose store holds half a cycle", stocks("Ore | cap=0.5") + farm + rates + "\ndig: income resource=Ore | rate=1", 3600, "R0=1"},
		{"one with no room", stocks("Ore | initial=99", "Iron | cap=20") + strings.Replace(farm, "produces=Gold", "produces=Iron", 1) + rates, 3600, "R1=0; R2=0"},
		{"one whose deliveries overflow", stocks("Ore | cap=10") + converter("Farm", "20", "Ore", "20", "Gold") + rates +
			"\nboat: generator name=Boat | currency=Gold | owned=1 | produces=Ore | rate=100 | cycle=10", 3600, "R0=1; R2=9"},
		{"a continuous one between deliveries", stocks("Ore") + converter("Farm", "10", "Ore", "10", "Gold") + rates +
			"\nboat: generator name=Boat | currency=Gold | owned=1 | produces=Ore | rate=5 | cycle=5", 3600, "R0=1; R2=0"},
	})
}

func TestAPaceThatDependsOnItselfIsAProblem(t *testing.T) {
	text := stocks("Ore | cap=9", "Iron | cap=9") + converter("A", "1", "Ore", "C.output", "Iron") + converter("B", "1", "Iron", "1", "Ore") + converter("C", "1", "Ore", "1", "Gold")
	if problems := nodes.Check(sketch.Project(text)); len(problems) != 1 || !strings.Contains(problems[0].Message, "depends on itself") {
		t.Errorf("got %v", problems)
	}
}

// A network is stocks S0, S1 and so on, and converters that each count their work in a stock of their own.
type network struct {
	inventor
	caps, gains, drains []num.Number
	// flows holds what each converter adds to each stock at full pace, or takes from it.
	flows [][]num.Number
}

func inventNetwork(t *testing.T, seed uint64, looped bool) *network {
	n := &network{inventor: inventor{Rand: rand.New(rand.NewPCG(seed, 5))}}
	size := func(choices ...string) num.Number { return number(t, n.oneOf(choices...)) }
	count := 3 + n.IntN(4)
	for i := range count {
		n.caps, n.gains, n.drains = append(n.caps, size("0", "0.5", "10", "1e9")), append(n.gains, size("0", "0", "7", "300")), append(n.drains, size("0", "0", "0", "11"))
		n.line("s%[1]d: resource name=S%[1]d | initial=%s%s", i, n.oneOf("0", "0", "3"), map[bool]string{true: " | cap=" + n.caps[i].String()}[n.caps[i].Cmp(num.FromInt(99)) < 0])
		n.line("i%[1]d: income resource=S%[1]d | rate=%s\nd%[1]d: income resource=S%[1]d | rate=-%[3]s", i, n.gains[i], n.drains[i])
	}
	for c := range 2 + n.IntN(5) {
		flows, order, cut := make([]num.Number, count), n.Perm(count), 1+n.IntN(count-1)
		n.line("w%[1]d: resource name=W%[1]d\nc%[1]d: generator name=C%[1]d | currency=W%[1]d | owned=1 | produces=W%[1]d | rate=60", c)
		for place := range count {
			i, kind := place, "output"
			if looped {
				i = order[place]
			}
			if place != cut-1 && n.IntN(3) > 0 {
				continue
			}
			flows[i] = size("1", "3", "7", "100", "900")
			amount := flows[i]
			if place < cut {
				kind, flows[i] = "input", amount.Neg()
			}
			n.line("x%d_%d: extra target=C%[1]d | kind=%[3]s | resource=S%[2]d | amount=%[4]s", c, i, kind, amount)
		}
		n.flows = append(n.flows, flows)
	}
	return n
}

// check holds one tick to the rules, and counts the converters that were slowed.
func (n *network) check(t *testing.T, before, after map[string]string, looped bool) (slowed int, fault string) {
	sixty, big := num.FromInt(60), num.FromInt(1e4)
	change := func(name string) num.Number { return number(t, after[name]).Sub(number(t, before[name])) }
	for i := range n.caps {
		name := fmt.Sprint("S", i)
		there, taken, added := number(t, before[name]).Mul(sixty).Add(n.gains[i]).Sub(n.drains[i]), num.Number{}, num.Number{}
		for c, flows := range n.flows {
			if flow := flows[i].Mul(change(fmt.Sprint("W", c))); flow.Sign() < 0 {
				taken = taken.Sub(flow)
			} else {
				added = added.Add(flow)
			}
		}
		none := func(x num.Number) bool { return near(t, x, num.Number{}, big, "1e-22") }
		want, limit := there.Add(added).Sub(taken), n.caps[i].Mul(sixty)
		switch got := number(t, after[name]).Mul(sixty); {
		case want.Sign() < 0 && none(taken) && got.IsZero(), want.Cmp(limit) > 0 && none(added) && got.Cmp(limit) == 0:
		case !none(got.Sub(want)):
			return 0, fmt.Sprintf("%s holds %s sixtieths, but its flows come to %s", name, got, want)
		}
	}
	for c, flows := range n.flows {
		explained := near(t, change(fmt.Sprint("W", c)), num.FromInt(1), big, "1e-22")
		if !explained {
			slowed++
		}
		for i, flow := range flows {
			held := number(t, after[fmt.Sprint("S", i)])
			explained = explained || flow.Sign() < 0 && (held.IsZero() || looped) || flow.Sign() > 0 && held.Cmp(n.caps[i]) == 0
		}
		if !explained {
			return 0, fmt.Sprintf("C%d is slowed, though no input is empty and no output full", c)
		}
	}
	return slowed, ""
}

func TestRandomNetworksLoseNothingAndWaitForNothing(t *testing.T) {
	slowed, steady := 0, uint64(0)
	for seed := range 4 * *economies {
		looped := seed%4 == 3
		n := inventNetwork(t, seed, looped)
		s := begin(t, n.String(), sim.Options{})
		for tick := 1; tick <= 12; tick++ {
			before := s.State().Values
			advance(s, time.Second/60+1)
			count, fault := n.check(t, before, s.State().Values, looped)
			if slowed += count; fault != "" || s.Status() != sim.Running {
				t.Fatalf("seed %d, tick %d: %s %v\n%s", seed, tick, fault, s.State().Error, n.String())
			}
		}
		if looped {
			continue
		}
		advance(s, time.Minute)
		work := sim.Work(s)
		if advance(s, time.Minute); sim.Work(s)-work < 30_000 {
			steady++
		} else {
			t.Errorf("seed %d: a steady minute took %d instructions: %v\n%s", seed, sim.Work(s)-work, s.State().Values, n.String())
		}
	}
	if slowed < 20*int(*economies) || steady == 0 {
		t.Errorf("converters were slowed only %d times, which proves too little", slowed)
	}
}
