package physics

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/classic"
	"rubble/engine/physics/force"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/near"
	"rubble/engine/physics/pair"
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
	Potential     = pair.Potential
	Pairs         = pair.Batch
	View          = near.View
	Finder        = broad.Finder
	Spheres       = broad.Spheres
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
