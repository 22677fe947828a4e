// Package fuzz holds the fuzz targets that need the whole engine: projects grown at
// random from the catalogue, and the commands, snapshots and replays of their runs.
package fuzz
