package sim

// internals is what Rubble's own scripting and window need of a Sim, and no other program should.
type internals struct{ *Sim }

// Internals serves Rubble's own packages. The methods of what it returns may change or go in any release.
func (s *Sim) Internals() internals { return internals{s} }
