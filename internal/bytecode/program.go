// Package bytecode owns the compiled form of a project, and the emitter that writes it.
package bytecode

// A SiteID names a node in a program.
type SiteID int32

// Code names a routine.
type Code int32

// A Type is the type of a value.
type Type uint8
