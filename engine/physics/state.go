package physics

import (
	"cmp"

	"rubble/engine/physics/classic"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/link"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// State is what the next step depends on, besides the bodies and the plan.
type State struct {
	Links    link.Set
	contacts contact.State
	classic  classic.State
}

// State returns the stepper's state, between steps. It is no copy: the next step changes it.
func (s *Stepper) State() State { return State{s.Links, s.contacts.State, s.classic} }

// Check says what is wrong with a state that was read from a file. lacks is as for contact.State.Check.
func (s *State) Check(lacks func(wall world.WallID, piece int32) bool) error {
	return cmp.Or(s.Links.Check(), s.contacts.Check(lacks))
}

// Stepper returns a stepper that goes on from the state. It takes the state over without copying it.
func (s *State) Stepper(bodies *world.Bodies) *Stepper {
	stepper := &Stepper{scene: scene.Scene{Bodies: bodies}, Links: s.Links, contacts: contact.Set{State: s.contacts}, classic: s.classic}
	stepper.connect()
	return stepper
}
