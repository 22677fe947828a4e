package web

import (
	"context"

	"tickloom/internal/ship"
	"tickloom/static"
	shipping "tickloom/web/internal/ship"
)

// ExportGame writes a build as a game in one HTML file. With no seed, each player gets their own.
func ExportGame(ctx context.Context, build *ship.Build, seed *uint64) ([]byte, error) {
	return shipping.EngineIn(static.Files).Game(ctx, build, seed)
}
