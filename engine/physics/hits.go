package physics

import "rubble/engine/world"

// load copies a body as it is at a time. Spin lies elsewhere in memory, so it is read only if asked for.
func (s *Stepper) load(ball *Ball, row int32, now float64, spin bool) {
	ball.Pos, ball.Vel = s.at(row, now)
	ball.Radius, ball.Trait = s.bodies.Motion[row].Radius, s.bodies.Trait[row]
	if spin {
		ball.Spin = s.bodies.Spin[ball.Slot]
	}
}

// store writes back what a bounce changes.
func (s *timeline) store(ball *Ball, row int32, now float64, spin bool) {
	m := &s.bodies.Motion[row]
	if s.island != nil {
		s.island.remember(ball, row, now, spin)
	}
	m.Pos, m.Vel, m.Clock = ball.Pos, ball.Vel, now
	if spin {
		s.bodies.Spin[ball.Slot] = ball.Spin
	}
}

func (s *timeline) hitBody(rowA, rowB int32, now float64) {
	traits := s.bodies.Trait
	if traits[rowA].Slot > traits[rowB].Slot {
		rowA, rowB = rowB, rowA
	}
	response := s.plan.Responses.of(&traits[rowA], &traits[rowB])
	if response.Kind == world.Merge && (traits[rowA].Flags|traits[rowB].Flags)&world.Parked == 0 {
		s.mergeRows(rowA, rowB, now, response)
		return
	}
	var a, b Ball
	rough := response.Friction > 0
	s.load(&a, rowA, now, rough)
	s.load(&b, rowB, now, rough)
	touch := meet(s.box.nearest(b.Pos.Sub(a.Pos)), a.Radius, b.Radius)
	closing := max(0, touch.closing(&a, &b))
	bounciness, err := restitution(response, closing)
	if err != nil && s.outcome.Err == nil {
		s.outcome.Err = err
	}
	impulse := s.bounceOrRest(&touch, &a, &b, rebounding{rowA, rowB, now, closing, bounciness, response.Friction})
	if closing > 0 {
		s.outcome.Collisions++
		s.outcome.Virial += impulse * (touch.armA + touch.armB)
		if s.plan.KeepHits {
			s.keep(touch.hit(a.Pos, closing, impulse), s.bodies.ID[a.Slot], s.bodies.ID[b.Slot], now)
		}
	}
	movesA, movesB := a.Flags&world.Fixed == 0, b.Flags&world.Fixed == 0
	if movesA && movesB && !s.box.wraps && s.marks[rowA].turns+s.marks[rowB].turns < mostTurns {
		s.parting = pair{rowA, rowB}
	}
	if movesA {
		s.leave(&a, rowA, now, rough)
	}
	if movesB {
		s.leave(&b, rowB, now, rough)
		s.goOn(rowB, now)
	}
	if movesA {
		s.goOn(rowA, now)
	}
	s.parting = pair{}
}

// leave sends a body away from a hit on another.
func (s *timeline) leave(ball *Ball, row int32, now float64, spin bool) {
	s.store(ball, row, now, spin)
	s.bodies.Trait[row].Flags &^= world.Coasting
	s.turn(row)
}

func (s *timeline) hitWall(row, what int32, now float64) {
	var a Ball
	b, responses := wallBall(), s.plan.Responses
	friction := responses.standard.Friction
	s.load(&a, row, now, friction > 0)
	touch := meeting{normal: wall(what - firstWall).normal(), armA: a.Radius}
	closing := max(0, touch.closing(&a, &b))
	impulse := s.bounceOrRest(&touch, &a, &b, rebounding{row, what, now, closing, responses.wallRestitution, friction})
	// At a great speed the rounding of the time can leave the body well beyond the wall.
	if confined := s.box.confine(a.Pos, a.Radius); confined.Sub(a.Pos).Length() > strayDepth*a.Radius {
		a.Pos = confined
	}
	s.store(&a, row, now, friction > 0)
	if closing > 0 {
		s.outcome.WallHits++
		if s.plan.KeepWallHits {
			s.keep(touch.hit(a.Pos, closing, impulse), s.bodies.ID[a.Slot], 0, now)
		}
	}
}

func (s *timeline) mergeRows(rowA, rowB int32, now float64, response *world.Response) {
	survivor := s.join(rowA, rowB, now, response)
	s.turn(rowA)
	s.turn(rowB)
	s.goOn(survivor, now)
}

// join merges two rows at a time within the step and returns the survivor.
func (s *timeline) join(rowA, rowB int32, now float64, response *world.Response) int32 {
	var a, b Ball
	s.load(&a, rowA, now, true)
	s.load(&b, rowB, now, true)
	hit := merge(&a, &b, s.box.nearest(b.Pos.Sub(a.Pos)), response)
	bodies, row := s.bodies, s.bodies.Row[a.Slot]
	moves := a.Flags&world.Fixed == 0
	if moves && s.box.walls {
		a.Pos = s.box.confine(a.Pos, a.Radius)
	}
	if s.forced {
		// Both halves of the kick must add the same momentum.
		own, other := &s.acceleration[row], &s.acceleration[bodies.Row[b.Slot]]
		if moves {
			*own = own.AddScaled(other.Sub(*own), b.Mass/a.Mass)
		}
		*other = vec3{}
	}
	s.store(&a, row, now, true)
	bodies.Motion[row].Radius, bodies.Trait[row] = a.Radius, a.Trait

	absorbed := bodies.Get(b.Slot)
	absorbed.Pos, absorbed.Vel = b.Pos, b.Vel
	bodies.Remove(b.Slot)
	s.outcome.Absorbed = append(s.outcome.Absorbed, absorbed)
	s.outcome.Collisions++
	if s.plan.KeepHits {
		s.keep(hit, bodies.ID[a.Slot], absorbed.ID, now)
	}
	return row
}

func (s *timeline) keep(hit world.Hit, a, b world.ID, now float64) {
	hit.A, hit.B, hit.Time = a, b, s.plan.Time+float64(s.part)*s.span+now
	hit.Point = s.box.nearest(hit.Point)
	s.outcome.Hits = append(s.outcome.Hits, hit)
}

// Load returns a copy of the body in a slot, between steps.
func Load(bodies *world.Bodies, slot int32) Ball {
	row := bodies.Row[slot]
	m := &bodies.Motion[row]
	return Ball{Pos: m.Pos, Vel: m.Vel, Spin: bodies.Spin[slot], Radius: m.Radius, Trait: bodies.Trait[row]}
}
