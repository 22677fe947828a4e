package bytecode

// A Drop is one row of a loot.
type Drop struct {
	Name string
	Site SiteID
	// Amount multiplies each of Yields.
	Weight, Pity, Amount Code
	Yields               []Term
}

// A Look is how the world panel shows a thing.
type Look struct{ Description, Icon, Section string }
