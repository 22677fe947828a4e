package sim_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

func TestAKnownHorizonSavesWorkAndLeavesTheChartAlone(t *testing.T) {
	for _, seconds := range []int64{1, 59, 60, 61, 119, 120, 7200, 86400} {
		var charts [2]view.Chart
		var work [2]int64
		for i, limit := range []sim.Limit{{Ticks: 60 * seconds}, {For: time.Duration(seconds) * time.Second}} {
			s := begin(t, mine, sim.Options{Chart: true})
			s.Run(limit)
			s.Chart(&charts[i])
			work[i] = sim.Work(s)
		}
		if !reflect.DeepEqual(charts[0], charts[1]) {
			t.Errorf("over %d s the chart has %d points with a horizon, and %d without", seconds, len(charts[0].Ticks), len(charts[1].Ticks))
		}
		if seconds == 86400 && 2*work[0] > work[1] {
			t.Errorf("a day takes %d work with a horizon, and %d without", work[0], work[1])
		}
	}
}

func TestTheChartEndsOnTheLastTick(t *testing.T) {
	for status, text := range map[sim.Status]string{
		sim.Running: "",
		sim.Failed:  "\nlate: when condition=tick >= 63\nx: expect condition=false\nlate -> x",
		sim.Finished: chain + `
			delay: delay seconds=1.05
			end: endSimulation
			dispose: disposeWorld
			begin -> delay -> end -> dispose
			end.world -> dispose.world`,
	} {
		s := begin(t, mine+text, sim.Options{Chart: true})
		advance(s, 1050*time.Millisecond)
		var chart view.Chart
		s.Chart(&chart)
		if last := len(chart.Ticks) - 1; s.Status() != status || chart.Ticks[last] != 63 || chart.Amounts[0].Values[last] != "1.05" {
			t.Errorf("%s: the run is %s, with %v at %v", status, s.Status(), chart.Amounts[0].Values, chart.Ticks)
		}
	}
}

func TestARefusalNeverRoundsAPriceDownToTheBank(t *testing.T) {
	s := begin(t, "gold: resource name=Gold | initial=10\nhut: upgrade name=Hut | currency=Gold | cost=10.0000001", sim.Options{})
	advance(s, time.Second)
	if err := s.Apply(sim.Command{Type: "buy", Item: "Hut"}); err == nil || !strings.Contains(err.Error(), "costs 10.000001 Gold") {
		t.Errorf("got %v", err)
	}
}
