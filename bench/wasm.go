package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// reportInWasm runs a trial in this same program, built to wasm and run by Node, and prints it beside the peers that it has targets for.
func (w workload) reportInWasm(out io.Writer, t trial, peers []timing) error {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	command := exec.Command("go", "run", "-exec", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "go_js_wasm_exec"), ".", "-trial", t.name, w.name)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := command.Output()
	var own timing
	if err == nil {
		err = json.Unmarshal(output, &own)
	}
	if err != nil {
		return fmt.Errorf("in wasm: %w", err)
	}
	fmt.Fprintf(out, "  Tickloom in wasm\t%s ns/%s\t", figure(own.Nanoseconds), w.unit)
	t.targets = t.wasmTargets
	for _, peer := range peers {
		ratio := own.Nanoseconds / peer.Nanoseconds
		if verdict := t.verdict(peer.Engine, ratio); verdict != "" && peer.Workload == t.beside {
			fmt.Fprintf(out, "beside %s: %s%s", peer.Engine, comparison(ratio), verdict)
		}
	}
	_, err = fmt.Fprintln(out)
	return err
}

// printTiming measures one trial, and prints it as a peer's driver would.
func printTiming(workloadName, trialName string) error {
	for _, w := range workloads {
		for _, t := range w.trials {
			if w.name != workloadName || t.name != trialName {
				continue
			}
			m, _, err := t.measure()
			if err != nil {
				return err
			}
			return json.NewEncoder(os.Stdout).Encode(timing{w.name, "Tickloom", float64(m.time) / float64(t.units)})
		}
	}
	return fmt.Errorf("the workload %q %s %q", workloadName, noSuchTrial, trialName)
}
