package hits

import (
	"math"

	"rubble/engine/physics/broad"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

const (
	// A crowd of deeply overlapping bodies could trade hits without end, so each body gets only so many a step.
	deepOverlap    = 0.8 // centre distance over the sum of the radii
	mostCrowdTurns = 16
	// strayDepth is how far beyond a wall, in radii, a body must lie to be put back.
	strayDepth = 0.01
)

// mark is what the timelines note of a row. Its counts are 0 between steps.
type mark struct {
	turns uint32 // how often its course or bound has changed in this step
	// If era is the present one, the row's step has been finished as part of this island.
	era    uint32
	island int32
	region int16
	hits   uint16 // the turns that were not for a new bound, and so do not depend on the search; it stops at its most
}

// predictor works out when events will come. Its methods only read.
type predictor struct {
	scene     *scene.Scene
	index     *broad.Index
	contacts  *contact.Lookup
	marks     []mark // by row
	clearings clearings
	sweepers  wall.Sweepers
}

func (p *predictor) pairEvent(a, b int32, time float64) event {
	slotA, slotB := p.scene.Bodies.Trait[a].Slot, p.scene.Bodies.Trait[b].Slot
	rank := 1<<63 | uint64(min(slotA, slotB))<<32 | uint64(max(slotA, slotB))
	return event{time: time, rank: rank, row: a, partner: scene.BodyAt(b), what: meetsPartner}
}

// ownEvent returns when a body next leaves its bound or meets a wall.
func (p *predictor) ownEvent(row int32, now float64) (e event) {
	s, slot := p.scene, uint64(p.scene.Bodies.Trait[row].Slot)
	e = event{time: geom.Never, rank: slot, row: row, what: leavesBound}
	center, radius := s.Path(row, now)
	if s.Swept && s.Tested(row) && !p.index.Encloses(row, center, radius) {
		e.time = p.index.Leaving(s, row, now)
	}
	if s.Box.Reflects && !s.Fixed(row) && !s.Box.Holds(center, radius) {
		if wall := p.wallEvent(row); wall.time < e.time {
			e = wall
			e.time, e.rank = max(e.time, now), (uint64(e.what)+uint64(e.partner.Index))<<32|slot
		}
	}
	if s.Walls != nil && p.nearWall(row, center, radius) {
		const afterFaces = 16
		if piece := p.pieceEvent(row); piece.time < e.time {
			e = piece
			e.time, e.rank = max(e.time, now), afterFaces<<32|slot
		}
	}
	return e
}

func (p *predictor) wallEvent(row int32) event {
	s, m, first := p.scene, &p.scene.Bodies.Motion[row], event{time: geom.Never, row: row, what: meetsPartner}
	if s.Box.Beyond(m.Pos, m.Radius) > strayDepth*m.Radius && p.marks[row].hits <= 1 {
		return event{time: m.Clock, row: row, what: liesOutside}
	}
	for i, wall := range s.Faces {
		delay, closing := wall.Impact(m.Pos, m.Vel, s.Box.Gravity, m.Radius)
		at, partner := m.Clock+delay, scene.Partner{Kind: scene.Wall, Index: int32(i)}
		if at < first.time && at <= s.Span && (p.drivenIn(row, closing, at) || !p.leftToContact(row, partner, closing)) {
			first.time, first.partner = at, partner
		}
	}
	return first
}

// drivenIn reports whether a hit has sent a body into a wall at a time, however slowly. A contact would let it sink in
// until the step ends, and lifting it out again would add energy.
func (p *predictor) drivenIn(row int32, closing, at float64) bool {
	s, hits := p.scene, p.marks[row].hits
	left := s.Span - at
	return hits > 0 && hits <= contact.BusyHits && (closing+float64(s.Box.Pull*left/2))*left > contact.WallDepth*s.Bodies.Motion[row].Radius
}

// leftToContact reports whether a hit is left to a resting contact.
func (p *predictor) leftToContact(row int32, partner scene.Partner, closing float64) bool {
	return p.contacts.Any() && p.contacts.Bears(p.scene, row, partner, closing, p.busy(row, partner))
}

func (p *predictor) busy(row int32, partner scene.Partner) bool {
	return p.marks[row].hits > contact.BusyHits || partner.Kind == scene.Body && p.marks[partner.Index].hits > contact.BusyHits
}

// impact returns when two bodies next hit. The time depends on their two courses alone, not on when it is asked.
func (p *predictor) impact(a, b int32, now float64) float64 {
	s := p.scene
	traitA, traitB := &s.Bodies.Trait[a], &s.Bodies.Trait[b]
	if (traitA.Scratch|traitB.Scratch)&world.Untested != 0 || traitA.Flags&traitB.Flags&world.Fixed != 0 {
		return geom.Never
	}
	kind := s.Responses.Of(traitA, traitB).Kind
	if kind == world.Ignore || traitA.Scratch&traitB.Scratch&world.Linked != 0 && s.Joined(a, b) {
		return geom.Never
	}
	start := max(s.Bodies.Motion[a].Clock, s.Bodies.Motion[b].Clock)
	posA, velA := s.At(a, start)
	posB, velB := s.At(b, start)
	// A literal would be built apart and then copied, which stalls the processor.
	var c course
	c.a, c.b, c.start, c.now, c.merges = a, b, start, now, kind == world.Merge
	c.v, c.reach = velB.Sub(velA), s.Bodies.Motion[a].Radius+s.Bodies.Motion[b].Radius
	c.speeds = max(velA.Dot(velA), velB.Dot(velB))
	if fallsA := s.Falls(a); fallsA != s.Falls(b) {
		c.g = s.Box.Gravity
		if fallsA {
			c.g = c.g.Scale(-1)
		}
	}
	if s.Box.Wraps {
		return p.impactOnImages(&c, posB.Sub(posA))
	}
	return p.impactAt(&c, posB.Sub(posA))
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
func (p *predictor) impactAt(c *course, d vec3) float64 {
	s, square, reach := p.scene, d.Dot(d), c.reach*c.reach
	if c.merges && square < reach {
		return max(c.now, c.start)
	}
	if square < deepOverlap*deepOverlap*reach && max(p.marks[c.a].hits, p.marks[c.b].hits) > mostCrowdTurns {
		return geom.Never
	}
	var delay, closing float64
	if c.g != (vec3{}) {
		delay, closing = geom.CurvedImpact(d, c.v, c.g, c.reach, s.Span-c.start)
	} else if delay, closing = geom.StraightImpact(d, c.v, c.reach); closing*closing <= geom.Noise*geom.Noise*c.speeds {
		return geom.Never
	}
	time := c.start + delay
	if time > s.Span || time < c.now-float64(1e-9*s.Span) || p.leftToContact(c.a, scene.BodyAt(c.b), closing) {
		return geom.Never
	}
	return max(time, c.now)
}

// impactOnImages tries each image of b that a can meet before one of them leaves its bound.
func (p *predictor) impactOnImages(c *course, d vec3) float64 {
	s, size := p.scene, p.scene.Box.Size
	here, v := geom.Fly(d, c.v, c.g, c.now-c.start)
	left := s.Span - c.now
	travel := min((v.Length()+float64(s.Box.Pull*left))*left, 2*min(size.X, size.Y, size.Z)) + c.reach
	var first, last [3]float64
	for axis := range first {
		at, period := here.At(axis), size.At(axis)
		// A body wider than the box overlaps its nearest images whatever the others do.
		span := min(travel, 4*period)
		first[axis], last[axis] = math.Ceil((at-span)/period), math.Floor((at+span)/period)
	}
	time := geom.Never
	for z := range int(last[2]-first[2]) + 1 {
		for y := range int(last[1]-first[1]) + 1 {
			for x := range int(last[0]-first[0]) + 1 {
				shift := vec3{X: float64((first[0] + float64(x)) * size.X), Y: float64((first[1] + float64(y)) * size.Y), Z: float64((first[2] + float64(z)) * size.Z)}
				time = min(time, p.impactAt(c, d.Sub(shift)))
			}
		}
	}
	return time
}
