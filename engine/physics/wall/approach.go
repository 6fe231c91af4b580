package wall

import (
	"rubble/engine/physics/geom"
	"rubble/engine/physics/shape"
	"rubble/engine/portable"
)

// A convex piece lies wholly behind the plane that touches it at its nearest point. So a sphere can fly until it would
// hit that plane, and look again from there. This is conservative advancement. It never oversteps, at any speed, and
// closes in on the hit as fast as Newton's method. Where a piece curves towards the sphere or turns, the most that this
// can do counts as a further pull.

const (
	rounding = 4e-15 // of a distance, as a share of the numbers that it comes from

	// A sphere that grazes a piece would take ever shorter stretches. From exactLooks on it may therefore overstep by
	// leastSlack radii, and by more with each look, up to mostSlack.
	exactLooks, mostLooks = 24, 1 << 14
	leastSlack, mostSlack = 1e-13, 1e-3

	sinkAtRest = 0.02 // how many radii a resting sphere sinks before its contact is asked again; then a 16th of that
	// deepestAtRest is how many radii it may sink in all. Then it hits the wall, whatever its contact says.
	deepestAtRest = 0.4
)

// approach is a flight in the frame that a wall has at its start.
type approach struct {
	shape          *shape.Shape
	pos, vel, pull vec3
	spin           vec3 // of a wall that turns
	radius, span   float64

	// What bound finds.
	speed, level float64 // the most, in any direction and across the y axis
	swerve       float64 // the most acceleration that the turning adds
	noise        float64 // a closing speed that may be all rounding
}

// bound must come before reach. It is given the speeds that the velocity is the difference of.
func (a *approach) bound(speeds float64) {
	pull := a.pull.Length()
	a.speed = a.vel.Length() + float64(pull*a.span)
	a.level = a.vel.With(1, 0).Length() + float64(a.pull.With(1, 0).Length()*a.span)
	if spin := a.spin.Length(); spin > 0 {
		rim := float64(spin * (a.pos.Length() + float64(a.speed*a.span)))
		a.swerve = float64(spin*(2*a.speed+rim)) + float64(pull*min(2, spin*a.span))
		a.speed, speeds = a.speed+rim, speeds+rim
		a.level = a.speed
	}
	a.noise = geom.Noise * speeds
}

// at returns the sphere's motion in the shape's own frame.
func (a *approach) at(time float64) (pos, vel, pull vec3) {
	pos, vel = geom.Fly(a.pos, a.vel, a.pull, time)
	if a.swerve == 0 {
		return pos, vel, a.pull
	}
	axis := a.spin.Normalize()
	sin, cos := portable.Sincos(-a.spin.Length() * time)
	return rotated(pos, axis, sin, cos), rotated(vel.Sub(a.spin.Cross(pos)), axis, sin, cos), rotated(a.pull, axis, sin, cos)
}

// reach returns the first hit on a piece, if that comes by a time.
func (a *approach) reach(piece int32, until float64, borne func(Impact) bool) Impact {
	time, radius, slack, size := 0.0, a.radius, 0.0, a.radius+a.pos.Length()
	for looks := 0; looks < mostLooks && time <= until; looks++ {
		pos, vel, pull := a.at(time)
		near := a.shape.Near(pos, piece)
		margin := float64(rounding * (size + float64(a.speed*time)))
		if near.Distance-radius <= margin {
			// The edge of this piece may lie within a surface, which then decides.
			surface, found := a.shape.Follow(pos, piece)
			closing := vel.Dot(surface.Normal)
			hit := Impact{Delay: time, Closing: max(0, closing), Piece: found}
			if surface.Distance > (1-1.5*sinkAtRest)*a.radius {
				hit.Bend = surface.Bend
			}
			switch lands := closing > a.noise || closing >= -a.noise && pull.Dot(surface.Normal) > geom.Noise*pull.Length(); {
			case lands && (closing > a.noise && surface.Distance < (1-deepestAtRest)*a.radius || !borne(hit)):
				return hit
			case lands:
				radius = min(min(radius, surface.Distance)-float64(sinkAtRest/16*a.radius), (1-sinkAtRest)*a.radius)
			case surface.Normal != near.Normal:
				radius = min(radius, surface.Distance) - 2*margin
			}
		}
		if looks >= exactLooks {
			slack = min(max(1.5*slack, leastSlack*a.radius), mostSlack*a.radius)
		}
		gap, most := near.Distance-radius, pull.Dot(near.Normal)+a.swerve+float64(near.Bend*a.level*a.level)
		if slack > 0 {
			gap = max(gap, slack)
		}
		closing := vel.Dot(near.Normal)
		if gap <= margin && closing <= a.noise {
			closing = min(closing, 0)
		}
		delay, _ := geom.PlaneImpact(gap, closing, most)
		if gap > 0 {
			delay = max(delay, gap/a.speed)
		}
		if delay == geom.Never {
			break
		}
		time += delay
	}
	return Impact{Delay: geom.Never}
}
