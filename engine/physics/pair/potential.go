// Package pair works out the forces and the energy of potentials, which act between two bodies by their distance.
//
// Each body adds up its own pairs, in the order in which the others were created, and a pair out of range adds exactly
// zero. So the result depends neither on the team, nor on the instruction set, nor on the age of the neighbour lists.
package pair

import (
	"math"

	"rubble/engine/physics/near"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Chunk is how many pairs pass through a kernel at once: few enough to stay in the nearest cache.
const Chunk = 384

// Batch is some pairs for a potential to work on. Square and Result have room up to a multiple of Chunk.
type Batch struct {
	Square []float64 // of each pair's distance
	A, B   []int32   // their slots, if the potential ReadsBodies. A has the first material of Between, or else is the older.
	Result []float64
	View   *near.View // the bodies as they were before the span
}

// Potential is the energy of a pair as a function of its distance. In a wrapping box only the nearest image counts.
type Potential struct {
	// Energy sets each result to the pair's energy, and Pull to the energy's slope divided by the distance.
	Energy, Pull func(*Batch) error
	// Blame returns the error for a pair whose result is not finite.
	Blame func(a, b world.ID, distance float64) error

	Range       float64             // beyond which there is nothing; 0 is no limit
	Between     *world.MaterialPair // nil for all bodies
	ReadsBodies bool
	// Concurrent says that workers may call the functions, several at once, and that Pull may also be given pairs that
	// are out of range or at no distance, whose results are not used.
	Concurrent bool
}

// mostSquare returns the square of the range.
func (p *Potential) mostSquare() float64 {
	if p.Range == 0 {
		return math.MaxFloat64
	}
	return p.Range * p.Range
}

// anyMaterial stands for both materials of a potential that acts between all bodies.
const anyMaterial = -2

// materials are the numbers of the two materials that a potential acts between. One that no body has had is -1.
type materials [2]int

func (p *Potential) materialsIn(b *world.Bodies) materials {
	if p.Between == nil {
		return materials{anyMaterial, anyMaterial}
	}
	return materials{b.Materials.Number(p.Between[0]), b.Materials.Number(p.Between[1])}
}

func (m materials) include(trait *world.Trait) bool {
	material := int(trait.Material)
	return trait.Flags&world.Removed == 0 && (m[0] == anyMaterial || material == m[0] || material == m[1])
}

// isSecond reports whether a body has the second of two different materials.
func (m materials) isSecond(trait *world.Trait) bool {
	return m[0] != m[1] && int(trait.Material) == m[1]
}
