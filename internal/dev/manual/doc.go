// Package manual owns the tests that keep the docs true: their links lead somewhere, and the guide's numbers are the engine's.
package manual
