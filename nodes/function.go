package nodes

import (
	"tickloom/graph"
)

// functionNodes call a function graph, and are its two ends. Their data ports
// come from the function, through [graph.Catalogue.Ports].
func functionNodes() []declaration {
	list := field("ports", graph.PortsField, "Such as amount: number, who: ref.")
	return []declaration{{
		id: "gameplay.call", title: "Call Function", keywords: "macro subgraph",
		help:    "Runs a function graph. A function with no flow is a data node.",
		inputs:  ports(flowIn, graphPort("function", graph.FunctionProfile, "The function to run.")),
		outputs: ports(flowOut),
		act: func(p place) {
			p.enterFunction()
		},
		value: func(p place, port string) operand {
			return p.passThrough(port)
		},
	}, {
		id: "gameplay.input", title: "Function Input", keywords: "arguments entry",
		help:    "Where a function begins. It lists what the function takes.",
		inputs:  ports(list),
		outputs: ports(flowOut),
		act:     followNext,
		value: func(p place, port string) operand {
			return p.passThrough(port)
		},
	}, {
		id: "gameplay.output", title: "Function Output", keywords: "return results",
		help:   "Where a function ends. It lists what the function gives.",
		inputs: ports(flowIn, list),
		act: func(p place) {
			p.leaveFunction()
		},
	}}
}
