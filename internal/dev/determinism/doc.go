// Package determinism holds the tests that keep a run the same on every machine: the engine's source may use no float,
// clock, I/O or outside randomness, and may not depend on the order of a map or of an unstable sort.
package determinism
