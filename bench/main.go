// Command bench measures Tickloom beside its peers. Run it from this folder, or through make bench.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
)

var workloads = []workload{chain, economy, swarm, week, scrub, number}

func main() {
	log.SetFlags(0)
	alone := flag.Bool("alone", false, "leave the peers out")
	profile := flag.String("profile", "", "write a CPU profile to this `file`")
	only := flag.String("trial", "", "measure only the workload's trial of this `name`, and print its timing as JSON")
	flag.Usage = func() {
		log.Println("usage: bench [flags] [workload...], of", names(workloads))
		flag.PrintDefaults()
	}
	flag.Parse()
	var err error
	if *only != "" {
		err = printTiming(flag.Arg(0), *only)
	} else {
		err = benchmark(flag.Args(), *alone, *profile)
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func names(list []workload) []string {
	var all []string
	for _, w := range list {
		all = append(all, w.name)
	}
	return all
}

func benchmark(chosen []string, alone bool, profile string) error {
	for _, name := range chosen {
		if !slices.Contains(names(workloads), name) {
			return fmt.Errorf("there is no workload %q, only %v", name, names(workloads))
		}
	}
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, w := range workloads {
		if len(chosen) > 0 && !slices.Contains(chosen, w.name) {
			continue
		}
		if alone {
			w.peers = nil
		}
		if err := w.report(os.Stdout); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return nil
}
