package physics

import "rubble/engine/world"

// mostFlightHits bounds the wall hits of one flight. A body that has had them waits out the rest.
const mostFlightHits = 1000

// Fly moves one body by itself, as the async mover does: under gravity and an acceleration, off the walls or around
// the box. It calls hitWall for each bounce, with Time counted from the start of the flight, and returns the laps of
// a wrapping box. It is safe for concurrent use.
func (s *Stepper) Fly(ball *Ball, acceleration vec3, span float64, hitWall func(world.Hit)) (laps [3]int32) {
	pull := s.box.gravity.Add(acceleration)
	if s.box.walls && !s.box.holds(ball.Pos, ball.Radius+(ball.Vel.Length()+pull.Length()*span)*span) {
		s.flyBetweenWalls(ball, pull, span, hitWall)
		return laps
	}
	ball.Pos, ball.Vel = fly(ball.Pos, ball.Vel, pull, span)
	if s.box.wraps && !s.box.holds(ball.Pos, 0) {
		ball.Pos, laps = s.box.wrap(ball.Pos)
	}
	return laps
}

func (s *Stepper) flyBetweenWalls(ball *Ball, pull vec3, span float64, hitWall func(world.Hit)) {
	responses, other := s.plan.Responses, wallBall()
	for now, hits := 0.0, 0; hits < mostFlightHits; hits++ {
		ball.Pos = s.box.confine(ball.Pos, ball.Radius)
		delay, first := span-now, wallCount
		for w := range wallCount {
			if at, _ := arrival(s.box.gap(w, ball.Pos, ball.Radius), w.side()*ball.Vel.At(w.axis()), w.side()*pull.At(w.axis())); at < delay {
				delay, first = at, w
			}
		}
		ball.Pos, ball.Vel = fly(ball.Pos, ball.Vel, pull, delay)
		if now += delay; first == wallCount {
			return
		}
		axis, touch := first.axis(), meeting{normal: first.normal(), armA: ball.Radius}
		closing, weight := max(0, touch.closing(ball, &other)), max(0, pull.Dot(touch.normal))
		rests := responses.wallRestitution*closing*mostSlowHits <= weight*s.plan.Space.Dt || s.box.room(axis, ball.Radius) == 0
		if !rests {
			hit := touch.hit(ball.Pos, closing, touch.bounce(ball, &other, (1+responses.wallRestitution)*closing, responses.standard.Friction))
			hit.Time = now
			hitWall(hit)
			continue
		}
		// The wall bears the body for the rest of the flight.
		impulse := touch.bounce(ball, &other, closing+weight*(span-now), responses.standard.Friction)
		ball.Vel, pull = ball.Vel.With(axis, 0), pull.With(axis, 0)
		if closing*mostSlowHits > weight*s.plan.Space.Dt {
			hit := touch.hit(ball.Pos, closing, impulse)
			hit.Time = now
			hitWall(hit)
		}
	}
}
