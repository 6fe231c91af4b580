package force

import (
	"math"

	"rubble/engine/physics/scene"
	"rubble/engine/portable"
	"rubble/engine/world"
)

const (
	// mostTurn is the angle that a circular orbit, at the nearest distance of a pass, may turn through in one span.
	mostTurn = 0.1
	// A bounce takes a body away from where its pull was worked out, so it needs a span this many times shorter.
	bounceStrictness = 4
)

// reachOf returns how far from a source a body can be in mid-step, if it is at rest, and yet strain the step.
func reachOf(s *scene.Scene, source *point) float64 {
	time := s.WholeSpan() * bounceStrictness / mostTurn
	cube := math.Abs(s.Space.G) * source.amount * time * time
	if cube <= source.radius*source.radius*source.radius {
		return 0
	}
	return portable.Cbrt(cube) + source.travel
}

// notePass notes the strain of a source. It goes by the nearest distance in the whole span, because a fast body may be
// far away at its middle.
func (p *point) notePass(s *scene.Scene, source *mass) {
	if source.row == p.row {
		return
	}
	_, own := s.At(p.row, s.Span/2)
	_, vel := s.At(source.row, s.Span/2)
	vel = vel.Sub(own)
	d := s.Box.Nearest(source.pos.Sub(p.pos))
	nearest := d
	if square := vel.Dot(vel); square > 0 {
		nearest = d.AddScaled(vel, max(-s.Span/2, min(s.Span/2, -d.Dot(vel)/square)))
	}
	distance, touch, kind := max(nearest.Length(), p.radius, source.radius), p.radius+source.radius, world.Ignore
	if distance < touch && s.Swept {
		kind = s.Response(p.row, source.row).Kind
	}
	if kind != world.Ignore {
		distance = touch
	}
	frequency := math.Sqrt(math.Abs(s.Space.G)*source.amount/distance) / distance
	if kind == world.Bounce {
		// Bodies that rest or roll on each other hardly close.
		closing := -vel.Dot(d.AddScaled(vel, -s.Span/2).Normalize())
		frequency = max(frequency, bounceStrictness*min(frequency, closing/distance))
	}
	p.strain.Raise(scene.Strain{Rate: frequency / mostTurn, Body: s.ID(p.row), Other: s.ID(source.row)})
}
