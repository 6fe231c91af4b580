package response

import (
	"slices"

	"rubble/engine/world"
)

// Class is the group of a body's material and whether it is fixed: all that decides whether a pair can hit at all.
type Class uint8

// Classes is a set, with a bit for each Class.
type Classes uint64

const (
	AllClasses   = ^Classes(0)
	FixedClasses = AllClasses / 3 << 1
)

// groups numbers the materials that ignore others than the standard response would have them do. All the rest, and those
// that come too late for a number, share group 0.
type groups struct {
	byMaterial []uint8
	last       uint8
}

const mostGroups = 32

func (g *groups) of(material uint16) uint8 {
	if int(material) < len(g.byMaterial) {
		return g.byMaterial[material]
	}
	return 0
}

func (g *groups) singleOut(material uint16) {
	if g.of(material) == 0 && g.last+1 < mostGroups {
		g.byMaterial = append(g.byMaterial, make([]uint8, max(0, int(material)+1-len(g.byMaterial)))...)
		g.last++
		g.byMaterial[material] = g.last
	}
}

// ClassOf returns a body's class. A parked body is fixed for the moment only, so it counts as free.
func (t *Table) ClassOf(trait *world.Trait) Class {
	class := Class(2 * t.groups.of(trait.Material))
	if trait.Flags&world.Fixed != 0 && trait.Scratch&world.Parked == 0 {
		class++
	}
	return class
}

// Has reports whether a class is in the set.
func (c Classes) Has(class Class) bool { return c>>class&1 != 0 }

// Ignoring holds, for each group, the classes that it surely passes through. The zero value ignores nothing.
type Ignoring [mostGroups]Classes

// Partners returns the classes that a body may hit.
func (g *Ignoring) Partners(class Class) Classes {
	if FixedClasses.Has(class) {
		return ^(g[class/2] | FixedClasses)
	}
	return ^g[class/2]
}

// Ghost reports whether a body passes through those of its own material.
func (g *Ignoring) Ghost(class Class) bool { return g[class/2].Has(class) }

// AnyGhost reports whether any material passes through itself.
func (g *Ignoring) AnyGhost() bool {
	for group := range g {
		if g.Ghost(Class(2 * group)) {
			return true
		}
	}
	return false
}

// Any reports whether any pair is ignored.
func (g *Ignoring) Any() bool { return *g != Ignoring{} }

// All reports whether every pair is.
func (g *Ignoring) All() bool {
	return !slices.ContainsFunc(g[:], func(ignored Classes) bool { return ignored != AllClasses })
}

// set notes the response of two groups. One pair cannot speak for all the materials of group 0.
func (g *Ignoring) set(a, b uint8, kind world.Kind) {
	if kind != world.Ignore {
		g[a] &^= 3 << (2 * b)
		g[b] &^= 3 << (2 * a)
	} else if min(a, b) > 0 {
		g[a] |= 3 << (2 * b)
		g[b] |= 3 << (2 * a)
	}
}
