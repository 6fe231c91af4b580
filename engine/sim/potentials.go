package sim

import (
	"cmp"
	"slices"

	"rubble/engine/physics"
)

// SetPotentials replaces the potentials that act between the bodies.
func (s internals) SetPotentials(potentials []physics.Potential) {
	s.setup.potentials = slices.Clone(potentials)
}

func hasSerialPotential(plan *physics.Plan) bool {
	return slices.ContainsFunc(plan.Potentials, func(p physics.Potential) bool { return !p.Concurrent })
}

// PotentialEnergy returns the energy that is in potentials, springs, attraction and uniform gravity, which is zero at the
// origin. The virial is the sum over all pairs of their distance times the force that drives them apart.
func (s *Sim) PotentialEnergy() (energy, virial float64, err error) {
	plan := s.setup.plan()
	s.current()
	measure := func(team physics.Team) { energy, virial, err = s.run.stepper.Energy(team, &plan) }
	if hasSerialPotential(&plan) {
		measure(physics.Alone{})
	} else {
		s.onWorkers(measure)
	}
	if gravity := plan.Space.Gravity; gravity != (Vec3{}) {
		for body := range s.All() {
			if pos, _ := s.Unwrapped(body.ID); !body.Fixed {
				energy -= float64(body.Mass * gravity.Dot(pos))
			}
		}
	}
	return energy, virial, cmp.Or(s.workers.lab.Crash(), err)
}
