// Package response says what a hit does to two bodies, or to a body that hits a wall. It works on copies of them.
package response

import (
	"rubble/engine/physics/geom"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// inertia is a solid sphere's moment of inertia over mass times radius squared.
const inertia = 0.4

// Ball is a copy of one body.
type Ball struct {
	Pos, Vel, Spin vec3
	Radius         float64
	world.Trait
}

// Load returns a copy of the body in a slot, between steps.
func Load(bodies *world.Bodies, slot int32) Ball {
	m, trait := &bodies.Motion[bodies.Row[slot]], bodies.Trait[bodies.Row[slot]]
	return Ball{Pos: m.Pos, Vel: m.Vel, Spin: bodies.Spin[slot], Radius: m.Radius, Trait: trait}
}

// InverseMass is 0 for a fixed body.
func InverseMass(trait *world.Trait) float64 {
	if trait.Flags&world.Fixed != 0 {
		return 0
	}
	return 1 / trait.Mass
}

// Moment returns a body's moment of inertia.
func Moment(mass, radius float64) float64 { return inertia * mass * radius * radius }

// SpinPerImpulse returns the spin that a unit of tangential impulse gives, at the end of an arm.
func SpinPerImpulse(inverseMass, arm, radius float64) float64 {
	return inverseMass * arm / (inertia * radius * radius)
}

// Meeting is the geometry of two bodies that touch, or of a body and a wall.
type Meeting struct {
	Normal     vec3    // from the first to the second
	ArmA, ArmB float64 // from each centre to the point of contact
}

// Meet shares the offset d between the radii. Both impulses then act at one point, which keeps angular momentum
// even where the bodies overlap or do not quite touch.
func (m *Meeting) Meet(d vec3, radiusA, radiusB float64) {
	distance := d.Length()
	if distance == 0 {
		*m = Meeting{Normal: vec3{X: 1}}
		return
	}
	share := distance / (radiusA + radiusB)
	m.Normal, m.ArmA, m.ArmB = d.Scale(1/distance), radiusA*share, radiusB*share
}

// Slip returns how the first surface slides over the second.
func (m *Meeting) Slip(velA, velB, spinA, spinB vec3) vec3 {
	slide, spin := velA.Sub(velB), spinA.Scale(m.ArmA).AddScaled(spinB, m.ArmB)
	return slide.AddScaled(m.Normal, -slide.Dot(m.Normal)).Add(spin.Cross(m.Normal))
}

// Collision is one hit. The caller fills in the balls, calls OfBodies, OfFace or OfWall, and then Bounce or Stop.
type Collision struct {
	A, B Ball
	Meeting
	Wall                 world.WallID
	Closing, Restitution float64
	friction, rolling    float64
	impulse              float64 // along the normal
}

// Turns reports whether the hit can change a spin.
func (c *Collision) Turns() bool { return c.friction > 0 || c.rolling > 0 }

// OfBodies sets up the hit of A on B, which lies at offset d. If the response's curve fails, the hit is elastic.
func (c *Collision) OfBodies(d vec3, response *world.Response) (err error) {
	c.Meet(d, c.A.Radius, c.B.Radius)
	c.findClosing()
	c.Wall = 0
	c.friction, c.rolling = response.Friction, response.Rolling*min(c.A.Radius, c.B.Radius)
	c.Restitution, err = restitution(response, c.Closing)
	return err
}

// OfFace sets up the hit of A on a face of the box.
func (c *Collision) OfFace(face geom.Collider, table *Table) {
	normal, _ := face.Closest(c.A.Pos, c.A.Radius)
	_ = c.OfWall(0, normal, vec3{}, vec3{}, &table.standardWall) // it has no curve
}

// OfWall sets up the hit of A on a wall. B becomes a fixed body that moves as the wall does there.
func (c *Collision) OfWall(id world.WallID, normal, vel, spin vec3, response *world.Response) (err error) {
	c.B, c.Wall = Ball{Vel: vel, Spin: spin, Radius: 1, Trait: world.Trait{Flags: world.Fixed}}, id
	c.Normal, c.ArmA, c.ArmB = normal, c.A.Radius, 0
	c.findClosing()
	c.friction, c.rolling = response.Friction, response.Rolling*c.A.Radius
	c.Restitution, err = restitution(response, c.Closing)
	return err
}

func (c *Collision) findClosing() { c.Closing = max(0, c.A.Vel.Sub(c.B.Vel).Dot(c.Normal)) }

// Bounce sends the two apart, as the restitution says.
func (c *Collision) Bounce() { c.repel((1 + c.Restitution) * c.Closing) }

// Stop takes away the closing speed, and leaves the two parting at the speed given.
func (c *Collision) Stop(parting float64) { c.repel(c.Closing + parting) }

// repel lowers the closing speed by change. Then the rolling and the slip stop, as far as that impulse allows.
func (c *Collision) repel(change float64) {
	a, b := &c.A, &c.B
	inverseA, inverseB := InverseMass(&a.Trait), InverseMass(&b.Trait)
	c.impulse = change / (inverseA + inverseB)
	a.Vel, b.Vel = a.Vel.AddScaled(c.Normal, -c.impulse*inverseA), b.Vel.AddScaled(c.Normal, c.impulse*inverseB)
	if c.rolling > 0 {
		turnA, turnB := inverseA/Moment(1, a.Radius), inverseB/Moment(1, b.Radius)
		torque := geom.Limited(a.Spin.Sub(b.Spin).Scale(1/(turnA+turnB)), c.rolling*c.impulse)
		a.Spin, b.Spin = a.Spin.AddScaled(torque, -turnA), b.Spin.AddScaled(torque, turnB)
	}
	if c.friction == 0 {
		return
	}
	turnA, turnB := SpinPerImpulse(inverseA, c.ArmA, a.Radius), SpinPerImpulse(inverseB, c.ArmB, b.Radius)
	mass := 1 / (inverseA + inverseB + float64(turnA*c.ArmA) + float64(turnB*c.ArmB))
	tangential := geom.Limited(c.Slip(a.Vel, b.Vel, a.Spin, b.Spin).Scale(mass), c.friction*c.impulse)
	twist := c.Normal.Cross(tangential)
	a.Vel, a.Spin = a.Vel.AddScaled(tangential, -inverseA), a.Spin.AddScaled(twist, -turnA)
	b.Vel, b.Spin = b.Vel.AddScaled(tangential, inverseB), b.Spin.AddScaled(twist, -turnB)
}

// SetImpulse is for a caller that has changed the velocities, and so the impulse along the normal.
func (c *Collision) SetImpulse(impulse float64) { c.impulse = impulse }

// Hit describes the collision. The caller adds who and when.
func (c *Collision) Hit() world.Hit {
	return world.Hit{Point: c.A.Pos.AddScaled(c.Normal, c.ArmA), Normal: c.Normal, Speed: c.Closing, Impulse: c.impulse, Wall: c.Wall}
}

// Virial returns the impulse times the distance between the centres.
func (c *Collision) Virial() float64 { return float64(c.impulse * (c.ArmA + c.ArmB)) }
