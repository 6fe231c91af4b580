package response

import "rubble/engine/world"

// Class is a body's material and whether it is fixed: all that decides whether a pair can hit at all.
// The materials from sharedMaterial on count as one.
type Class uint8

// Classes is a set, with a bit for each Class.
type Classes uint64

const (
	sharedMaterial = 31

	AllClasses   = ^Classes(0)
	FixedClasses = AllClasses / 3 << 1
)

// ClassOf returns a body's class. A parked body is fixed for the moment only, so it counts as free.
func ClassOf(trait *world.Trait) Class {
	class := Class(2 * min(trait.Material, sharedMaterial))
	if trait.Flags&world.Fixed != 0 && trait.Scratch&world.Parked == 0 {
		class++
	}
	return class
}

// Has reports whether a class is in the set.
func (c Classes) Has(class Class) bool { return c>>class&1 != 0 }

// Ignoring holds, for each material, the classes that it surely passes through. The zero value ignores nothing.
type Ignoring [sharedMaterial + 1]Classes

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
	for material := range g {
		if g.Ghost(Class(2 * material)) {
			return true
		}
	}
	return false
}

// Any reports whether any pair is ignored.
func (g *Ignoring) Any() bool { return *g != Ignoring{} }

// set notes the response of two materials. One pair cannot speak for all that share a class.
func (g *Ignoring) set(a, b uint16, kind world.Kind) {
	a, b = min(a, sharedMaterial), min(b, sharedMaterial)
	if kind != world.Ignore {
		g[a] &^= 3 << (2 * b)
		g[b] &^= 3 << (2 * a)
	} else if max(a, b) < sharedMaterial {
		g[a] |= 3 << (2 * b)
		g[b] |= 3 << (2 * a)
	}
}
