// Package field places many bodies at once in a shape. Package table reads them from a file instead.
// Its functions are pure and safe to call concurrently, and give the same bits on every machine.
package field

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"rubble/engine/world"
)

// Shape is the region that a field fills, and how.
type Shape string

// The shapes. All but Lattice are filled at random.
const (
	Box     Shape = "box"
	Sphere  Shape = "sphere"  // an ellipsoid if the sizes differ; a disc if one is no more than a diameter
	Ring    Shape = "ring"    // lies in the x-z plane; its y is its thickness
	Lattice Shape = "lattice" // face-centred cubic, in a box
)

// mostBodies keeps a body's index within 32 bits.
const mostBodies = 1_000_000_000

// Orbit is an attracting body that a field circles, anticlockwise as seen from above, or in a flat world from the front.
type Orbit struct {
	Pos, Vel world.Vec3
	Mass     float64
}

// Spec describes a field.
type Spec struct {
	Count              int
	Shape              Shape // Box if empty
	Center             world.Vec3
	Size               world.Vec3 // full extent; the world's if all zero, and one layer along an axis that is zero
	Inner              float64    // diameter of a hole: a cylinder in a ring, else a sphere
	RadiusLo, RadiusHi float64    // radii are uniform between these
	Mass               float64
	Density            float64    // replaces Mass when above 0
	Dispersion         float64    // standard deviation of each velocity component, with zero net momentum
	Spin               float64    // standard deviation of each component of the angular velocity
	Velocity           world.Vec3 // added to all
	Orbit              *Orbit
}

// Obstacle is a body that is there already.
type Obstacle struct {
	Pos    world.Vec3
	Radius float64
}

// FullError refuses a field that has more bodies than its shape can take.
type FullError struct {
	Shape Shape
	Count int // as asked for
	Fit   int // a count that would fit
}

func (e *FullError) Error() string {
	if e.Shape == Lattice {
		return fmt.Sprintf("no room for %d bodies in this lattice: %d would fit; lower count or radius, or raise size", e.Count, e.Fit)
	}
	return fmt.Sprintf(`no room for %d bodies at random in this %s: about %d would fit; lower count or radius, raise size, or use shape = "lattice"`,
		e.Count, e.Shape, e.Fit)
}

func (s *Spec) massOf(radius float64) float64 {
	if s.Density > 0 {
		return float64(s.Density * 4 / 3 * math.Pi * radius * radius * radius)
	}
	return s.Mass
}

// meanVolume is that of one body.
func (s *Spec) meanVolume() float64 {
	lo, hi := s.RadiusLo, s.RadiusHi
	return math.Pi / 3 * (lo + hi) * (float64(lo*lo) + float64(hi*hi))
}

func (s *Spec) validate(space world.Space) error {
	if err := world.CheckWord("shape", s.Shape, Box, Sphere, Ring, Lattice); err != nil {
		return err
	}
	if s.Orbit != nil && !(space.G*s.Orbit.Mass > 0 && s.Orbit.Pos.InRange() && s.Orbit.Vel.InRange()) {
		return errors.New("orbit needs a body that pulls: its mass and the world's G must be above 0")
	}
	return cmp.Or(
		world.CheckBetween("count", float64(s.Count), 0, mostBodies),
		eachBetween("center", s.Center, -world.Largest),
		eachBetween("the world's size", space.Size, world.Smallest),
		eachBetween("velocity", s.Velocity, -world.Largest),
		world.CheckBetween("inner", s.Inner, 0, world.Largest),
		world.CheckBetween("radius", s.RadiusLo, world.Smallest, world.Largest),
		world.CheckBetween("the larger radius", s.RadiusHi, s.RadiusLo, world.Largest),
		eachBetween("size", s.Size, 0),
		world.CheckBetween("density", s.Density, 0, world.Largest),
		world.CheckBetween("mass", s.massOf(s.RadiusLo), world.Smallest, world.Largest),
		world.CheckBetween("mass", s.massOf(s.RadiusHi), world.Smallest, world.Largest),
		world.CheckBetween("dispersion", s.Dispersion, 0, world.Largest),
		world.CheckBetween("spin", s.Spin, 0, world.Largest),
	)
}

func eachBetween(name string, v world.Vec3, lo float64) error {
	check := func(axis string, x float64) error { return world.CheckBetween(name+axis, x, lo, world.Largest) }
	return cmp.Or(check(".x", v.X), check(".y", v.Y), check(".z", v.Z))
}
