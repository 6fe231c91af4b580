package physics

import "rubble/engine/world"

// A step must end whatever the speeds. Once it has had more events than its allowance, a body with over mostTurns
// of its own waits out the step where it is, and goes on in the next with the velocity that it had.
const (
	eventAllowance = 2_000_000
	eventsPerBody  = 200
	mostTurns      = 1000
)

type parking struct {
	row int32
	vel vec3
}

func (s *Stepper) handleEvents() {
	for s.handled = 0; !s.queue.empty(); s.handled++ {
		switch e := s.queue.pop(); {
		case e.turnA != s.turns[e.a]:
		case e.b < 0 || e.turnB == s.turns[e.b]:
			s.handle(&e)
		case e.only:
			s.predict(e.a, e.time)
		}
	}
	for _, row := range s.turned {
		s.turns[row] = 0
	}
	s.turned = s.turned[:0]
}

func (s *Stepper) handle(e *event) {
	switch {
	case e.b >= 0:
		s.hitBody(e.a, e.b, e.time)
		return
	case e.b == leavesBound:
		s.rebound(e.a, e.time)
	case e.b == liesOutside:
		m := &s.bodies.Motion[e.a]
		m.Pos = s.box.confine(m.Pos, m.Radius)
	default:
		s.hitWall(e.a, e.b, e.time)
	}
	s.turn(e.a)
	s.goOn(e.a, e.time)
}

// goOn queues what comes next for a body that has turned.
func (s *Stepper) goOn(row int32, now float64) {
	flags := &s.bodies.Trait[row].Flags
	if *flags&world.Fixed == 0 && s.turns[row] > mostTurns && s.handled > eventAllowance+eventsPerBody*len(s.turns) {
		pos, vel := s.at(row, now)
		m := &s.bodies.Motion[row]
		m.Pos, m.Vel, m.Clock = pos, vec3{}, now
		*flags |= world.Fixed | world.Parked
		s.parked = append(s.parked, parking{row, vel})
	}
	if *flags&world.Fixed == 0 {
		s.predict(row, now)
	} else {
		s.predictAll(row, now)
	}
}

func (s *Stepper) unpark() {
	for _, p := range s.parked {
		s.bodies.Motion[p.row].Vel = p.vel
		s.bodies.Trait[p.row].Flags &^= world.Fixed | world.Parked
	}
	s.parked = s.parked[:0]
}

// load copies a body as it is at a time. Spin lies elsewhere in memory, so it is read only if asked for.
func (s *Stepper) load(ball *Ball, row int32, now float64, spin bool) {
	ball.Pos, ball.Vel = s.at(row, now)
	ball.Radius, ball.Trait = s.bodies.Motion[row].Radius, s.bodies.Trait[row]
	if spin {
		ball.Spin = s.bodies.Spin[ball.Slot]
	}
}

// store writes back what a bounce changes.
func (s *Stepper) store(ball *Ball, row int32, now float64, spin bool) {
	m := &s.bodies.Motion[row]
	m.Pos, m.Vel, m.Clock = ball.Pos, ball.Vel, now
	if spin {
		s.bodies.Spin[ball.Slot] = ball.Spin
		s.bodies.MarkSpun()
	}
}

func (s *Stepper) hitBody(rowA, rowB int32, now float64) {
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
	if err != nil && s.Outcome.Err == nil {
		s.Outcome.Err = err
	}
	impulse := s.bounceOrRest(&touch, &a, &b, rebounding{rowA, rowB, now, closing, bounciness, response.Friction})
	if closing > 0 {
		s.Outcome.Collisions++
		s.Outcome.Virial += impulse * (touch.armA + touch.armB)
		if s.plan.KeepHits {
			s.keep(touch.hit(a.Pos, closing, impulse), s.bodies.ID[a.Slot], s.bodies.ID[b.Slot], now)
		}
	}
	movesA, movesB := a.Flags&world.Fixed == 0, b.Flags&world.Fixed == 0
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
}

// leave sends a body away from a hit on another.
func (s *Stepper) leave(ball *Ball, row int32, now float64, spin bool) {
	s.store(ball, row, now, spin)
	s.bodies.Trait[row].Flags &^= world.Coasting
	s.turn(row)
}

func (s *Stepper) hitWall(row, what int32, now float64) {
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
		s.Outcome.WallHits++
		if s.plan.KeepWallHits {
			s.keep(touch.hit(a.Pos, closing, impulse), s.bodies.ID[a.Slot], 0, now)
		}
	}
}

func (s *Stepper) mergeRows(rowA, rowB int32, now float64, response *world.Response) {
	survivor := s.join(rowA, rowB, now, response)
	s.turn(rowA)
	s.turn(rowB)
	s.goOn(survivor, now)
}

// join merges two rows at a time within the step and returns the survivor.
func (s *Stepper) join(rowA, rowB int32, now float64, response *world.Response) int32 {
	var a, b Ball
	s.load(&a, rowA, now, true)
	s.load(&b, rowB, now, true)
	hit := merge(&a, &b, s.box.nearest(b.Pos.Sub(a.Pos)), response)
	bodies, row := s.bodies, s.bodies.Row[a.Slot]
	if a.Flags&world.Fixed == 0 {
		if s.box.walls {
			a.Pos = s.box.confine(a.Pos, a.Radius)
		}
		if s.forced {
			// Both halves of the kick must add the same momentum.
			own := &s.acceleration[a.Slot]
			*own = own.AddScaled(s.acceleration[b.Slot].Sub(*own), b.Mass/a.Mass)
		}
	}
	s.store(&a, row, now, a.Spin != bodies.Spin[a.Slot])
	bodies.Motion[row].Radius, bodies.Trait[row] = a.Radius, a.Trait

	absorbed := bodies.Get(b.Slot)
	absorbed.Pos, absorbed.Vel = b.Pos, b.Vel
	bodies.Remove(b.Slot)
	s.Outcome.Absorbed = append(s.Outcome.Absorbed, absorbed)
	s.Outcome.Collisions++
	if s.plan.KeepHits {
		s.keep(hit, bodies.ID[a.Slot], absorbed.ID, now)
	}
	return row
}

func (s *Stepper) keep(hit world.Hit, a, b world.ID, now float64) {
	hit.A, hit.B, hit.Time = a, b, s.plan.Time+float64(s.part)*s.span+now
	hit.Point = s.box.nearest(hit.Point)
	s.Outcome.Hits = append(s.Outcome.Hits, hit)
}
