package flowmap

// A Kind is what a box stands for.
type Kind string

// The kinds. An event is the start of a flow that changes a stock.
const (
	Resource  Kind = "resource"
	Units     Kind = "units"
	Store     Kind = "store"
	Income    Kind = "income"
	Generator Kind = "generator"
	Job       Kind = "job"
	Recipe    Kind = "recipe"
	Loot      Kind = "loot"
	Prestige  Kind = "prestige"
	Upgrade   Kind = "upgrade"
	Modifier  Kind = "modifier"
	Event     Kind = "event"
	Milestone Kind = "milestone"
	Player    Kind = "player"
	Bot       Kind = "bot"
	Parameter Kind = "parameter"
)

// kinds is the table of kinds.
var kinds = map[Kind]struct {
	// node is the type that makes one, title what one is called, and icon a path on a grid of 24.
	node, title, icon string
	// opens is true if a short table of them begins with its rows shown.
	opens bool
}{
	Resource:  {"world.resource", "Resource", "M4.5 7c0-4 15-4 15 0s-15 4-15 0v10c0 4 15 4 15 0V7M4.5 12c0 4 15 4 15 0", true},
	Units:     {"world.unitKind", "Units", "M12 4l3.5 6h-7zM6.5 14l3.5 6H3zM17.5 14l3.5 6h-7z", true},
	Store:     {"world.store", "Store", "M4 20V9l8-5 8 5v11zM9 20v-7h6v7", true},
	Income:    {"world.income", "Income", "M3 17l6-6 4 4 8-8M15 7h6v6", true},
	Generator: {"world.generator", "Generator", "M3.5 20V4.5h4.5V13l6-4v4l6.5-4v11z", true},
	Job:       {"world.job", "Job", "M8.5 8a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M5 20a7 6 0 0114 0", true},
	Recipe:    {"world.recipe", "Recipe", "M9 4h6M10 4v6l-5.5 10h15L14 10V4M7.5 15h9", true},
	Loot:      {"world.loot", "Loot", "M4 19v-9a4 4 0 014-4h8a4 4 0 014 4v9zM4 12h16M12 10.5v4", true},
	Prestige:  {"world.prestige", "Prestige", "M12 3.5l2.7 5.6 6 .8-4.4 4.2 1.1 6L12 17.2l-5.4 2.9 1.1-6-4.4-4.2 6-.8z", true},
	Upgrade:   {"world.upgrade", "Upgrade", "M6 12l6-6 6 6M6 19l6-6 6 6", false},
	Modifier:  {"world.modifier", "Modifier", "M6.5 6.5l11 11M17.5 6.5l-11 11", false},
	Event:     {"", "Flow", "M13 3L5 14h6l-1 7 9-11h-6z", false},
	Milestone: {"world.milestone", "Milestone", "M6 21V4h12l-2.5 4.5L18 13H6", false},
	Player:    {"world.player", "Player", "M5 4l14 6.5-6 2.5-2.5 6z", false},
	Bot:       {"gameplay.autoBuy", "Auto Buy", "M5 9h14v10H5zM12 9V4.5M9.5 13v2M14.5 13v2", false},
	Parameter: {"data.parameter", "Parameter", "M4 8h16M4 16h16M9 5v6M15 13v6", false},
}

// holds reports whether boxes of the kind are drawn as vessels.
func (k Kind) holds() bool { return k == Resource || k == Units || k == Store }

// A Verb is what an arrow does.
type Verb string

// The verbs. Goods move along the first three: steadily, or each time that a flow runs.
const (
	Makes   Verb = "makes"
	Feeds   Verb = "feeds"
	Changes Verb = "changes"
	Staffs  Verb = "staffs"
	Boosts  Verb = "boosts"
	Fills   Verb = "fills"
	Sways   Verb = "sways"
	Pays    Verb = "pays"
	Resets  Verb = "resets"
)

// verbs is the table of verbs. Where arrows make a ring, those of later verbs are the ones that point back.
var verbs = []struct {
	verb Verb
	// does is said of its tail, and done of its head.
	does, done string
}{
	{Feeds, "Goes to", "Takes"},
	{Makes, "Makes", "Comes from"},
	{Changes, "Goes to", "Comes from"},
	{Staffs, "Works as", "Is staffed by"},
	{Boosts, "Multiplies", "Is multiplied by"},
	{Fills, "Is kept in", "Holds"},
	{Sways, "Affects", "Depends on"},
	{Pays, "Pays for", "Costs"},
	{Resets, "Resets", "Is reset by"},
}

func (v Verb) carries() bool { return v == Makes || v == Feeds || v == Changes }
