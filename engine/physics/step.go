package physics

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/classic"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/force"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/hits"
	"rubble/engine/physics/link"
	"rubble/engine/physics/pair"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

// Plan is all that a step or a pass needs to know besides the bodies. It does not change while one runs.
type Plan struct {
	Space      world.Space
	Collisions world.Collisions
	Responses  *ResponseTable
	Walls      *wall.Set // nil if there are none
	Viewpoint  world.Viewpoint
	Forces     []Force
	Potentials []Potential
	Time       float64 // at the start
	Span       float64 // how far to go
	// Swept says that the step looks for hits between bodies. Walls hold either way.
	Swept                  bool
	KeepHits, KeepWallHits bool
	Sum                    bool // the totals will be wanted

	Stop     func() bool // as in scene.Scene
	Pulse    func()      // likewise
	Undoable bool        // the step follows a Checkpoint, and Undo follows it if it is stopped
	// Moved is needed by forces that are not concurrent. It is called when the bodies have been put in mid-step for
	// those, and when they have been put back.
	Moved func()
}

// Stepper steps one set of bodies. Between steps they may be changed freely.
//
// A step is Begin, ApplyForces for each kind, Settle, Prepare, Resolve and Move. A pass that only changes velocities is
// Begin, FindTouching and RespondToTouching. The calls may come from different threads, one after another.
type Stepper struct {
	Outcome Outcome

	plan              Plan
	scene             scene.Scene
	subStep, subSteps int // resting contact and links may need a step cut into equal sub-steps

	// The links, and the State of the other two, are what a saved world needs besides its bodies.
	Links    link.Set
	contacts contact.Set
	classic  classic.State

	checkpoint checkpoint

	// Caches and scratch.
	tree   force.Tree
	forces force.Forces
	pairs  pair.Forces
	solver contact.Solver
	linker link.Stepper
	broad  broad.Phase
	hits   *hits.Loop
}

// NewStepper returns a stepper for the bodies.
func NewStepper(bodies *world.Bodies) *Stepper {
	s := &Stepper{scene: scene.Scene{Bodies: bodies}}
	s.connect()
	return s
}

func (s *Stepper) connect() {
	s.hits = hits.NewLoop(&s.scene, &s.broad, &s.contacts, &s.linker, &s.Outcome)
}

// Begin starts a step or a pass.
func (s *Stepper) Begin(plan *Plan) {
	old, box := s.scene, geom.NewBox(plan.Space)
	if box != old.Box {
		old.Faces = box.Faces()
	}
	s.plan, s.scene = *plan, scene.Scene{
		Bodies: old.Bodies, Acceleration: old.Acceleration[:0], Space: plan.Space, Box: box, Faces: old.Faces,
		Responses: plan.Responses, Rule: plan.Collisions.Rule, AllPairs: plan.Collisions.Search == world.AllPairs,
		Start: plan.Time, Span: plan.Span, Swept: plan.Swept, KeepHits: plan.KeepHits, KeepWallHits: plan.KeepWallHits,
		Stop: plan.Stop, Pulse: plan.Pulse, Walls: plan.Walls, Given: &s.Outcome.Given, Links: &s.linker,
	}
	if plan.Undoable {
		s.scene.Journal = &s.checkpoint.bodies
	}
	s.Outcome = Outcome{Hits: s.Outcome.Hits[:0], Absorbed: s.Outcome.Absorbed[:0]}
	if plan.Responses.Rough {
		old.Bodies.MarkSpun()
	}
	s.broad.Begin(&s.scene)
	s.hits.Begin()
	s.solver.Begin(&s.contacts)
	s.forces.Begin()
	s.pairs.Begin()
}

// ApplyForces adds up the plan's forces and potentials of one kind. Attraction follows the concurrent ones,
// so the order of the sum is the same for both kinds.
// If it fails, the bodies are unchanged and the step must be given up.
func (s *Stepper) ApplyForces(team Team, concurrent bool) error {
	if err := s.forces.Apply(team, &s.scene, s.plan.Forces, concurrent, s.plan.Moved); err != nil {
		return err
	}
	if err := s.pairs.Apply(team, &s.scene, s.plan.Potentials, concurrent); err != nil || !concurrent || s.scene.Stopped() {
		return err
	}
	return s.tree.Attract(team, &s.scene)
}

// Prepare runs the phases up to the scan.
func (s *Stepper) Prepare(team Team) {
	if s.plan.Undoable {
		s.keepContacts(team)
	}
	subSteps, strain := s.contacts.SubSteps(team, &s.scene)
	s.Outcome.Unfollowed.Raise(strain)
	s.subStep, s.subSteps = 0, max(subSteps, s.linker.Begin(&s.scene, &s.Links))
	s.scene.Span = s.plan.Span / float64(s.subSteps)
	if s.plan.Swept {
		s.broad.MarkUntested(team, s.scene.Bodies, s.plan.Collisions, s.plan.Viewpoint)
	}
	s.keepBodies(team)
	s.prepareSubStep(team)
}

func (s *Stepper) prepareSubStep(team Team) {
	if s.scene.Stopped() {
		return
	}
	if len(s.scene.Acceleration) > 0 {
		blocks.Over(team, len(s.scene.Acceleration), func(_ int, from, to int32) { s.scene.Kick(from, to) })
	}
	s.hits.Evict(team)
	s.solver.BeforeMove(team, &s.scene, &s.contacts, s.linker.BeforeMove(team, &s.scene))
	s.linker.Moving(&s.scene)
	s.hits.Scan(team)
}

// Resolve handles the step's hits in time order. It runs all sub-steps up to the move of the last.
func (s *Stepper) Resolve(team Team) {
	s.hits.Resolve(team)
	for s.subStep+1 < s.subSteps && !s.scene.Stopped() {
		s.Move(team)
		s.subStep++
		s.scene.Start = s.plan.Time + float64(float64(s.subStep)*s.scene.Span)
		s.prepareSubStep(team)
		s.hits.Resolve(team)
	}
}

// Move brings every body to the end of the step.
func (s *Stepper) Move(team Team) {
	blocks.Over(team, len(s.scene.Bodies.Motion), func(_ int, from, to int32) {
		s.scene.Move(from, to)
		s.scene.Kick(from, to)
	})
	s.hits.Unpark()
	s.solver.AfterMove(team, &s.scene, &s.contacts, &s.broad, s.linker.AfterMove(team, &s.scene))
	s.linker.Moved(&s.scene, &s.Outcome)
	if s.subStep+1 == s.subSteps {
		s.linker.End(&s.scene, s.plan.Span, &s.Outcome)
	}
	if s.plan.Sum && s.subStep+1 == s.subSteps {
		s.Outcome.Totals = scene.Sum(team, s.scene.Bodies)
	}
}
