package wall

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/shape"
)

// Flight is a sphere in free flight.
type Flight struct {
	Pos, Vel, Pull vec3
	Radius         float64
	From           Moment
	Span           float64
}

// Impact is where a flight meets a wall.
type Impact struct {
	Delay, Closing float64
	Bend           float64 // as in shape.Nearest, unless the sphere has sunk in too far for that to be the cause
	Place          int     // in All
	Piece          int32
}

// Rules say what a flight may hit.
type Rules struct {
	Meets func(*Placed) bool
	// Borne reports whether a hit is left to a resting contact. The flight may then sink in a little, and asks again.
	Borne func(Impact) bool
}

// Impact returns the first hit of a flight. Its Delay is geom.Never if there is none. Ties go to the older wall.
func (s *Set) Impact(f *Flight, rules Rules) Impact {
	const mostLaps = 1 << 14
	first := Impact{Delay: geom.Never}
	try := func(place int, f *Flight, before float64) {
		if w := &s.All[place]; rules.Meets(w) {
			found := w.impact(&s.Box, f, min(f.Span, first.Delay-before), func(hit Impact) bool {
				hit.Delay, hit.Place = hit.Delay+before, place
				return rules.Borne(hit)
			})
			if delay := found.Delay + before; delay < first.Delay || delay == first.Delay && place < first.Place {
				first, first.Delay, first.Place = found, delay, place
			}
		}
	}
	for _, place := range s.planes {
		try(place, f, 0)
	}
	speed, wallSpeed := f.Vel.Length()+float64(f.Pull.Length()*f.Span), 0.0
	for _, place := range s.sweeping {
		if w := &s.All[place]; w.Shape.Endless() {
			try(place, f, 0)
		} else if w.wraps != (vec3{}) {
			wallSpeed = max(wallSpeed, w.Vel.Length())
		}
	}
	// In a wrapping box the flight is cut into stretches, each of which meets only a few images.
	stretches := 1.0
	if s.Box.Wraps {
		stretches = max(1, math.Ceil((speed+wallSpeed)*f.Span/min(s.Box.Size.X, s.Box.Size.Y, s.Box.Size.Z)))
	}
	for i := 0.0; i < min(stretches, mostLaps) && i*f.Span/stretches <= first.Delay; i++ {
		part, before := *f, i*f.Span/stretches
		part.Span, part.From.After = f.Span/stretches, f.From.After+before
		part.Pos, part.Vel = geom.Fly(f.Pos, f.Vel, f.Pull, before)
		image, reach := part, f.Radius+float64(speed*part.Span)
		eachImage(&s.Box, part.Pos, reach+s.overhang, func(shift vec3) {
			image.Pos = part.Pos.Add(shift)
			sweep := sweepOf(image.Pos, image.Vel, f.Pull.Length(), f.Radius, part.Span)
			s.tree.Along(&sweep, func(item int32) {
				try(s.standing[item], &image, before)
				sweep.Until = min(sweep.Until, first.Delay-before)
			})
		})
		for _, place := range s.sweeping {
			if w := &s.All[place]; !w.Shape.Endless() {
				eachImage(&s.Box, part.Pos.Sub(w.cell(w.originAt(part.From))), reach+float64(wallSpeed*part.Span), func(shift vec3) {
					image.Pos = part.Pos.Add(shift)
					try(place, &image, before)
				})
			}
		}
	}
	return first
}

// sweepOf returns a straight sweep that covers a flight whose acceleration is at most pull.
func sweepOf(pos, vel vec3, pull, radius, span float64) shape.Sweep {
	return shape.Sweep{From: pos, Vel: vel, Radius: (radius + float64(pull*span*span/2)) * (1 + 1e-9), Until: span}
}

// impact returns the first hit on one wall, if that comes by a time.
func (w *Placed) impact(box *geom.Box, f *Flight, until float64, borne func(Impact) bool) Impact {
	origin, turn := w.poseAt(f.From)
	a := approach{
		shape: w.Shape, radius: f.Radius, span: f.Span,
		pos: turn.in(f.Pos.Sub(origin)), vel: turn.in(f.Vel.Sub(w.Vel)), pull: turn.in(f.Pull),
	}
	if w.turns {
		a.spin = turn.in(w.Spin)
	}
	a.bound(f.Vel.Length() + w.Vel.Length())
	first := Impact{Delay: geom.Never}
	_, vel, _ := a.at(0)
	sweep := sweepOf(a.pos, vel, a.pull.Length()+a.swerve, f.Radius, f.Span)
	sweep.Until = until
	w.Shape.Pieces().Along(&sweep, func(piece int32) {
		hit := a.reach(piece, sweep.Until, borne)
		if hit.Delay > sweep.Until || hit.Delay == first.Delay && hit.Piece > first.Piece {
			return
		}
		if box.Wraps && !w.hitCounts(box, f, hit) {
			return
		}
		first, sweep.Until = hit, hit.Delay
	})
	return first
}

// hitCounts reports whether a flight touches the wall at a point that counts.
func (w *Placed) hitCounts(box *geom.Box, f *Flight, hit Impact) bool {
	pos, _ := geom.Fly(f.Pos, f.Vel, f.Pull, hit.Delay)
	origin, turn := w.poseAt(Moment{f.From.Start, f.From.After + hit.Delay})
	near := w.Shape.Near(turn.in(pos.Sub(origin)), hit.Piece)
	return w.counts(box, origin, pos.AddScaled(turn.Out(near.Normal), near.Distance))
}
