package physics

import (
	"math"

	"rubble/engine/world"
)

// leash decides how far a body may go before it needs new neighbours. A long leash makes the lists last,
// and makes them long. None of this changes a result.
type leash struct {
	valid    bool    // the lists fit the rows
	length   float64 // given at the last build
	most     float64 // the longest that did not crowd the grid, or 0
	rebounds int     // bodies given a new bound since
	sample   sample
}

const (
	leashSteps    = 12   // steps of a briskly moving body that a leash should last
	leadSteps     = 3    // a bound's centre lies this many steps ahead of its body,
	mostLead      = 0.6  // up to this share of the leash
	shortestLeash = 0.25 // in typical radii
	mostCrowding  = 3    // others in a body's cell; it then has some twelve neighbours
)

// boundOf returns the bound of a body that is at pos now.
func (s *Stepper) boundOf(pos, vel vec3, radius, length float64) sphere {
	if s.box.wraps {
		// Beyond half the box a body could not tell which image of its bound is its own.
		length = min(length, 0.45*min(s.box.size.X, s.box.size.Y, s.box.size.Z))
	}
	return sphere{pos.Add(limited(vel.Scale(leadSteps*s.span), mostLead*length)), radius + length}
}

func (s *Stepper) bind(m *world.Motion) sphere {
	return s.boundOf(m.Pos, m.Vel, m.Radius, s.leash.length)
}

// outworn reports whether building the lists anew is cheaper than giving this many bodies a new bound each.
func (s *Stepper) outworn(leaving int) bool {
	count := s.bodies.Len()
	return leaving > count/300+2 || s.leash.rebounds > count/10+16
}

func (s *Stepper) rebuild(team Team) {
	l := &s.leash
	l.sample.take(s.bodies, s.countTested())
	radius := s.focus()
	speed := l.sample.quantile(0.75, func(m *world.Motion) float64 { return m.Vel.Length() }) + 2*s.box.pull*s.span
	shortest := shortestLeash * radius
	if l.length = max(shortest, leashSteps*speed*s.span); l.most > 0 {
		l.length = max(shortest, min(l.length, l.most))
	}
	l.valid, l.rebounds = true, 0
	if s.allPairs() {
		s.bindAll()
		return
	}
	for {
		crowding := s.lists.countCells(team, &l.sample, s.bind)
		// Crowding goes with the cube of the bound. Aim a little short, so that the next build passes at once.
		l.most = (radius+l.length)*min(2, math.Cbrt(0.9*mostCrowding/crowding)) - radius
		if l.most = max(l.most, shortest); crowding <= mostCrowding || l.length <= shortest {
			break
		}
		l.length = l.most
	}
	s.lists.sortRows(team, s.bind, s.borrowTracks())
	s.followRows(team, s.lists.order)
	s.lists.build(team)
}

// focus points the lens at the sampled bodies and returns their typical radius.
func (s *Stepper) focus() float64 {
	sample := &s.leash.sample
	radius := sample.quantile(0.5, func(m *world.Motion) float64 { return m.Radius })
	lo, hi := sample.extent()
	s.lens = newLens(&s.box, lo.Add(hi).Scale(0.5), radius)
	return radius
}

// bindAll serves the search of all pairs, which has no lists but needs bounds to limit the images of a wrapping box.
func (s *Stepper) bindAll() {
	s.lists.bound = resized(s.lists.bound, len(s.bodies.Motion))
	for row := range s.bodies.Motion {
		s.lists.bound[row] = s.bind(&s.bodies.Motion[row])
	}
}

// rebound gives a body that is leaving its bound a new one. The leash doubles each time that the body outruns it
// without a hit, so that a bullet crosses empty space in few leaps and a crowd in short ones.
func (s *Stepper) rebound(row int32, now float64) {
	pos, vel := s.at(row, now)
	radius, flags := s.bodies.Motion[row].Radius, &s.bodies.Trait[row].Flags
	length := 2 * s.leash.length
	if *flags&world.Coasting != 0 {
		length = max(length, 2*(s.lists.bound[row].radius-radius))
	}
	wanted := leashSteps * (vel.Length() + s.box.pull*s.span) * s.span
	// Far from the origin a leash must outgrow the spacing of numbers.
	length = max(min(length, max(wanted, s.leash.length)), 1e-14*(pos.Length()+radius))
	*flags |= world.Coasting
	s.leash.rebounds++
	if bound := s.boundOf(pos, vel, radius, length); s.allPairs() {
		s.lists.bound[row] = bound
	} else {
		s.lists.rebind(row, bound, true)
		if s.lists.prune() {
			s.leash.valid = false
		}
	}
}

// leaving returns a time, from now on, no later than when a body leaves its bound.
func (s *Stepper) leaving(row int32, now float64) float64 {
	pos, vel := s.at(row, now)
	bound := s.lists.bound[row]
	d, length := s.box.nearest(pos.Sub(bound.center)), bound.radius-s.bodies.Motion[row].Radius
	slack := length - d.Length()
	// Rounding can leave a huge body no leash at all. One that stays where it is needs none.
	if s.bodies.Trait[row].Flags&world.Fixed != 0 && slack >= 0 {
		return never
	}
	if slack <= 0 {
		return now
	}
	delay := never
	if s.falls(row) {
		// Follow the tangent, with a leash shortened by the most that the path can sag from it.
		horizon := math.Sqrt(slack / s.box.pull)
		if horizon < s.span-now {
			delay = horizon
		}
		horizon = min(horizon, s.span-now)
		length -= s.box.pull * horizon * horizon / 2
	}
	if square := vel.Dot(vel); square > 0 {
		outward := d.Dot(vel)
		delay = min(delay, (math.Sqrt(max(0, outward*outward+square*(length*length-d.Dot(d))))-outward)/square)
	}
	return now + max(delay, 0)
}
