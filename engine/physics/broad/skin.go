package broad

import (
	"cmp"
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/portable"
	"rubble/engine/world"
)

// skin is the margin of a bound around its body, as in a Verlet list: how far the body may go before it needs new
// neighbours. A wide skin makes the lists last longer, and makes them longer.
type skin struct {
	valid    bool    // the lists fit the rows
	width    float64 // given at the last build
	most     float64 // the widest that did not crowd the grid, or 0
	free     float64 // the widest that would have left the lists short, or 0
	rebounds int     // bodies given a new bound since
}

const (
	skinSteps    = 12   // steps of a briskly moving body that a skin should last
	leadSteps    = 3    // a bound's centre lies this many steps ahead of its body,
	mostLead     = 0.6  // up to this share of the skin
	thinnestSkin = 0.25 // in typical radii
	mostCrowding = 3    // others in a body's cell; it then has some twelve neighbours
	mostLeaps    = 100  // skins that a body crosses in a step, before short lists give way to a wider one
)

// Up to sparseCrowding, the scans of longer lists cost less than the builds that they spare. So there a skin grows
// to last up to sparseSteps.
const sparseSteps, sparseCrowding = 30, 1.5

// usualSkin returns the skin for a body that has room. A large body that moves gets more than the typical one.
func usualSkin(s *scene.Scene, typical, radius float64, vel vec3) float64 {
	return max(typical, min(thinnestSkin*radius, skinSteps*travel(s, vel)))
}

// travel returns the most that a body covers in a step.
func travel(s *scene.Scene, vel vec3) float64 {
	return (vel.Length() + float64(s.Box.Pull*s.Span)) * s.Span
}

// boundOf returns the bound of a body that is at pos now.
func boundOf(s *scene.Scene, pos, vel vec3, radius, width float64) sphere {
	if s.Box.Wraps {
		// Beyond half the box a body could not tell which image of its bound is its own.
		width = min(width, 0.45*min(s.Box.Size.X, s.Box.Size.Y, s.Box.Size.Z))
	}
	return sphere{pos.Add(geom.Limited(vel.Scale(leadSteps*s.Span), mostLead*width)), radius + width}
}

// Built reports whether there are lists that fit the rows.
func (p *Phase) Built() bool { return p.skin.valid }

// Outworn reports whether building the lists anew is cheaper than giving this many bodies a new bound each.
func (p *Phase) Outworn(bodies, leaving int) bool {
	return leaving > bodies/300+2 || p.skin.rebounds > bodies/10+16
}

// Build gives every body a new bound, sorts the rows by cell, and lists each body's neighbours.
func (p *Phase) Build(team blocks.Team, s *scene.Scene) {
	k, sample, radius := &p.skin, &p.sorter.sample, p.focus(s)
	speed := sample.quantile(0.75, func(m *world.Motion) float64 { return m.Vel.Length() }) + float64(2*s.Box.Pull*s.Span)
	thinnest, wanted := thinnestSkin*radius, max(skinSteps*speed*s.Span, min(sparseSteps*speed*s.Span, k.free))
	k.width = max(thinnest, min(wanted, cmp.Or(k.most, math.Inf(1))))
	k.valid, k.rebounds = true, 0
	bind := func(m *world.Motion) sphere { return boundOf(s, m.Pos, m.Vel, m.Radius, k.width) }
	if s.AllPairs {
		// This search has no lists, but needs bounds to limit the images of a wrapping box.
		p.lists.bindAll(s.Bodies, bind)
		return
	}
	for {
		crowding := p.sorter.countCells(team, s, &p.lists, bind)
		// Crowding goes with the cube of the bound. Aim a little short, so that the next build passes at once.
		widthAt := func(aim float64) float64 {
			return max(thinnest, float64((radius+k.width)*min(2, portable.Cbrt(aim/crowding)))-radius)
		}
		k.most, k.free = widthAt(0.9*mostCrowding), widthAt(sparseCrowding)
		if s.Responses.Ignoring.AnyGhost() {
			k.free = 0 // the crowding leaves ghosts out, but they fill the lists too
		}
		if crowding <= mostCrowding || k.width <= thinnest {
			break
		}
		k.width = k.most
	}
	p.sorter.thinCells(s, &p.lists.grid, k.width)
	p.sorter.sortRows(team, s, &p.lists, bind)
	p.lists.fitLoose(team, s, k.width)
	p.lists.build(team, s.Bodies, s.Stopped)
	p.skin.valid = !s.Stopped()
}

// focus samples the bodies and fits the lens to them. It returns their typical radius.
func (p *Phase) focus(s *scene.Scene) float64 {
	sample := &p.sorter.sample
	sample.take(s.Bodies, p.countTested(s.Bodies))
	radius := sample.quantile(0.5, func(m *world.Motion) float64 { return m.Radius })
	lo, hi := sample.extent()
	p.lens = newLens(&s.Box, lo.Add(hi).Scale(0.5), radius)
	return radius
}

// SnugSkin returns a skin that most bodies of a pile keep within for one step, in which they would go a distance.
func SnugSkin(radius, travel float64) float64 { return float64(0.3*radius) + float64(0.55*travel) }

// BuildSnug is Build with a SnugSkin for each body. So its bounds, unlike all others, follow from the bodies alone.
func (p *Phase) BuildSnug(team blocks.Team, s *scene.Scene) {
	p.skin.width, p.skin.rebounds = SnugSkin(p.focus(s), 0), 0
	bind := func(m *world.Motion) sphere {
		return boundOf(s, m.Pos, m.Vel, m.Radius, SnugSkin(m.Radius, m.Vel.Length()*s.Span))
	}
	if s.AllPairs {
		p.lists.bindAll(s.Bodies, bind)
	} else {
		p.list(team, s, bind, s.Stopped)
	}
	p.skin.valid = !s.Stopped()
}

// list sorts the rows and lists the neighbours for bounds that are given. The bodies must have been sampled.
func (p *Phase) list(team blocks.Team, s *scene.Scene, bind binder, stopped func() bool) {
	p.sorter.countCells(team, s, &p.lists, bind)
	p.sorter.thinCells(s, &p.lists.grid, 0)
	p.sorter.sortRows(team, s, &p.lists, bind)
	p.lists.fillLoose(s)
	p.lists.build(team, s.Bodies, stopped)
}

// Rebounded reports whether a body has had a new bound since the lists were built.
func (p *Phase) Rebounded() bool { return p.skin.rebounds > 0 }

// Bound returns the sphere that a row's body may move in before it needs new neighbours.
func (x *Index) Bound(row int32) (center vec3, radius float64) {
	return x.lists.bound[row].center, x.lists.bound[row].radius
}

// BoundsOverlap reports whether the bounds of two rows overlap.
func (x *Index) BoundsOverlap(a, b int32) bool {
	return x.lists.overlap(x.lists.bound[a], x.lists.bound[b])
}

// Rebound gives a body that is leaving its bound a new one. The skin doubles each time that the body outruns it
// without a hit, so that a bullet crosses empty space in few leaps, and a crowd in short ones.
func (p *Phase) Rebound(s *scene.Scene, row int32, now float64) {
	pos, vel := s.At(row, now)
	radius, scratch := s.Bodies.Motion[row].Radius, &s.Bodies.Trait[row].Scratch
	l, usual, last := &p.lists, usualSkin(s, p.skin.width, radius, vel), p.lists.bound[row].radius-radius
	width := 2 * usual
	if *scratch&world.Coasting != 0 {
		width = max(width, 2*last)
	}
	// Far from the origin a skin must outgrow the spacing of numbers.
	spacing := 1e-14 * (pos.Length() + radius)
	width = max(min(width, max(skinSteps*travel(s, vel), p.skin.width)), spacing)
	*scratch |= world.Coasting
	p.skin.rebounds++
	bind := func(width float64) sphere { return boundOf(s, pos, vel, radius, width) }
	if s.AllPairs || l.census.over.Load() {
		l.bound[row] = bind(width)
		return
	}
	thinnest := max(thinnestSkin*radius, spacing)
	if len(l.links) < l.census.limit {
		thinnest = max(thinnest, travel(s, vel)/mostLeaps)
	}
	if last > 0 {
		// A skin that was narrowed grows back by steps.
		width = min(width, max(2*last, thinnest))
	}
	search := func(bound sphere, visit visitor) bool { return l.search(s.Bodies, row, bound, visit) }
	trial := fitting{radius, thinnest, mostCentresLater, bind, search}
	bound, neighbors, searched := trial.narrow(s, width, l.found)
	if !searched {
		neighbors = l.searchAll(s.Bodies, row, bound, neighbors)
	}
	l.rebind(s.Bodies, row, bound, neighbors)
	l.found = neighbors
	if l.prune(s.Bodies) {
		p.skin.valid = false
	}
}

// Encloses reports whether a sphere lies within a body's bound.
func (x *Index) Encloses(row int32, center vec3, radius float64) bool {
	bound := &x.lists.bound[row]
	d, slack := x.lists.box.Nearest(center.Sub(bound.center)), bound.radius-radius
	return slack > 0 && d.Dot(d) < slack*slack
}

// Leaving returns a time, from now on, no later than when a body leaves its bound.
func (x *Index) Leaving(s *scene.Scene, row int32, now float64) float64 {
	pos, vel := s.At(row, now)
	bound := x.lists.bound[row]
	d, width := s.Box.Nearest(pos.Sub(bound.center)), bound.radius-s.Bodies.Motion[row].Radius
	slack := width - d.Length()
	// Rounding can leave a huge body no skin at all. One that stays where it is needs none.
	if s.Fixed(row) && slack >= 0 {
		return geom.Never
	}
	if slack <= 0 {
		return now
	}
	delay := geom.Never
	if s.Falls(row) {
		// Follow the tangent, with a skin narrowed by the most that the path can sag from it.
		horizon := math.Sqrt(slack / s.Box.Pull)
		if horizon < s.Span-now {
			delay = horizon
		}
		horizon = min(horizon, s.Span-now)
		width -= float64(s.Box.Pull * horizon * horizon / 2)
	}
	if square := vel.Dot(vel); square > 0 {
		outward := d.Dot(vel)
		delay = min(delay, (math.Sqrt(max(0, float64(outward*outward)+float64(square*(float64(width*width)-d.Dot(d)))))-outward)/square)
	}
	return now + max(delay, 0)
}
