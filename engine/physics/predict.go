package physics

import (
	"math"

	"rubble/engine/world"
)

const (
	// noise is the closing speed, as a share of the bodies' speeds, that rounding alone can leave after a hit.
	noise = 1e-14
	// A crowd of deeply overlapping bodies could trade hits without end, so each body gets only so many a step.
	deepOverlap    = 0.8 // centre distance over the sum of the radii
	mostCrowdTurns = 16
	// strayDepth is how far beyond a wall, in radii, a body must lie to be put back.
	strayDepth = 0.01
)

func (s *Stepper) pairEvent(a, b int32, time float64) event {
	slotA, slotB := s.bodies.Trait[a].Slot, s.bodies.Trait[b].Slot
	rank := 1<<63 | uint64(min(slotA, slotB))<<32 | uint64(max(slotA, slotB))
	return event{time: time, rank: rank, a: a, b: b, turnA: s.marks[a].turns, turnB: s.marks[b].turns}
}

// ownEvent returns when a body next leaves its bound or meets a wall.
func (s *Stepper) ownEvent(row int32, now float64) event {
	trait, path := &s.bodies.Trait[row], s.path(row, now)
	time, what := never, leavesBound
	if s.plan.Swept && trait.Flags&world.Untested == 0 && !s.leashed(row, path) {
		time = s.leaving(row, now)
	}
	if s.box.walls && trait.Flags&world.Fixed == 0 && !s.box.holds(path.center, path.radius) {
		if wallTime, wall := s.firstWall(row); wallTime < time {
			time, what = max(wallTime, now), wall
		}
	}
	return event{time: time, rank: uint64(what-leavesBound)<<32 | uint64(trait.Slot), a: row, b: what, turnA: s.marks[row].turns}
}

func (s *Stepper) firstWall(row int32) (time float64, what int32) {
	m := &s.bodies.Motion[row]
	time = never
	for w := range wallCount {
		axis, gap := w.axis(), s.box.gap(w, m.Pos, m.Radius)
		if gap < -strayDepth*m.Radius && s.marks[row].hits <= 1 {
			return m.Clock, liesOutside
		}
		delay, closing := arrival(gap, w.side()*m.Vel.At(axis), w.side()*s.box.gravity.At(axis))
		if at := m.Clock + delay; at < time && at <= s.span && !s.contactBears(row, firstWall+int32(w), closing) {
			time, what = at, firstWall+int32(w)
		}
	}
	return time, what
}

// impact returns when two bodies next hit. The time depends on their two courses alone, not on when it is asked.
func (s *Stepper) impact(a, b int32, now float64) float64 {
	traitA, traitB := &s.bodies.Trait[a], &s.bodies.Trait[b]
	if (traitA.Flags|traitB.Flags)&world.Untested != 0 || traitA.Flags&traitB.Flags&world.Fixed != 0 {
		return never
	}
	kind := s.plan.Responses.of(traitA, traitB).Kind
	if kind == world.Ignore {
		return never
	}
	start := max(s.bodies.Motion[a].Clock, s.bodies.Motion[b].Clock)
	posA, velA := s.at(a, start)
	posB, velB := s.at(b, start)
	c := course{
		a: a, b: b, start: start, now: now, merges: kind == world.Merge,
		v: velB.Sub(velA), reach: s.bodies.Motion[a].Radius + s.bodies.Motion[b].Radius,
		speeds: max(velA.Dot(velA), velB.Dot(velB)),
	}
	if fallsA := s.falls(a); fallsA != s.falls(b) {
		if c.g = s.box.gravity; fallsA {
			c.g = c.g.Scale(-1)
		}
	}
	if s.box.wraps {
		return s.impactOnImages(&c, posB.Sub(posA))
	}
	return s.impactAt(&c, posB.Sub(posA))
}

// course is how body b moves as seen from body a, from a start on.
type course struct {
	a, b       int32
	start, now float64
	v, g       vec3
	reach      float64
	speeds     float64 // the larger squared speed
	merges     bool
}

// impactAt returns the time of the hit if b starts at offset d.
func (s *Stepper) impactAt(c *course, d vec3) float64 {
	square, reach := d.Dot(d), c.reach*c.reach
	if c.merges && square < reach {
		return max(c.now, c.start)
	}
	if square < deepOverlap*deepOverlap*reach && max(s.marks[c.a].hits, s.marks[c.b].hits) > mostCrowdTurns {
		return never
	}
	var delay, closing float64
	if c.g != (vec3{}) {
		delay, closing = curvedImpact(d, c.v, c.g, c.reach, s.span-c.start)
	} else if delay, closing = straightImpact(d, c.v, c.reach); closing*closing <= noise*noise*c.speeds {
		return never
	}
	time := c.start + delay
	if time > s.span || time < c.now-1e-9*s.span || s.contactBears(c.a, c.b, closing) {
		return never
	}
	return max(time, c.now)
}

// impactOnImages tries each image of b that a can meet before one of them leaves its bound.
func (s *Stepper) impactOnImages(c *course, d vec3) float64 {
	size := s.box.size
	here, v := fly(d, c.v, c.g, c.now-c.start)
	left := s.span - c.now
	travel := min((v.Length()+s.box.pull*left)*left, 2*min(size.X, size.Y, size.Z)) + c.reach
	var first, last [3]float64
	for axis := range first {
		at, period := here.At(axis), size.At(axis)
		// A body wider than the box overlaps its nearest images whatever the others do.
		span := min(travel, 4*period)
		first[axis], last[axis] = math.Ceil((at-span)/period), math.Floor((at+span)/period)
	}
	time := never
	for z := range int(last[2]-first[2]) + 1 {
		for y := range int(last[1]-first[1]) + 1 {
			for x := range int(last[0]-first[0]) + 1 {
				shift := vec3{X: (first[0] + float64(x)) * size.X, Y: (first[1] + float64(y)) * size.Y, Z: (first[2] + float64(z)) * size.Z}
				time = min(time, s.impactAt(c, d.Sub(shift)))
			}
		}
	}
	return time
}
