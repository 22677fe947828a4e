// Package align owns how two states of a list without ids are matched up, such
// as a table's rows or a unit's fields, and how two people's changes to one table are joined.
package align

import "slices"

// Gone is the place of an item that a list does not have.
const Gone = -1

// Places gives the place in after of each item of before. An item is known by its key if that is unique.
// Failing that, a run of items that as many others have taken the place of has changed, as by a rename.
func Places(before, after []string) []int {
	places, taken := make([]int, len(before)), make([]bool, len(after))
	inBefore, inAfter := unique(before), unique(after)
	for i, key := range before {
		places[i] = Gone
		if at, ok := inAfter[key]; ok && at != Gone && inBefore[key] != Gone {
			places[i], taken[at] = at, true
		}
	}
	for start := 0; start < len(before); start++ {
		if places[start] != Gone {
			continue
		}
		end, from, to := start, 0, len(after)
		for end < len(before) && places[end] == Gone {
			end++
		}
		if start > 0 {
			from = places[start-1] + 1
		}
		if end < len(before) {
			to = places[end]
		}
		if from <= to && !slices.Contains(taken[from:to], true) {
			for i := range min(end-start, to-from) {
				if end-start != to-from && before[start+i] != after[from+i] {
					break
				}
				places[start+i], taken[from+i] = from+i, true
			}
		}
		start = end
	}
	return places
}

// unique gives each key's place, or Gone for one that is repeated.
func unique(keys []string) map[string]int {
	places := make(map[string]int, len(keys))
	for i, key := range keys {
		if _, repeated := places[key]; repeated {
			i = Gone
		}
		places[key] = i
	}
	return places
}
