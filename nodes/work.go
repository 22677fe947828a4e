package nodes

import (
	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/check"
	"tickloom/sim/bytecode"
)

// workNodes put workers to jobs, and resources in stores.
func workNodes() []declaration {
	thing := pin("thing", graph.Ref, "This definition, or with a Table the whole group.")
	return []declaration{{
		ID: "world.job", Title: "Job", Keywords: "worker villager assign labour profession", Kind: bytecode.Job,
		Help: "Occupies whole units of a resource, each of which then produces. If the resource falls, the last jobs lose theirs first.",
		Inputs: ports(name("What formulas and players call it.").required().starting("Job"),
			things("workers", "The resource that it occupies, such as People.").single().required(),
			things("produces", "A resource, or a generator."), number("rate", "0", "What each worker makes a second.").live().starting("1"),
			things("consumes", "A resource that the workers need.").advanced(), number("use", "0", "What each worker consumes a second.").live().advanced(),
			number("max", "", "The most workers that it can have.").live().advanced(), tableRows, perSeat),
		Outputs: ports(thing),
		Spends:  []string{"workers", "consumes"},
		Define: func(p place) {
			if workers := p.Stocks("workers"); len(workers) > 1 {
				p.At("workers").Problem(severalWorkforces)
			} else {
				p.Thing().Members = workers
			}
			defineOutputs(p, "produces")
			p.Thing().Inputs = terms(p, "consumes", bounded(p, "use", notNegative), bytecode.None)
			p.Thing().Max = limit(p, "max")
		},
	}, {
		ID: "world.store", Title: "Store", Keywords: "storage warehouse barn shared cap inventory", Kind: bytecode.Warehouse,
		Help: "A cap that several resources share. Their total never passes it.",
		Inputs: ports(things("resources", "The resources that it holds.").required(), number("cap", "", "The most that they can come to together.").live().required().starting("100"),
			name("A name, so that formulas can read it.").advanced(), tableRows, perSeat),
		Outputs: ports(thing),
		Spends:  []string{"resources"},
		Derived: []check.Derived{{Field: bytecode.Cap, From: func(t *bytecode.Thing) []bytecode.Code { return []bytecode.Code{t.Cap} }}},
		Define: func(p place) {
			p.Thing().Cap = bounded(p, "cap", notNegative)
			for _, id := range p.Things("resources", bytecode.Storable) {
				switch member := &p.Program.Things[id]; member.Store {
				case bytecode.None:
					member.Store, p.Thing().Members = p.ThingID(), append(p.Thing().Members, id)
				case p.ThingID():
				default:
					p.At("resources").Problem(storedTwice, p.NameOf(id))
				}
			}
		},
	}}
}

// assigning moves workers.
func assigning() declaration {
	return declaration{
		ID: "gameplay.assign", Title: "Assign", Keywords: "worker job hire release fire",
		Help:    "Gives a job as many of a count of workers as are free. A negative count releases them.",
		Inputs:  ports(flowIn, things("job", "Which job.").single().required(), number("count", "1", "How many.")),
		Outputs: ports(flowOut, pin("moved", graph.Number, "How many were assigned or released.")),
		Does:    bytecode.Assign,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Assign, p.OneRef("job", bytecode.Staffed).ID, p.As("count", bytecode.Number).ID)
			p.Give("moved")
			p.Follow("next")
		},
	}
}

var (
	severalWorkforces = reason.Declare("several_workforces", "a job takes its workers from one resource")
	storedTwice       = reason.Declare("stored_twice", "{name} is in another store already, and can be in only one")
)
