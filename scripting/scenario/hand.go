package scenario

import (
	"rubble/engine/frame"
	"rubble/engine/world"
)

// pull is the share of its way to the pointer that a dragged body covers in a step.
const pull = 0.4

// hand is the user's hold on a body. While frames run it steers the body and never places it, so that the
// body knocks others aside rather than land inside them.
type hand struct {
	body     world.ID // or 0
	to       world.Vec3
	velocity world.Vec3 // that the body had, and gets back unless it is thrown
	dragged  bool
}

func (s *Scenario) grab(id world.ID) {
	s.throw(world.Vec3{})
	if body, alive := s.sim.Body(id); alive {
		s.selected, s.hand = id, hand{body: id, to: body.Pos, velocity: body.Vel}
	}
}

func (s *Scenario) drag(to world.Vec3) {
	body, alive := s.sim.Body(s.hand.body)
	if !alive || !to.InRange() {
		return
	}
	if space := s.sim.Settings().Space; space.Boundary != world.Open {
		inside := func(x, size float64) float64 {
			room := max(size/2-body.Radius, 0)
			return min(max(x, -room), room)
		}
		to = world.Vec3{X: inside(to.X, space.Size.X), Y: inside(to.Y, space.Size.Y), Z: inside(to.Z, space.Size.Z)}
	}
	if s.hand.to, s.hand.dragged = to, true; body.Fixed || s.paused || s.halted() {
		s.handle(func(body *world.Body) { body.Pos = to })
	}
}

// steer is due before every step.
func (s *Scenario) steer() {
	if s.hand.body == 0 {
		return
	}
	settings := s.sim.Settings()
	span := settings.Space.Dt * float64(settings.Threads.Movement.Skip+1)
	s.handle(func(body *world.Body) {
		body.Vel = s.hand.to.Sub(body.Pos).Scale(pull/span).AddScaled(settings.Space.Gravity, -span/2)
	})
}

// throw takes a velocity in real time. A mere click, or putting a body down in a pause, leaves its own alone.
func (s *Scenario) throw(velocity world.Vec3) {
	if !s.hand.dragged || s.paused && velocity == (world.Vec3{}) {
		velocity = s.hand.velocity
	} else {
		velocity = velocity.Scale(s.options.tape.pace(s.realSeconds()) / s.sim.Settings().Space.Dt)
	}
	s.handle(func(body *world.Body) { body.Vel = velocity })
	s.hand = hand{}
}

// handle changes the grabbed body, and lets it go if it cannot.
func (s *Scenario) handle(change func(*world.Body)) {
	if !s.sim.Has(s.hand.body) {
		s.hand = hand{}
	} else if err := s.sim.Edit(s.hand.body, change); err != nil {
		s.hand = hand{}
		s.refuse(err)
	}
}

func (s *Scenario) selection() frame.Selection {
	body, alive := s.sim.Body(s.selected)
	if !alive {
		return frame.Selection{}
	}
	return frame.Selection{
		ID: body.ID, Pos: body.Pos, Vel: body.Vel, Spin: body.Spin, Radius: body.Radius, Mass: body.Mass,
		Tag: body.Tag, Material: body.Material, Fixed: body.Fixed, Attracts: body.Attracts, Data: s.script.ShowData(body.ID),
		Followed: s.view().Follow == body.ID, Grabbed: s.hand.body == body.ID,
	}
}
