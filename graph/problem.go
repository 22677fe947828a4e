package graph

import (
	"fmt"
	"strings"

	"tickloom/graph/reason"
)

// A Problem is one reason why a project cannot run, with its place.
type Problem struct {
	Graph string `json:"graph,omitempty"`
	Node  string `json:"node,omitempty"`
	Port  string `json:"port,omitempty"`
	// Row counts a table's rows from 1, the header left out. It is 0 elsewhere.
	Row int `json:"row,omitempty"`
	// Start and End are the byte offsets of the wrong part of the port's text.
	Start   int    `json:"start,omitempty"`
	End     int    `json:"end,omitempty"`
	Message string `json:"message"`
	// Code and Args say the same as Message, to a program.
	Code reason.Code `json:"code,omitempty"`
	Args reason.Args `json:"args,omitzero"`
}

// Because gives the problem at p's place that has the reason of err, as [reason.Of] finds it.
func (p Problem) Because(err error) Problem {
	r := reason.Of(err)
	p.Code, p.Args, p.Message = r.Code, r.Args, r.Message
	return p
}

// String gives the place and the message on one line.
func (p Problem) String() string {
	var place []string
	for _, part := range [][2]string{{"graph", p.Graph}, {"node", p.Node}, {"port", p.Port}} {
		if part[1] != "" {
			place = append(place, fmt.Sprintf("%s %q", part[0], part[1]))
		}
	}
	if p.Row > 0 {
		place = append(place, fmt.Sprintf("row %d", p.Row))
	}
	if len(place) == 0 {
		return p.Message
	}
	return strings.Join(place, ", ") + ": " + p.Message
}

// Problems is the error of a project that cannot run.
type Problems []Problem

// Error lists the problems, one a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}
