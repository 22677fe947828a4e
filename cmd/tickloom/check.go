package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"tickloom/graph"
	"tickloom/nodes"
)

type checkCommand struct {
	Files       []string `arg:"" name:"file" help:"Project files."`
	Disassemble bool     `help:"Also print the program that each file compiles to."`
}

func (c checkCommand) Run() error {
	var outcome error
	for _, path := range c.Files {
		project, err := readProject(path)
		if err == nil {
			if problems := nodes.Check(project); len(problems) > 0 {
				err = graph.Problems(problems)
			}
		}
		if err != nil {
			outcome = reportProblems(os.Stdout, path, err)
			continue
		}
		fmt.Printf("%s: no problems\n", path)
		if c.Disassemble {
			program, err := nodes.Compile(project)
			if err != nil {
				return err
			}
			for line := range program.Code().Disassemble {
				fmt.Println(printable(line))
			}
		}
	}
	return outcome
}

func readProject(path string) (*graph.Project, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return graph.Parse(data)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// One byte past the limit is enough for Parse to refuse it.
	return io.ReadAll(io.LimitReader(file, graph.MaxFileSize+1))
}

// reportProblems prints why a file cannot run, one problem a line, and returns errReported.
func reportProblems(out io.Writer, path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	problems, ok := errors.AsType[graph.Problems](err)
	if !ok {
		problems = graph.Problems{{Message: err.Error()}}
	}
	for _, problem := range problems {
		fmt.Fprintf(out, "%s: %s\n", path, printable(problem.String()))
	}
	return errReported
}
