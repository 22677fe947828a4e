package report

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
)

const village = `
	gold: resource name=Gold
	wage: income resource=Gold | rate=random_rate
	luck: variable name=random_rate | initial=random(1, 1.01)
	junk: resource name=Junk
	drip: income resource=Junk | rate=1
	t: table name=Goals | rows=name,when,target/Rich,Gold >= 60,1min/Richer,Gold >= 300,10min/Richest,Gold >= 1M,20min
	goal: milestone
	t.rows -> goal.rows`

func write(t *testing.T, project *graph.Project, coreCount int, options Options) Report {
	t.Helper()
	job, _ := cores.New(cores.Limits{Cores: coreCount}).Begin("", cores.Unattended)
	runner, err := headless.NewRunner(project, sim.Limit{Ticks: 3600 * 60}, job)
	if err != nil {
		t.Fatal(err)
	}
	options.Seeds = 5
	plan, err := NewPlan(runner, options)
	if err != nil {
		t.Fatal(err)
	}
	made, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return made
}

var markup = regexp.MustCompile(`(?s)<style>.*?</style>|<[^>]*>`)

func wantWords(t *testing.T, made Report, phrases ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(markup.ReplaceAllString(string(made.HTML), " ")), " ")
	for _, phrase := range phrases {
		if !regexp.MustCompile(phrase).MatchString(text) {
			t.Errorf("no %q in: %s", phrase, text)
		}
	}
}

func TestAReportHasEveryPartAndIsTheSameOnAnyCores(t *testing.T) {
	older := sketch.Project(strings.NewReplacer("Gold >= 300", "Gold >= 120", "rate=1\n", "rate=2\nold: resource name=Dust\n").Replace(village))
	made := write(t, sketch.Project(village), 1, Options{Since: older, SinceName: "Monday"})
	wantWords(t, made,
		"first 1 h of the game, 5 times", "meets 1 of 3 targets", "Junk only piles up The player ends with 3.6K",
		"Rich 1 min (59 s|1 min) On target", `Richer 10 min 4 min 5\d s 5 min \d s early`, "Richest 20 min – Reached by 0%",
		"Milestone Base game p10 p50 p90 Reach", "Richest – – – 0%",
		"What changed since Monday", "Goals · Richer when Gold &gt;= 120 Gold &gt;= 300", "Income rate 2 1", "Dust node removed",
		`Richer Base game (2 min|1 min 59 s) 4 min 5\d s (3 min|2 min 5\d s) later`, "Map of w", "Base game: amounts")
	if again := write(t, sketch.Project(village), 4, Options{Since: older, SinceName: "Monday"}); !bytes.Equal(again.HTML, made.HTML) {
		t.Error("four cores give another file than one")
	}
	for _, bad := range []string{"NaN", "Inf", "ZgotmplZ", "<script", "src=", "href=", "url(http", "@import"} {
		if strings.Contains(strings.ReplaceAll(string(made.HTML), `href="#`, ""), bad) {
			t.Errorf("the file holds %s", bad)
		}
	}
}

func TestChangesFollowASheetsOwnNamesAndADistantTargetIsNoMiss(t *testing.T) {
	const sheet = "\nfar: milestone name=Far | when=false | target=21d\ns: table name=Shop | columns=name: Item | rows=,/Item,Price/"
	made := write(t, sketch.Project(village+sheet+"Tent,5/Hut,10/Mill,200"), 1, Options{Since: sketch.Project(village + sheet + "Hut,10/Mill,100")})
	wantWords(t, made, "Before Now Shop · Tent row added Shop · Mill Price 100 200 No milestone", "meets 1 of 3 targets", "Far 21 d – Beyond the horizon")
}

func TestUsersTextStaysText(t *testing.T) {
	const evil = `<x-evil a="1">'&`
	older, project := sketch.Project(village), sketch.Project(strings.NewReplacer("Junk", evil+"J", "Richest", evil+"R", "Goals", evil+"G").Replace(strings.Replace(village, "resource=Junk", "resource=[Junk]", 1)))
	project.Name, project.Graphs[0].Name, project.Scenarios = evil, evil, []graph.Scenario{{Name: evil}}
	page := string(write(t, project, 1, Options{Since: older, SinceName: evil}).HTML)
	if strings.Contains(page, "<x-evil") || strings.Contains(page, `a="1"`) || strings.Count(page, "&lt;x-evil") < 10 {
		t.Error(page)
	}
}

func TestWhatCannotRunIsSaidAndTheRestIsWritten(t *testing.T) {
	failing := sketch.Project(village + "\ne: every seconds=10min\nx: expect condition=false\ne -> x")
	made := write(t, failing, 1, Options{Since: sketch.Project("i: income resource=Nothing")})
	wantWords(t, made, "5 of 5 runs failed, the first at 10 min", "That version has problems", "On target")
	wantWords(t, write(t, sketch.Project("idle main\ns: start"), 1, Options{}), "No world ticks", "no milestones to time")
}

func TestAnOutputChartHoldsItsLinesWhileProductionHasStopped(t *testing.T) {
	made := write(t, sketch.Project(village+"\np: player name=Player | visits=48 | stay=1min | offlineCap=1min"), 1, Options{})
	wantWords(t, made, `Gold income 1(\.01)? Junk income 1 `)
}
