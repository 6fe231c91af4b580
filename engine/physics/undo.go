package physics

import (
	"rubble/engine/physics/contact"
	"rubble/engine/physics/link"
	"rubble/engine/physics/scene"
)

// checkpoint is what Undo goes back to.
type checkpoint struct {
	bodies   scene.Journal
	contacts contact.State
	links    link.Set
	// The contacts are copied when a step first comes to them, as that has a team.
	hasContacts bool
}

// Checkpoint marks the state that Undo goes back to. It must come before the passes of each frame whose plan can stop.
func (s *Stepper) Checkpoint() {
	s.checkpoint.bodies.Clear()
	s.checkpoint.hasContacts = false
	s.checkpoint.links.CopyFrom(&s.Links)
	s.classic.Checkpoint()
	s.hits.Checkpoint()
}

func (s *Stepper) keepContacts(team Team) {
	if !s.checkpoint.hasContacts {
		s.checkpoint.contacts.CopyFrom(team, &s.contacts.State)
		s.checkpoint.hasContacts = true
	}
}

// keepBodies journals all bodies at once if the step is going to change most of them before its last move.
func (s *Stepper) keepBodies(team Team) {
	const mostContacts = 0.125 // for each body, up to which the solver's journal is the cheaper
	many := float64(s.contacts.Count()+s.linker.Len()) > mostContacts*float64(s.scene.Bodies.Len())
	if len(s.scene.Acceleration) > 0 || s.subSteps > 1 || many {
		s.scene.Journal.KeepAll(team, &s.scene)
	}
}

// Commit comes before the last Move of a step that has not been stopped. From then on it cannot be.
func (s *Stepper) Commit() { s.scene.Stop = nil }

// Undo takes the place of Move in a stopped step, and goes back to the checkpoint. It drops every cache, so what
// follows is the same wherever the step was stopped.
func (s *Stepper) Undo() {
	s.keepContacts(Alone{})
	s.hits.UndoIslands()
	s.checkpoint.bodies.Restore(s.scene.Bodies)
	s.classic.Undo()
	*s = Stepper{
		scene: scene.Scene{Bodies: s.scene.Bodies}, contacts: contact.Set{State: s.checkpoint.contacts}, classic: s.classic,
		Links: s.checkpoint.links,
	}
	s.connect()
}
