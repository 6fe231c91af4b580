package load

import (
	"fmt"
	"math"
	"slices"

	"rubble/scripting/api"
)

// Bounds on what a top level or a hook can make the program keep.
const (
	mostPlots   = 256
	mostCaveats = 8
	mostLinks   = 1_000_000
	mostPieces  = 5_000_000 // of all walls; each takes some 200 bytes
	// MostMaterials is as many as the simulation can number. Counting them here refuses a reload before it changes anything.
	MostMaterials = math.MaxUint16
)

// CheckRoom refuses a number of bodies that is over the limit.
func CheckRoom(bodies, most int) error {
	if bodies > most {
		return api.LimitError(fmt.Sprintf("that makes %d bodies, and the limit is %d", bodies, most))
	}
	return nil
}

// CheckLinks refuses a number of links that is over the limit.
func CheckLinks(links int) error {
	if links > mostLinks {
		return api.LimitError(fmt.Sprintf("that makes %d links, and the limit is %d", links, mostLinks))
	}
	return nil
}

// checkPieces refuses a number of triangles and other pieces of walls that is over the limit.
func checkPieces(pieces int) error {
	if pieces > mostPieces {
		return api.LimitError(fmt.Sprintf("that gives the walls %d triangles, and the limit is %d; use a coarser mesh", pieces, mostPieces))
	}
	return nil
}

// Materials is a set of names.
type Materials map[string]bool

// Add counts a name that is not among the earlier ones either.
func (m Materials) Add(name string, earlier Materials) error {
	if name == "" || m[name] || earlier[name] {
		return nil
	}
	if len(m)+len(earlier) >= MostMaterials {
		return api.LimitError(fmt.Sprintf("the run has named %d materials, which is the limit; tell bodies apart by their data", MostMaterials))
	}
	m[name] = true
	return nil
}

// Plots is the last value of each plot.
type Plots map[string]float64

// Set refuses a new name once there are too many.
func (p Plots) Set(name string, value float64) error {
	if _, known := p[name]; !known && len(p) >= mostPlots {
		return tooMany(mostPlots, "plots", "name")
	}
	p[name] = value
	return nil
}

// Caveats is what a scenario has said that this machine cannot show.
type Caveats []string

// Add appends a text that is not there yet.
func (c *Caveats) Add(text string) error {
	return Put(c, text, slices.Index(*c, text), mostCaveats, "caveats", "text")
}

// Put replaces the item at an index or, if that is -1, appends one unless the list is full.
// The error calls the items by their noun, and says by which key they are told apart.
func Put[List ~[]Item, Item any](list *List, item Item, at, most int, noun, key string) error {
	switch {
	case at >= 0:
		(*list)[at] = item
	case len(*list) == most:
		return tooMany(most, noun, key)
	default:
		*list = append(*list, item)
	}
	return nil
}

func tooMany(most int, noun, key string) error {
	return fmt.Errorf("there are already %d %s, which is the limit; keep the %s the same from frame to frame", most, noun, key)
}
