package main

import (
	"cmp"
	"strings"

	"tickloom/sim/num"
	"tickloom/sim/view"
)

// savingRows says what each bot is saving for, and until when at the rates of the tick now.
func savingRows(picks []view.Saving, now int64) (rows [][]string) {
	const farOff = 1000 * 365 * 24 * 60 * 60
	for _, pick := range picks {
		lack := "short of " + strings.Join(pick.Short, " and ")
		switch seconds, err := num.Parse(pick.Wait); {
		case len(pick.Short) == 0:
			lack = "affordable now"
		case err != nil:
			lack += " for good, at today's rates"
		case seconds.Cmp(num.FromInt(farOff)) >= 0:
			lack += " for 1,000 years or more"
		default:
			ticks, _ := seconds.Mul(num.FromInt(60)).RoundPlaces(0).Int64()
			lack += " until " + worldTime(now+ticks, now) + ", which is in " + worldTime(ticks)
		}
		rows = append(rows, []string{pick.Item, lack})
	}
	return rows
}

var reasons = map[view.Reason]string{
	view.Beaten:   "beaten by ",
	view.Useless:  "of no use to the bot",
	view.AboveCap: "above the cap of its currency",
	view.TooDear:  "too dear",
	view.Locked:   "locked",
	view.LeftOut:  "left out by the bot's Where or Active",
	view.Unlisted: "among no Auto Buy's items",
}

func unboughtRows(things []view.Unbought) (rows [][]string) {
	for _, thing := range things {
		rows = append(rows, []string{thing.Name, cmp.Or(reasons[thing.Reason], string(thing.Reason)) + thing.Rival})
	}
	return rows
}
