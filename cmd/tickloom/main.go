// Command tickloom serves the editor, and checks and runs project files.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/alecthomas/kong"

	"tickloom/internal/balance"
)

// commands is the command line. Each command has a Run method, which may take a context that ends on an interrupt.
type commands struct {
	Serve         serveCommand         `cmd:"" default:"withargs" help:"Serve the editor (the default)."`
	Check         checkCommand         `cmd:"" help:"Print every problem in project files."`
	Run           runCommand           `cmd:"" help:"Run a project file with no browser."`
	Sweep         sweepCommand         `cmd:"" help:"Run a project file over ranges of parameters, and print CSV."`
	Fit           fitCommand           `cmd:"" help:"Find the values at which a project's milestones meet their targets."`
	Report        reportCommand        `cmd:"" help:"Write a project's pacing, players and findings as one HTML file."`
	Import        importCommand        `cmd:"" help:"Rewrite a project file's tables from a workbook or a CSV file."`
	Replay        replayCommand        `cmd:"" help:"Play a replay file again, and check its hashes."`
	Export        exportCommand        `cmd:"" help:"Write a project file as a game in one HTML file, or as tables of data."`
	Nodes         nodesCommand         `cmd:"" help:"List the node types and their ports."`
	Backup        backupCommand        `cmd:"" help:"Copy the database to a new file, even while it is being served."`
	ResetPassword resetPasswordCommand `cmd:"" help:"Give an account a new password, and end its sign-ins and tokens."`
	Version       versionCommand       `cmd:"" help:"Print the version."`

	ShowVersion kong.VersionFlag `name:"version" hidden:""`
}

// The exit statuses besides 0.
const (
	exitFailure = 1
	exitUsage   = 2
)

// A usageError is a mistake in the command line rather than in a project.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

func main() {
	err := execute()
	if err == nil {
		return
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "tickloom:", err)
	}
	if errors.As(err, new(usageError)) {
		os.Exit(exitUsage)
	}
	os.Exit(exitFailure)
}

func execute() error {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	// The first interrupt asks the command to end; a second one kills it.
	context.AfterFunc(ctx, stop)

	parser := kong.Must(&commands{},
		kong.Name("tickloom"),
		kong.Description("Wire an idle game as a flow graph, and run it at 60 ticks a second."),
		kong.Vars{"version": version(), "seeds": strconv.Itoa(balance.DefaultSeeds)},
		wholeNumbers(),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		return usageErrorf("%w (see tickloom --help)", err)
	}
	return command.Run()
}
