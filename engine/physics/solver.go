package physics

const sweepsPerStage = 16

// solver finds contact impulses by projected Gauss-Seidel sweeps. Walls come last in each, so that they always hold.
type solver struct {
	pairs, walls constraints
	still        vec3 // a wall's velocity and spin
}

type constraints struct {
	pushes  []push
	contact []int32 // beside pushes
	grips   []grip  // of the contacts with friction

	// What the sweeps start by giving, kept apart so that all constraints are made from the same velocities.
	firstPush []float64
	firstGrip []vec3
}

// push keeps two bodies from closing faster than they may.
type push struct {
	velA, velB     *vec3
	normal         vec3
	lightA, lightB float64
	mass           float64 // that an impulse along the normal feels
	mostClosing    float64
	impulse        float64
}

// grip is the friction that goes with a push.
type grip struct {
	push           int32
	spinA, spinB   *vec3
	armA, armB     float64
	turnA, turnB   float64
	mass, friction float64
	impulse        vec3
}

// side is one body of a constraint.
type side struct {
	vel, spin   *vec3
	light, turn float64
}

// demand is what a contact asks of the solver.
type demand struct {
	contact               int32
	mostClosing, friction float64
	start, given          load // where the sweeps start from, and how much of that the bodies have had already
	onWall                bool
}

func (s *solver) add(touch *meeting, a, b *side, d demand) {
	set, normal := &s.pairs, touch.normal
	if d.onWall {
		set = &s.walls
	}
	if d.friction > 0 {
		// A load turns with its contact.
		along := func(v vec3) vec3 { return v.AddScaled(normal, -v.Dot(normal)) }
		mass := 1 / (a.light + b.light + a.turn*touch.armA + b.turn*touch.armB)
		set.grips = append(set.grips, grip{
			int32(len(set.pushes)), a.spin, b.spin, touch.armA, touch.armB, a.turn, b.turn, mass, d.friction, along(d.start.grip),
		})
		set.firstGrip = append(set.firstGrip, along(d.start.grip.Sub(d.given.grip)))
	}
	set.pushes = append(set.pushes, push{a.vel, b.vel, normal, a.light, b.light, 1 / (a.light + b.light), d.mostClosing, d.start.push})
	set.contact, set.firstPush = append(set.contact, d.contact), append(set.firstPush, d.start.push-d.given.push)
}

func (c *constraints) clear() {
	c.pushes, c.contact, c.grips, c.firstPush, c.firstGrip = c.pushes[:0], c.contact[:0], c.grips[:0], c.firstPush[:0], c.firstGrip[:0]
}

func (s *solver) sweep() {
	s.pairs.start()
	s.walls.start()
	for range sweepsPerStage {
		s.pairs.relax()
		s.walls.relax()
	}
}

func (c *constraints) start() {
	for i, impulse := range c.firstPush {
		c.pushes[i].give(impulse)
	}
	for i, impulse := range c.firstGrip {
		c.grips[i].give(&c.pushes[c.grips[i].push], impulse)
	}
}

func (c *constraints) relax() {
	for i := range c.grips {
		g := &c.grips[i]
		p := &c.pushes[g.push]
		touch := meeting{p.normal, g.armA, g.armB}
		impulse := limited(g.impulse.AddScaled(touch.slip(*p.velA, *p.velB, *g.spinA, *g.spinB), g.mass), g.friction*p.impulse)
		g.give(p, impulse.Sub(g.impulse))
		g.impulse = impulse
	}
	for i := range c.pushes {
		p := &c.pushes[i]
		change := max(-p.impulse, (p.velA.Sub(*p.velB).Dot(p.normal)-p.mostClosing)*p.mass)
		p.impulse += change
		*p.velA, *p.velB = p.velA.AddScaled(p.normal, -change*p.lightA), p.velB.AddScaled(p.normal, change*p.lightB)
	}
}

func (p *push) give(impulse float64) {
	*p.velA, *p.velB = p.velA.AddScaled(p.normal, -impulse*p.lightA), p.velB.AddScaled(p.normal, impulse*p.lightB)
}

func (g *grip) give(p *push, impulse vec3) {
	twist := p.normal.Cross(impulse)
	*p.velA, *g.spinA = p.velA.AddScaled(impulse, -p.lightA), g.spinA.AddScaled(twist, -g.turnA)
	*p.velB, *g.spinB = p.velB.AddScaled(impulse, p.lightB), g.spinB.AddScaled(twist, -g.turnB)
}
