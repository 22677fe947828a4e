package nodes

import (
	"slices"
	"strings"
	"time"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// pacingNodes say how a world's time passes.
func pacingNodes() []declaration {
	return []declaration{{
		ID: "world.player", Title: "Player", Keywords: "session visit offline online day habit", Kind: bytecode.Player,
		Help: "The player's day. While they are away, production slows and Auto Buy rests. With no visits it is a real person, who comes and goes by command.",
		Inputs: ports(name("What formulas call it.").required().starting("Player"),
			number("visits", "", "How many a day, evenly from time 0.").starting("4"), number("stay", "10min", "The seconds that each visit lasts."),
			number("offlineRate", "1", "How fast production runs while they are away, where 1 is as fast as ever.").live(),
			number("offlineCap", "", "The seconds away after which production stops. Without it, it never does."),
			text("times", "Times of day to visit at, in place of Visits, such as 8:00, 12:30, 20:00.").advanced(),
			number("jitter", "", "The most seconds by which a visit comes early or late, by the seed.").advanced(), perSeat),
		Outputs: ports(pin("thing", graph.Ref, "The player.")),
		Define:  definePlayer,
	}, {
		ID: "world.precision", Title: "Precision", Keywords: "tolerance approximate interest skip fast", Kind: bytecode.Precision,
		Help:   "Makes it a rule of this world that a moving rate is read again only once it would differ by a share. Growth such as interest then skips.",
		Inputs: ports(number("tolerance", "0.001", "That share. At 0.001, a rate is never more than 0.1% out of date.")),
		Define: func(p place) {
			p.CheckAlone()
			p.Thing().Initial = p.Code("tolerance", bytecode.Number)
			if share, known := constant(p, p.Thing().Initial); known && (share.Sign() <= 0 || share.Cmp(num.FromInt(1)) >= 0) {
				p.At("tolerance").Problem(toleranceOutOfRange, share)
			}
		},
	}}
}

const secondsADay = 86_400

func definePlayer(p place) {
	p.CheckAlone()
	habits := &bytecode.Habits{
		Visits: startingAmount(p, "visits"), Stay: within(p, "stay", p.Code("stay", bytecode.Number), aboveZero), OfflineRate: bounded(p, "offlineRate", notNegative),
		OfflineCap: startingAmount(p, "offlineCap"), Jitter: startingAmount(p, "jitter"), Draw: p.Draw(),
	}
	p.Thing().Habits = habits
	for text := range strings.SplitSeq(p.Text("times"), ",") {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		at, err := time.Parse("15:04", text)
		if err != nil {
			p.At("times").Problem(notATimeOfDay, text)
		}
		habits.Times = append(habits.Times, int64(at.Hour()*3600+at.Minute()*60))
	}
	slices.Sort(habits.Times)
	habits.Times = slices.Compact(habits.Times)

	gap := num.Number{}
	if visits, known := constant(p, habits.Visits); known && visits.Sign() > 0 {
		gap = num.FromInt(secondsADay).Div(visits)
	}
	if times := habits.Times; len(times) > 0 {
		if habits.Visits != 0 {
			p.At("times").Problem(visitsAndTimes)
		}
		least := times[0] + secondsADay - times[len(times)-1]
		for i := 1; i < len(times); i++ {
			least = min(least, times[i]-times[i-1])
		}
		gap = num.FromInt(least)
	}
	if stay, known := constant(p, habits.Stay); known && !gap.IsZero() && stay.Cmp(gap.Settled()) > 0 {
		p.At("stay").Problem(stayTooLong, stay, gap.RoundPlaces(2))
	}
}

// constant is a routine's value, if it has one before the run.
func constant(p place, code bytecode.Code) (value num.Number, known bool) {
	if result := p.Plan.Planned(code).Result; code != 0 && result.Constant {
		return p.Plan.NumberOf(result), true
	}
	return value, false
}

var (
	toleranceOutOfRange = reason.Declare("tolerance_out_of_range", "the tolerance must be above 0 and below 1, such as 0.001, but it is {value}")
	notATimeOfDay       = reason.Declare("not_a_time_of_day", "{text:q} is not a time of day; write it as 8:00 or 20:30")
	visitsAndTimes      = reason.Declare("visits_and_times", "give either visits or times; empty one of them")
	stayTooLong         = reason.Declare("stay_too_long", "a stay of {stay} seconds is longer than the {gap} seconds between visits")
)
