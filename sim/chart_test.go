package sim_test

import (
	"reflect"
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
