package nodes

import (
	"tickloom/graph"
	"tickloom/nodes/internal/check"
)

// functionNodes call a function graph, and are its two ends. Their data ports
// come from the function, through [graph.Catalogue.Ports].
func functionNodes() []declaration {
	list := field("ports", graph.PortsField, "Such as amount: number, who: ref.")
	return []declaration{{
		ID: "gameplay.call", Title: "Call Function", Keywords: "macro subgraph", Role: check.CallsFunction,
		Help:    "Runs a function graph. A function with no flow is a data node.",
		Inputs:  ports(flowIn, graphPort("function", graph.FunctionProfile, "The function to run.")),
		Outputs: ports(flowOut),
		Act: func(p acting) {
			p.EnterFunction()
		},
		Value: func(p place, port string) operand {
			return p.PassThrough(port)
		},
	}, {
		ID: "gameplay.input", Title: "Function Input", Keywords: "arguments entry", Role: check.BeginsFunction,
		Help:    "Where a function begins. It lists what the function takes.",
		Inputs:  ports(list),
		Outputs: ports(flowOut),
		Act:     followNext,
		Value: func(p place, port string) operand {
			return p.PassThrough(port)
		},
	}, {
		ID: "gameplay.output", Title: "Function Output", Keywords: "return results", Role: check.EndsFunction,
		Help:   "Where a function ends. It lists what the function gives.",
		Inputs: ports(flowIn, list),
		Act: func(p acting) {
			p.LeaveFunction()
		},
	}}
}
