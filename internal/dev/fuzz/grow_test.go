package fuzz

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
)

// everything has a little of all that a run can hold, so that most nodes find something to work on.
const everything = `
	seats: seats count=2
	gold: resource name=Gold | initial=50 | cap=1000
	gem: resource name=Gem | perSeat=true
	dig: income name=Dig | resource=Gold | rate=7
	rows: table name=Shop | rows=name,cost,rate/Farm,10,1/Mine,30,2.5
	shop: generator currency=Gold | produces=Gold | growth=1.2
	rows.rows -> shop.rows
	mill: generator name=Mill | currency=Gold | cost=5 | owned=1 | produces=Gem[1] | rate=1 | cycle=0.4 | consumes=Gold | use=2
	up: upgrade name=Up | currency=Gold | cost=20 | max=3 | target=Shop | factor=2
	layer: prestige name=Ascend | gives=Gem[1] | gain=Gold / 10 | resets=Gold, Farm
	goal: milestone name=Rich | when=Gold > 55
	bot: autoBuy among=Shop, Up | active=time > 1
	kind: unitKind name=Ant | fields=hp = 5, home: vec, foe: ref, busy: bool
	n: variable name=N
	f: variable name=F | type=fixed | initial=1
	v: variable name=V | type=vec
	r: variable name=R | type=ref
	p: parameter name=P | value=2
	start: start
	spawn: spawn kind=Ant | count=5 | pos=vec(random(0, 50), random(0, 50)) | owner=1
	loop: repeat count=9
	wait: wait seconds=0.5
	log: log message=turn | value=Gold
	save: buy item=Mine | count=9 | saveUp=true
	start -> spawn -> loop.body -> wait -> log
	loop -> save
	every: every seconds=0.3
	each: eachUnit kind=Ant
	near: nearestUnit kind=Ant
	aim: setField field=foe
	move: moveToward target=unit.foe | step=1
	every -> each.body -> aim -> move
	near.value -> aim.value
	poke: action name=Poke
	call: call function=fn | x=N
	note: record name=Last | value=N
	poke -> call -> note
	function fn
	in: input ports=x
	out: output ports=y | y=2
	pause: waitUntil condition=tick % 50 = 0
	in -> pause -> out
	idle main
	start: start
	make: makeWorld worldGraph=w
	begin: beginSimulation
	delay: delay seconds=2.2
	forward: fastForward seconds=1
	start -> make -> begin -> delay -> forward
	make.world -> begin.world`

// A plain project skips, so what is added to it is held to the stepper.
const plain = `
	gold: resource name=Gold | initial=5
	dig: income resource=Gold | rate=3
	farm: generator name=Farm | currency=Gold | cost=4 | produces=Gold | rate=1
	start: start`

func stocks() []*graph.Project {
	list := []*graph.Project{sketch.Project(everything), sketch.Project(plain)}
	for _, example := range examples.All() {
		list = append(list, must(example.Project()))
	}
	return list
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// grow changes a project once for each three genes, and keeps the changes that leave it free of problems.
// So the checks meet many wrong projects, and a fuzzer that drops genes drops changes.
func grow(project *graph.Project, genes []byte) *graph.Project {
	for gene := range slices.Chunk(genes, 3) {
		var seed [32]byte
		copy(seed[:], gene)
		dice := rand.New(rand.NewChaCha8(seed))
		for range 4 {
			m := mutation{Rand: dice, project: clone(project)}
			if m.mutate(); len(nodes.Check(m.project)) == 0 {
				project = m.project
				break
			}
		}
	}
	return project
}

func clone(project *graph.Project) *graph.Project {
	p := *project
	p.Graphs = nil
	for _, g := range project.Graphs {
		own := &graph.Graph{ID: g.ID, Profile: g.Profile, Wires: slices.Clone(g.Wires)}
		for _, n := range g.Nodes {
			c := &graph.Node{ID: n.ID, Type: n.Type, Values: map[string]string{}}
			maps.Copy(c.Values, n.Values)
			for _, row := range n.Table {
				c.Table = append(c.Table, slices.Clone(row))
			}
			own.Nodes = append(own.Nodes, c)
		}
		p.Graphs = append(p.Graphs, own)
	}
	return &p
}

// A mutation is one random change to one graph.
type mutation struct {
	*rand.Rand
	project *graph.Project
	graph   *graph.Graph
	// locals are the names that the port being filled may read.
	locals []string
}

func one[T any](m *mutation, list ...T) (item T) {
	if len(list) > 0 {
		item = list[m.IntN(len(list))]
	}
	return item
}

func (m *mutation) mutate() {
	m.graph = one(m, append(slices.Clip(m.project.Graphs), m.project.Graph(m.graphOf(graph.WorldProfile)))...)
	if m.graph == nil || len(m.graph.Nodes) == 0 {
		return
	}
	n := one(m, m.graph.Nodes...)
	inputs, _ := nodes.Catalogue().Ports(m.project, n)
	switch roll := m.IntN(20); {
	case roll < 11:
		m.addNode()
	case roll < 12:
		m.graph.Nodes = slices.DeleteFunc(m.graph.Nodes, func(other *graph.Node) bool { return other == n })
		m.cut(func(w graph.Wire) bool { return w.From.Node == n.ID || w.To.Node == n.ID })
	case len(n.Table) > 1:
		row := one(m, n.Table[1:]...)
		m.locals = []string{"row.cost", "n"}
		row[m.IntN(len(row))] = m.number(2)
	default:
		m.fill(n, one(m, inputs...))
	}
}

func (m *mutation) cut(unwanted func(graph.Wire) bool) {
	m.graph.Wires = slices.DeleteFunc(m.graph.Wires, unwanted)
}

func (m *mutation) addNode() {
	category := one(m, append(m.graph.Profile.Categories(), graph.Gameplay)...)
	t := one(m, slices.DeleteFunc(slices.Clone(nodes.Catalogue().Types()), func(t graph.NodeType) bool { return t.Category != category })...)
	n := &graph.Node{ID: fmt.Sprint("n", m.Uint32()), Type: t.ID, Values: map[string]string{}}
	if t.ID == "data.table" {
		n.Table = [][]string{{"name", "cost"}, {"A" + n.ID, m.number(1)}, {"B" + n.ID, m.number(1)}}
	}
	m.graph.Nodes = append(m.graph.Nodes, n)
	for _, port := range t.Inputs {
		if port.Required || port.Type == graph.Flow || port.Field == graph.NameField || m.IntN(5) < 3 && (!port.Advanced || m.IntN(2) == 0) {
			m.fill(n, port)
		}
	}
	// What nothing reads is never run.
	for _, output := range t.Outputs {
		if to, found := m.find(func(inputs, _ []graph.Port) []graph.Port { return fitting(inputs, output.Type) }); found && m.IntN(4) > 0 {
			from := graph.Endpoint{Node: n.ID, Port: output.Key}
			if output.Type != graph.Flow {
				m.cut(func(w graph.Wire) bool { return w.To == to })
			} else if slices.ContainsFunc(m.graph.Wires, func(w graph.Wire) bool { return w.From == from }) || m.IntN(2) == 0 {
				continue
			}
			m.graph.Wires = append(m.graph.Wires, graph.Wire{From: from, To: to})
		}
	}
}

func fitting(ports []graph.Port, t graph.PortType) []graph.Port {
	return slices.DeleteFunc(slices.Clone(ports), func(p graph.Port) bool { return !t.Fits(p.Type) })
}

// find chooses one of the graph's ports.
func (m *mutation) find(among func(inputs, outputs []graph.Port) []graph.Port) (end graph.Endpoint, found bool) {
	var ends []graph.Endpoint
	for _, n := range m.graph.Nodes {
		for _, port := range among(nodes.Catalogue().Ports(m.project, n)) {
			ends = append(ends, graph.Endpoint{Node: n.ID, Port: port.Key})
		}
	}
	return one(m, ends...), len(ends) > 0
}

// fill gives an input a wire or a value. A flow is spliced in where one already runs.
func (m *mutation) fill(n *graph.Node, port graph.Port) {
	to := graph.Endpoint{Node: n.ID, Port: port.Key}
	if port.Field != "" && (port.Type == "" || m.IntN(6) > 0) {
		m.cut(func(w graph.Wire) bool { return w.To == to })
		n.Values[port.Key] = m.value(n, port)
		return
	}
	from, found := m.find(func(_, outputs []graph.Port) []graph.Port { return fitting(outputs, port.Type) })
	if !found || from.Node == n.ID {
		return
	}
	if port.Type != graph.Flow {
		m.cut(func(w graph.Wire) bool { return w.To == to && !port.Many })
	} else if i := slices.IndexFunc(m.graph.Wires, func(w graph.Wire) bool { return w.From == from }); i >= 0 {
		_, outputs := nodes.Catalogue().Ports(m.project, n)
		m.graph.Wires[i].From = graph.Endpoint{Node: n.ID, Port: one(m, fitting(outputs, graph.Flow)...).Key}
	}
	m.graph.Wires = append(m.graph.Wires, graph.Wire{From: from, To: to})
}
