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
	"strings"
)

var workloads = append([]workload{formulas, chain, economy, infinity, interest, swarm, week, scrub, number}, growth...)

func main() {
	log.SetFlags(0)
	alone := flag.Bool("alone", false, "leave the peers out")
	profile := flag.String("profile", "", "write a CPU profile to this `file`")
	only := flag.String("trial", "", "measure only the workload's trial of this `name`, and print its timing as JSON")
	against := flag.String("against", "", "compare with the build in another `checkout`, in place of the peers")
	rounds := flag.Int("rounds", 5, "with -against, how many `times` each build takes each trial")
	flag.Usage = func() {
		log.Println("usage: bench [flags] [workload...], of", names(workloads))
		flag.PrintDefaults()
	}
	flag.Parse()
	chosen, err := choose(flag.Args())
	switch {
	case *only != "":
		err = printTiming(flag.Arg(0), *only)
	case err != nil:
	case *against != "":
		err = compareBuilds(os.Stdout, chosen, *against, *rounds)
	default:
		err = benchmark(chosen, *alone, *profile)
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

// choose finds workloads by name, or by the part of it before a dash. No names mean all of them.
func choose(wanted []string) ([]workload, error) {
	if len(wanted) == 0 {
		return workloads, nil
	}
	var chosen []workload
	for _, name := range wanted {
		named := slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool { return !strings.HasPrefix(w.name+"-", name+"-") })
		if len(named) == 0 {
			return nil, fmt.Errorf("there is no workload %q, only %v", name, names(workloads))
		}
		chosen = append(chosen, named...)
	}
	return chosen, nil
}

func benchmark(chosen []workload, alone bool, profile string) error {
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
	for _, w := range chosen {
		if alone {
			w.peers = nil
		}
		if err := w.report(os.Stdout); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return nil
}
