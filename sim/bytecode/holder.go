package bytecode

// Version counts the releases in which some run's hashes changed. A replay names the one that recorded it.
const Version = 1

// A Holder carries a program from the compiler to the machine. sim.Program embeds
// it, which exports nothing, since only [Put] and [Held] can reach it.
type Holder struct{ program *Program }

func (h *Holder) holder() *Holder { return h }

type holding interface{ holder() *Holder }

// Put fills a new *sim.Program.
func Put(into holding, program *Program) { into.holder().program = program }

// Held is what a *sim.Program was filled with.
func Held(by holding) *Program { return by.holder().program }
