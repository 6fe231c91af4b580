package physics

import (
	"rubble/engine/physics/force"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
)

// Energy returns, between steps, the energy that is in the potentials and in attraction, and the virial of their forces.
func (s *Stepper) Energy(team Team, plan *Plan) (energy, virial float64, err error) {
	now := &scene.Scene{Bodies: s.scene.Bodies, Space: plan.Space, Box: geom.NewBox(plan.Space)}
	energy, virial, err = s.pairs.Energy(team, now, plan.Potentials)
	ofAttraction, virialOfAttraction := force.Energy(team, now)
	return energy + ofAttraction, virial + virialOfAttraction, err
}
