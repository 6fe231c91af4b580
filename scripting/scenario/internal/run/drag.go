package run

import (
	"rubble/engine/sim"
	"rubble/engine/world"
)

// pull is the share of its way to the pointer that a dragged body covers in a step.
const pull = 0.4

// Drag is the user's hold on a body. While frames run it sets the body's velocity and never its position, so that
// the body knocks others aside rather than land inside them. After an error the body has been let go.
type Drag struct {
	Body     world.ID // or 0
	to       world.Vec3
	velocity world.Vec3 // that the body had, and gets back unless it is thrown
	moved    bool
}

// Grab takes hold of a body.
func Grab(body world.Body) Drag { return Drag{Body: body.ID, to: body.Pos, velocity: body.Vel} }

// MoveTo says where the body is to be. If no frames are running, it is put there at once.
func (d *Drag) MoveTo(simulation *sim.Sim, to world.Vec3, paused bool) error {
	body, alive := simulation.Body(d.Body)
	if !alive || !to.InRange() {
		return nil
	}
	if space := simulation.Space(); space.Boundary != world.Open {
		inside := func(x, size float64) float64 {
			room := max(float64(size/2)-body.Radius, 0)
			return min(max(x, -room), room)
		}
		to = world.Vec3{X: inside(to.X, space.Size.X), Y: inside(to.Y, space.Size.Y), Z: inside(to.Z, space.Size.Z)}
	}
	d.to, d.moved = to, true
	if body.Fixed || paused {
		return d.edit(simulation, func(body *world.Body) { body.Pos = to })
	}
	return nil
}

// Steer must be called before every step.
func (d *Drag) Steer(simulation *sim.Sim) error {
	if d.Body == 0 {
		return nil
	}
	settings := simulation.Settings()
	span := settings.Space.Dt * float64(settings.Threads.Movement.Skip+1)
	return d.edit(simulation, func(body *world.Body) {
		setVelocity(body, d.to.Sub(body.Pos).Scale(pull/span).AddScaled(settings.Space.Gravity, -span/2))
	})
}

// Throw lets the body go with a velocity in real time. After a mere click, or when it is put down during a pause,
// the body keeps the velocity that it had.
func (d *Drag) Throw(simulation *sim.Sim, velocity world.Vec3, paused bool, frameSeconds func() float64) error {
	if !d.moved || paused && velocity == (world.Vec3{}) {
		velocity = d.velocity
	} else {
		velocity = velocity.Scale(frameSeconds() / simulation.Space().Dt)
	}
	err := d.edit(simulation, func(body *world.Body) { setVelocity(body, velocity) })
	*d = Drag{}
	return err
}

func (d *Drag) edit(simulation *sim.Sim, change func(*world.Body)) error {
	if !simulation.Has(d.Body) {
		*d = Drag{}
		return nil
	}
	err := simulation.Edit(d.Body, change)
	if err != nil {
		*d = Drag{}
	}
	return err
}

// setVelocity passes over a fixed body, which is dragged by its position.
func setVelocity(body *world.Body, velocity world.Vec3) {
	if !body.Fixed {
		body.Vel = velocity
	}
}
