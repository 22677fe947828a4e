package view

// maxListed is the most entries that a page gets of any one list.
const maxListed = 400

// Shorten cuts the lists to what a page can show, and returns how many entries
// that leaves off. An empty list is made to encode as one, and not as null.
func (v *Run) Shorten() (omitted int) {
	omitted = shorten(&v.Resources) + shorten(&v.Shop) + shorten(&v.Layers) + shorten(&v.Actions) + shorten(&v.Milestones) +
		shorten(&v.Variables) + shorten(&v.Records) + shorten(&v.Waiting) + shorten(&v.Saving) + shorten(&v.Gaps) + shorten(&v.Log)
	omitted += shorten(&v.Stats) + shorten(&v.Stores) + shorten(&v.Jobs)
	for i := range v.Resources {
		omitted += shorten(&v.Resources[i].Parts)
	}
	omitted += shorten(&v.Recipes) + shorten(&v.Loot)
	for i := range v.Loot {
		omitted += shorten(&v.Loot[i].Rows)
	}
	return omitted
}

func shorten[T any](list *[]T) int {
	omitted := max(len(*list)-maxListed, 0)
	if *list = (*list)[:len(*list)-omitted]; *list == nil {
		*list = []T{}
	}
	return omitted
}
