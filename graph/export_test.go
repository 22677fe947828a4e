package graph

// Size is the document's bound on its file's length.
func (d *Document) Size() int { return d.size }
