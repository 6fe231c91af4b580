//go:build !amd64

package near

func within(g *Grid, s *Search) int { return withinPlain(g, s) }

func sortInto(sorted, keys []int32, _ *Search) { sortIntoPlain(sorted, keys) }
