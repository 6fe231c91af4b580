package physics

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/classic"
	"rubble/engine/physics/force"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// What callers need of the parts.
type (
	vec3          = world.Vec3
	Team          = blocks.Team
	Alone         = blocks.Alone
	Ball          = response.Ball
	ResponseTable = response.Table
	Outcome       = scene.Outcome
	Strain        = scene.Strain
	Totals        = scene.Totals
	Force         = force.Force
	Batch         = force.Batch
	Finder        = broad.Finder
	Verdict       = classic.Verdict
)

// The verdicts.
const Passed, Bounced, Merges = classic.Passed, classic.Bounced, classic.Merges

// NewResponseTable numbers the materials that the responses name.
func NewResponseTable(responses world.Responses, materials *world.Names) *ResponseTable {
	return response.NewTable(responses, materials)
}

// Load returns a copy of the body in a slot, between steps.
func Load(bodies *world.Bodies, slot int32) Ball { return response.Load(bodies, slot) }

// BlockOf returns the block that a row is moved in.
func BlockOf(row int32) int { return int(row) / blocks.Rows }

// Offset returns the shortest way from one place to another.
func Offset(space world.Space, from, to vec3) vec3 {
	box := geom.NewBox(space)
	return box.Nearest(to.Sub(from))
}

// Sum adds the bodies up, block by block as a step does.
func Sum(bodies *world.Bodies) *Totals {
	var sums []Totals
	blocks.Over(Alone{}, len(bodies.Motion), func(_ int, from, to int32) {
		sums = append(sums, scene.SumRows(bodies, from, to))
	})
	return scene.AddUp(sums)
}

// Raycast returns the first body that a ray enters, and how far along. It passes over bodies that hold its start.
func Raycast(bodies *world.Bodies, from, direction vec3) (id world.ID, distance float64) {
	distance, back := geom.Never, direction.Normalize().Scale(-1)
	for row := range bodies.Motion {
		m, trait := &bodies.Motion[row], &bodies.Trait[row]
		d := m.Pos.Sub(from)
		if trait.Flags&world.Removed != 0 || d.Dot(d) < m.Radius*m.Radius {
			continue
		}
		if at, _ := geom.StraightImpact(d, back, m.Radius); at < distance {
			id, distance = bodies.ID[trait.Slot], at
		}
	}
	return id, distance
}
