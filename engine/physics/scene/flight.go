package scene

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/world"
)

const (
	// mostFlightHits bounds the wall hits of one flight. A body that has had them stays where it is until the next.
	mostFlightHits = 1000
	// A body comes to rest if its rebound is slower than what one step's pull adds, divided by restingBounces.
	restingBounces = 16
)

// Fly moves one body by itself: under gravity and an acceleration, off the walls or around the box. It calls hitWall
// for each bounce, with Time counted from the start of the flight, and returns the laps of a wrapping box.
func (s *Scene) Fly(ball *response.Ball, acceleration vec3, span float64, hitWall func(world.Hit)) (laps [3]int32) {
	pull := s.Box.Gravity.Add(acceleration)
	if s.Box.Reflects && !s.Box.Holds(ball.Pos, ball.Radius+(ball.Vel.Length()+pull.Length()*span)*span) {
		s.flyBetweenWalls(ball, pull, span, hitWall)
		return laps
	}
	ball.Pos, ball.Vel = geom.Fly(ball.Pos, ball.Vel, pull, span)
	if s.Box.Wraps && !s.Box.Holds(ball.Pos, 0) {
		ball.Pos, laps = s.Box.Wrap(ball.Pos)
	}
	return laps
}

func (s *Scene) flyBetweenWalls(ball *response.Ball, pull vec3, span float64, hitWall func(world.Hit)) {
	c := response.Collision{A: *ball}
	for now, hits, a := 0.0, 0, &c.A; hits < mostFlightHits; hits++ {
		a.Pos = s.Box.Confine(a.Pos, a.Radius)
		delay, first := span-now, geom.Collider(nil)
		for _, wall := range s.Walls {
			if at, _ := wall.Impact(a.Pos, a.Vel, pull, a.Radius); at < delay {
				delay, first = at, wall
			}
		}
		a.Pos, a.Vel = geom.Fly(a.Pos, a.Vel, pull, delay)
		now += delay
		if first == nil {
			break
		}
		c.OfWall(first, s.Responses)
		weight, wedged := max(0, pull.Dot(c.Normal)), math.Abs(s.Box.Half.Dot(c.Normal)) <= a.Radius
		slow := weight * s.Space.Dt / restingBounces
		if c.Restitution*c.Closing > slow && !wedged {
			c.Bounce()
		} else {
			// The body rests on the wall for the rest of the flight.
			c.Stop(weight * (span - now))
			a.Vel, pull = a.Vel.AddScaled(c.Normal, -a.Vel.Dot(c.Normal)), pull.AddScaled(c.Normal, -pull.Dot(c.Normal))
		}
		if hit := c.Hit(); c.Closing > slow {
			hit.Time = now
			hitWall(hit)
		}
	}
	*ball = c.A
}
