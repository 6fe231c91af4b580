package link

import (
	"math"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// mostCarrying is the most rods that pass a hit on at once. In anything larger the hit moves its own two bodies, and
// the solver then takes away what would stretch a rod, which loses energy as a real net does.
const mostCarrying = 64

// cluster is the free bodies that rods join to the two of a hit, and how they answer a unit of impulse between those.
type cluster struct {
	members []member // the first stands for all that cannot move
	rods    []rod
}

type member struct {
	slot            int32
	inverse         float64 // of its mass
	pos, vel        vec3
	answer, towards vec3 // its change of velocity, and that along the direction of search
}

type rod struct {
	index, a, b           int32 // of its link, and of its members
	normal                vec3
	pull, residual, trial float64
}

// Carry follows the answer to a hit, which has taken both bodies to be free. It makes that the hit of all that their
// rods join them to, with the same restitution. It changes the hit's copies and the courses of the other bodies,
// and appends the rows of those to moved.
func (v *Stepper) Carry(s *scene.Scene, h *response.Collision, now float64, moved []int32) []int32 {
	if h.Closing == 0 || !v.gather(s, h, now) {
		return moved
	}
	c, impulse := &v.cluster, h.Hit().Impulse
	a, b := c.struck(&h.A, h.Normal.Scale(-1), impulse), c.struck(&h.B, h.Normal, impulse)
	c.solve()
	// Within a step the rods' ends fly on chords, so a hit may owe its closing speed to that alone.
	inverse, closing := 0.0, 0.0
	if b == &c.members[0] {
		closing = -h.B.Vel.Dot(h.Normal)
	}
	for _, m := range c.members[1:] {
		inverse, closing = inverse+m.answer.Dot(m.answer)/m.inverse, closing-m.vel.Dot(m.answer)/m.inverse
	}
	if !(math.Abs(closing-h.Closing) < h.Closing/2) {
		return moved
	}
	rebound := float64(impulse*(a.inverse+b.inverse))/h.Closing - 1
	impulse = (h.Closing + float64(rebound*(2*closing-h.Closing))) / inverse
	if slices.ContainsFunc(c.rods, func(r rod) bool {
		breaks := v.links[r.index].Breaks
		return breaks > 0 && r.pull*impulse > breaks*s.Span
	}) {
		return moved
	}
	h.SetImpulse(impulse)
	for _, r := range c.rods {
		v.gauges[r.index].impulse += float64(r.pull * impulse)
	}
	for i := 1; i < len(c.members); i++ {
		m := &c.members[i]
		switch vel, row := m.vel.AddScaled(m.answer, impulse), s.Bodies.Row[m.slot]; m {
		case a:
			h.A.Vel = vel
		case b:
			h.B.Vel = vel
		default:
			motion := &s.Bodies.Motion[row]
			motion.Pos, motion.Vel, motion.Clock, moved = m.pos, vel, now, append(moved, row)
		}
	}
	return moved
}

// gather finds the cluster, and reports whether it has rods, and not too many.
func (v *Stepper) gather(s *scene.Scene, h *response.Collision, now float64) bool {
	c := &v.cluster
	c.members, c.rods = append(c.members[:0], member{slot: point}), c.rods[:0]
	for _, ball := range [2]*response.Ball{&h.A, &h.B} {
		if ball.Flags&world.Fixed == 0 {
			c.join(s, ball.Slot, now)
		}
	}
	for i := int32(1); int(i) < len(c.members); i++ {
		for index, other := range v.at(s, c.members[i].slot, world.Rod) {
			if j := c.join(s, other, now); j == 0 || j > i {
				c.rods = append(c.rods, rod{index: index, a: i, b: j})
			}
			if len(c.rods) > mostCarrying {
				return false
			}
		}
	}
	for i := range c.rods {
		r := &c.rods[i]
		r.normal = v.offsetAt(s, r.index, now).Normalize()
		if c.members[r.a].slot != v.ends[r.index][0] {
			r.a, r.b = r.b, r.a
		}
	}
	return len(c.rods) > 0
}

// join returns the index of a body's member, which it makes if there is none.
func (c *cluster) join(s *scene.Scene, slot int32, now float64) int32 {
	if slot == point || s.Fixed(s.Bodies.Row[slot]) {
		return 0
	}
	for i := range c.members {
		if c.members[i].slot == slot {
			return int32(i)
		}
	}
	row, index := s.Bodies.Row[slot], len(c.members)
	pos, vel := s.At(row, now)
	c.members = blocks.Resized(c.members, index+1)
	c.members[index] = member{slot: slot, inverse: 1 / s.Bodies.Trait[row].Mass, pos: pos, vel: vel}
	return int32(index)
}

// struck returns the member of one of the hit's balls, which has had an impulse along a direction. It takes that
// impulse back, keeps the friction, and starts the member's answer.
func (c *cluster) struck(ball *response.Ball, direction vec3, impulse float64) *member {
	if ball.Flags&world.Fixed != 0 {
		return &c.members[0]
	}
	m := &c.members[slices.IndexFunc(c.members, func(m member) bool { return m.slot == ball.Slot })]
	m.answer = direction.Scale(m.inverse)
	m.vel = ball.Vel.AddScaled(m.answer, -impulse)
	return m
}

// solve finds the pulls that keep the answers from stretching a rod, by conjugate gradients.
func (c *cluster) solve() {
	const tolerance = 1e-10
	var square float64
	for i := range c.rods {
		r := &c.rods[i]
		r.residual = c.members[r.b].answer.Sub(c.members[r.a].answer).Dot(r.normal)
		r.trial, square = r.residual, square+float64(r.residual*r.residual)
	}
	for turns, enough := 0, square*tolerance*tolerance; turns < 2*len(c.rods) && square > enough; turns++ {
		step, before := square/c.try(), square
		square = 0
		for i := range c.members {
			c.members[i].answer = c.members[i].answer.AddScaled(c.members[i].towards, step)
		}
		for i := range c.rods {
			r := &c.rods[i]
			r.residual = c.members[r.b].answer.Sub(c.members[r.a].answer).Dot(r.normal)
			r.pull, square = r.pull+float64(step*r.trial), square+float64(r.residual*r.residual)
		}
		for i := range c.rods {
			c.rods[i].trial = c.rods[i].residual + float64(square/before*c.rods[i].trial)
		}
	}
}

// try works out how the trial pulls would move the members, and returns twice the energy of that.
func (c *cluster) try() (twiceEnergy float64) {
	for i := range c.members {
		c.members[i].towards = vec3{}
	}
	for _, r := range c.rods {
		a, b := &c.members[r.a], &c.members[r.b]
		a.towards, b.towards = a.towards.AddScaled(r.normal, r.trial*a.inverse), b.towards.AddScaled(r.normal, -r.trial*b.inverse)
	}
	for _, m := range c.members[1:] {
		twiceEnergy += m.towards.Dot(m.towards) / m.inverse
	}
	return twiceEnergy
}
