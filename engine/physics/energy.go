package physics

import (
	"rubble/engine/physics/force"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
)

// Energy returns, between steps, the energy that is in potentials, attraction and springs, and the virial of all pair forces.
func (s *Stepper) Energy(team Team, plan *Plan) (energy, virial float64, err error) {
	now := &scene.Scene{Bodies: s.scene.Bodies, Space: plan.Space, Box: geom.NewBox(plan.Space)}
	energy, virial, err = s.pairs.Energy(team, now, plan.Potentials)
	ofAttraction, virialOfAttraction := force.Energy(team, now)
	ofSprings, virialOfLinks := s.Links.Energy(now.Bodies, &now.Box)
	return energy + ofAttraction + ofSprings, virial + virialOfAttraction + virialOfLinks, err
}
