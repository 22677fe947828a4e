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

// A Cover is how an exported game looks.
type Cover struct {
	Look
	Color, Theme string
}
