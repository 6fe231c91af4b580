package sandbox

import "strings"

// Suggest returns the known word that word most likely misspells, or "".
// Ties go to the first in alphabetical order, so the order of known is free.
func Suggest(word string, known []string) string {
	const longestName = 64
	if len(word) > longestName {
		return ""
	}
	best, bestDistance := "", min((len(word)+1)/3, 3)+1
	for _, candidate := range known {
		if candidate == word || len(candidate) > longestName {
			continue
		}
		d := editDistance(fold(word), fold(candidate))
		if d < bestDistance || d == bestDistance && candidate < best {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// fold makes onCollision and on_collision the same word.
func fold(word string) string {
	return strings.ToLower(strings.ReplaceAll(word, "_", ""))
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := old[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
