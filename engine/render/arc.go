package render

import (
	"math"

	"rubble/engine/world"
)

// arc is a guess at a body's way between two frames, from its place and its velocity in each.
type arc struct {
	from, to          world.Vec3
	leaving, arriving world.Vec3 // the velocities, times the time in between
}

// turn returns the angle between the two velocities.
func (a arc) turn() float64 {
	return math.Atan2(a.leaving.Cross(a.arriving).Length(), a.leaving.Dot(a.arriving))
}

func (a arc) length() float64 { return (a.leaving.Length() + a.arriving.Length()) / 2 }

// isEven reports whether the body ends about where an even turn would have taken it.
func (a arc) isEven() bool {
	half := a.turn() / 2
	chord := a.leaving.Add(a.arriving).Normalize().Scale(a.length() * math.Sin(half) / half)
	return a.to.Sub(a.from).Sub(chord).Length() < 0.1*a.length()
}

// at returns the place at a share of the time: on a cubic Hermite curve, with tangents stretched to fit a circle.
func (a arc) at(share float64) world.Vec3 {
	quarter, rest := a.turn()/4, 1-share
	bulge := a.leaving.Scale(rest).AddScaled(a.arriving, -share).Scale(share * rest * math.Tan(quarter) / quarter)
	return a.from.AddScaled(a.to.Sub(a.from), share*share*(3-2*share)).Add(bulge)
}
