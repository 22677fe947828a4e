package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tickloom/internal/run/game"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
)

type replayCommand struct {
	File string `arg:"" help:"A replay file, as the list of a project's runs downloads it."`
	JSON bool   `help:"Print the run's last state as one JSON object, as run --json does."`
}

func (c replayCommand) Run(ctx context.Context) error {
	recorded, player, err := c.verify(ctx)
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case err != nil:
		return reportProblems(os.Stderr, c.File, err)
	case c.JSON:
		return printJSON(player.Session.State())
	}
	if err := printSummary(os.Stdout, player.Session); err != nil {
		return err
	}
	_, err = fmt.Printf("\nThe replay holds. Commands: %d. Hashes that agree: %d.\n", recorded.Commands(), player.Hashes)
	return err
}

func (c replayCommand) verify(ctx context.Context) (*replay.Replay, *replay.Player, error) {
	file, err := readFile(c.File)
	if err != nil {
		return nil, nil, err
	}
	recorded, err := game.ReadReplay(file)
	if err != nil {
		return nil, nil, err
	}
	program, err := nodes.CompileStored(recorded.Project)
	if err != nil {
		if recorded.Stretches()[0].Older() {
			fmt.Fprintf(os.Stderr, "%s: the replay was recorded under older rules, and today's cannot run its project\n", c.File)
		}
		return nil, nil, err
	}
	meter := newMeter(os.Stderr)
	defer meter.clear()
	player, err := recorded.Verify(ctx, program, func(ticks int64) { meter.say("Replaying: tick %d of %d", ticks, recorded.End.Ticks) })
	return recorded, player, err
}
