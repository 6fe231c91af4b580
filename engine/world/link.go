package world

import (
	"cmp"
	"errors"
	"fmt"
)

// LinkID names a link. They count up from 1 in order of creation, and are never reused.
type LinkID uint64

// LinkKind says how a link holds its ends.
type LinkKind string

// The kinds of link.
const (
	Rod    LinkKind = "rod"    // keeps its length
	Rope   LinkKind = "rope"   // keeps at most its length
	Spring LinkKind = "spring" // pulls with Stiffness times its stretch, plus Damping times the rate of that
)

// Link is a copy of the values of one link. It joins the centres of two bodies, or one to a fixed point.
type Link struct {
	ID                 LinkID // set by the simulation
	A, B               ID     // B is 0 for a fixed point
	Point              Vec3   // that point
	Kind               LinkKind
	Length             float64
	Stiffness, Damping float64 // of a spring
	Breaks             float64 // the tension past which it goes; 0 is never
	Color              Color
	Tag                string
	Tension            float64 // in the last step, and negative if it pushed; set by the simulation
}

// Validate says what is wrong with the link's values, if anything.
func (l *Link) Validate() error {
	switch {
	case l.A == l.B:
		return errors.New("both ends are the same body")
	case !l.Point.InRange():
		return vectorError("the fixed point", l.Point)
	case l.Kind != Spring && l.Length == 0:
		return fmt.Errorf("the length is 0, which only a spring's may be; give the %s a length, or move its ends apart", l.Kind)
	}
	shortest := Smallest
	if l.Kind == Spring {
		shortest = 0
	}
	return cmp.Or(
		CheckWord("kind", l.Kind, Rod, Rope, Spring), CheckBetween("length", l.Length, shortest, Largest),
		CheckBetween("stiffness", l.Stiffness, 0, Largest), CheckBetween("damping", l.Damping, 0, Largest),
		CheckBetween("breaks", l.Breaks, 0, Largest),
	)
}
