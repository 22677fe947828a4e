package nodes_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/nodes/internal/check"
	"tickloom/nodes/internal/emit"
	"tickloom/sim/bytecode"
)

func TestOnlyItsDeclarationNamesANode(t *testing.T) {
	var source strings.Builder
	for _, pattern := range []string{"*.go", "internal/*/*.go"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			source.Write(text)
		}
	}
	for _, node := range nodes.Catalogue().Types() {
		id := strconv.Quote(node.ID)
		if named, declared := strings.Count(source.String(), id), strings.Count(source.String(), "ID: "+id); named != declared {
			t.Errorf("%s is named outside its declaration; let the declaration say what is special about it", id)
		}
	}
	if !strings.Contains(source.String(), `ID: "gameplay.wait"`) {
		t.Error("the declarations were not found")
	}
}

const inLoop = "ant: unitKind name=Ant\ntick: tick\neach: eachUnit kind=Ant\ntick -> each\nx: log\neach.body -> x"

// with checks a project in which the node inside a loop is of one more type.
func with(extra check.Declaration) check.Result {
	extra.ID, extra.Title, extra.Inputs = "gameplay.extra", "Extra", []graph.Port{{Key: "in", Type: graph.Flow}}
	project := sketch.Project(inLoop)
	project.Graphs[0].Nodes[3].Type = extra.ID
	return check.Project(nodes.Language(extra), project)
}

func TestTheTableOfOperationsDecidesWhatALoopMayHold(t *testing.T) {
	for op := range bytecode.OpCount {
		planning := check.Declaration{Act: func(p check.Acting) { p.Plan.Do(op) }}
		declaring := check.Declaration{Does: op, Inner: []string{"body"}, Act: func(check.Acting) {}}
		for _, d := range []check.Declaration{planning, declaring} {
			problems := with(d).Problems
			if refused := len(problems) == 1 && problems[0].Node == "x"; refused == op.Info().InLoop.Allowed() {
				t.Errorf("%s in a loop has the problems %v", op, problems)
			}
		}
	}
}

func TestInnerFlowsNeedNoStackInALoop(t *testing.T) {
	checked := check.Project(nodes.Language(), sketch.Project(inLoop+
		"\nq: sequence\nr: repeat count=2\nw: while condition=unit.id > 9\nl: log\nx -> q\nq.first -> r\nq.second -> w\nr.body -> l\nr.index -> l.value"))
	if len(checked.Problems) > 0 {
		t.Fatal(checked.Problems)
	}
	program, backward := emit.Program(checked.Plan), 0
	for pc, in := range program.Routines[program.Loops[0].Body].Code {
		if !in.Op.Info().InLoop.Allowed() {
			t.Errorf("the body holds %s", in.Op)
		}
		if in.Op.IsJump() && int(in.A) <= pc {
			backward++
		}
	}
	if backward != 2 {
		t.Errorf("%d jumps go back, want one for Repeat and one for While", backward)
	}
}
