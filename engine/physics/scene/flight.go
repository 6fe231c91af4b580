package scene

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

const (
	// mostFlightHits bounds the wall hits of one flight. A body that has had them stays where it is until the next.
	mostFlightHits = 1000
	// mostFlightRests is how often a body may come to rest in one flight. After that it is wedged, and stands still.
	mostFlightRests = 16
	// A body comes to rest if its rebound is slower than what one step's pull adds, divided by restingBounces.
	restingBounces = 16
)

// Landing is told of each time that a flight meets a wall, with what it gave the wall. If the body only comes to rest
// there, it is no hit.
type Landing func(hit world.Hit, isHit bool, given vec3)

// Fly moves one body by itself from a time on: under gravity and an acceleration, off the walls or around the box.
// It returns the laps of a wrapping box.
func (s *Scene) Fly(ball *response.Ball, acceleration vec3, start, span float64, land Landing) (laps [3]int32) {
	pull := s.Box.Gravity.Add(acceleration)
	if s.Walls != nil || s.Box.Reflects && !s.Box.Holds(ball.Pos, ball.Radius+float64((ball.Vel.Length()+float64(pull.Length()*span))*span)) {
		s.flyBetweenWalls(ball, pull, start, span, land)
	} else {
		ball.Pos, ball.Vel = geom.Fly(ball.Pos, ball.Vel, pull, span)
	}
	if s.Box.Wraps && !s.Box.Holds(ball.Pos, 0) {
		ball.Pos, laps = s.Box.Wrap(ball.Pos)
	}
	return laps
}

func (s *Scene) flyBetweenWalls(ball *response.Ball, pull vec3, start, span float64, land Landing) {
	c := response.Collision{A: *ball}
	a, scratch, rests, pushed := &c.A, ball.Scratch, 0, false
	s.evict(a, wall.Moment{Start: start})
	for now, hits := 0.0, 0; ; hits++ {
		if hits == mostFlightHits || rests == mostFlightRests {
			if pushed || rests == mostFlightRests {
				a.Vel = vec3{}
			}
			break
		}
		if s.Box.Reflects {
			a.Pos = s.Box.Confine(a.Pos, a.Radius)
		}
		delay, first := s.firstWall(a, pull, wall.Moment{Start: start, After: now}, span-now, rests > 0)
		a.Pos, a.Vel = geom.Fly(a.Pos, a.Vel, pull, delay)
		now += delay
		if first.Kind != Wall {
			break
		}
		_ = s.MeetWall(&c, first, wall.Moment{Start: start, After: now}) // a curve that fails gives an elastic hit
		weight, wedged := max(0, pull.Dot(c.Normal)), first.Wall == 0 && math.Abs(s.Box.Half.Dot(c.Normal)) <= a.Radius
		slow, before := weight*s.Space.Dt/restingBounces, a.Vel.AddScaled(pull, span-now)
		if c.Restitution*c.Closing > slow && !wedged {
			c.Bounce()
		} else {
			// The body rests on the wall for the rest of the flight.
			c.Stop(float64(weight * (span - now)))
			a.Vel, pull = a.Vel.AddScaled(c.Normal, -a.Vel.Sub(c.B.Vel).Dot(c.Normal)), pull.AddScaled(c.Normal, -pull.Dot(c.Normal))
			rests++
		}
		hit := c.Hit()
		hit.Time, pushed = start+now, pushed || c.B.Vel.Dot(c.Normal) < 0
		land(hit, c.Closing > slow, before.Sub(a.Vel.AddScaled(pull, span-now)).Scale(a.Mass))
	}
	if rests > 0 {
		s.evict(a, wall.Moment{Start: start, After: span})
	}
	*ball, ball.Scratch = c.A, scratch
}

func (s *Scene) evict(a *response.Ball, at wall.Moment) {
	if s.Walls == nil {
		return
	}
	var crushed bool
	a.Pos, crushed = s.Walls.Evict(at, a.Pos, a.Radius, func(w *wall.Placed) bool { return s.Meets(&a.Trait, w) })
	if crushed {
		a.Scratch |= world.Crushed
	}
}

// firstWall returns how long a body flies, and what it meets then, if anything.
func (s *Scene) firstWall(a *response.Ball, pull vec3, from wall.Moment, span float64, rests bool) (delay float64, first Partner) {
	delay = span
	for i, face := range s.Faces {
		if at, _ := face.Impact(a.Pos, a.Vel, pull, a.Radius); at < delay {
			delay, first = at, Partner{Kind: Wall, Index: int32(i)}
		}
	}
	if s.Walls == nil {
		return delay, first
	}
	// A body that slides along a curved wall would hit it without end, so it may sink in a little.
	const grazing = 1e-3
	hit := s.Walls.Impact(&wall.Flight{Pos: a.Pos, Vel: a.Vel, Pull: pull, Radius: a.Radius, From: from, Span: span}, wall.Rules{
		Meets: func(w *wall.Placed) bool { return s.Holds(&a.Trait, w, from, a.Pos, a.Radius) },
		Borne: func(hit wall.Impact) bool { return rests && hit.Closing > 0 && hit.Closing*span < grazing*a.Radius },
	})
	if hit.Delay < delay {
		return hit.Delay, WallAt(hit.Place, hit.Piece)
	}
	return delay, first
}
