package manual

const (
	crew = `people: resource name=People | initial=5.9
		farmer: job name=Farmer | workers=People | max=3
		cutter: job name=Cutter | workers=People
		s: start
		a: assign job=Farmer | count=9
		b: assign job=Cutter | count=9
		s -> a -> b`
	// kiln ends in an Extra that lacks its kind.
	kiln = `sand: resource name=Sand | initial=500
		glass: resource name=Glass
		ash: resource name=Ash | cap=4
		kiln: generator name=Kiln | currency=Sand | owned=1 | consumes=Sand | use=1 | produces=Glass | rate=1
		x: extra target=Kiln | resource=Ash | amount=1 | kind=`
)

var people = []example{
	{"an Offline Cap of 2 hours, a day makes {Gold} Gold", 86_400 * second, wage + "p: player name=P | visits=2 | stay=1h | offlineRate=0.5 | offlineCap=2h"},
	{"and it gets {Farmer.assigned}. Assign 9 to a Cutter job, and it gets the other {Cutter.assigned}. `People.free` is then {X}", second, crew + after(0, "People.free")},
	{"If 3 of those People leave, the Farmer keeps {Farmer.assigned}", second, crew + "\nc: change resource=People | amount=-3\nb -> c"},
	{"They stop at {Red} Red and {Blue} Blue", second, "r: resource name=Red\nb: resource name=Blue\ni: income resource=Red, Blue | rate=420\ns: store resources=Red, Blue | cap=90"},
	{"as an `output`, a minute makes {Glass} Glass", 60 * second, kiln + "output"},
	{"As a `byproduct`, it makes {Glass} Glass", 60 * second, kiln + "byproduct"},
}
