// Package sim steps a world of colliding spheres on a collision worker and a movement worker. It is Rubble's Go API,
// and needs neither Lua nor cgo.
//
// One goroutine owns a Sim: no method is safe to call concurrently. The workers are the Sim's own affair.
package sim

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"rubble/engine/async"
	"rubble/engine/physics"
	"rubble/engine/worker"
	"rubble/engine/world"
)

// Sim is a world and the threads that step it.
type Sim struct {
	settings  Settings
	responses *physics.ResponseTable
	viewpoint Viewpoint
	forces    []Force

	keepHits, keepWallHits bool

	// In async mode the truth is in live, and bodies mirrors it on demand.
	bodies   world.Bodies
	live     *async.World
	mirrored bool // in this frame
	stepper  *physics.Stepper
	finder   physics.Finder
	totals   *physics.Totals // nil once the bodies have changed
	summed   bool            // totals were asked for since the last step, so they likely will be again
	turns    orientations

	collisions, movement         role
	lab                          *worker.Lab
	races                        async.Races
	racesBefore                  Races // at the last Reset
	audit                        *audit
	deadlocksSeen, deadlocksTold uint64
	notices                      []string
	closed                       bool

	clock    clock
	last     physics.Outcome
	tally    tally
	stepTime time.Duration
}

// ErrClosed is what a closed Sim answers to Step and Configure.
var ErrClosed = errors.New("the simulation is closed")

// New returns an empty world whose workers are running. Close it when done.
func New(settings Settings) (*Sim, error) {
	s := &Sim{lab: worker.NewLab()}
	s.collisions.Role, s.movement.Role = s.lab.NewRole(string(CollisionWorker)), s.lab.NewRole(string(MovementWorker))
	s.stepper = physics.NewStepper(&s.bodies)
	if err := s.Configure(settings); err != nil {
		return nil, err
	}
	return s, nil
}

// Close ends the workers. The bodies can still be read. Closing twice is harmless.
func (s *Sim) Close() {
	s.stopWorkers()
	s.closed = true
	s.recover()
}

// Settings returns the settings in force.
func (s *Sim) Settings() Settings {
	settings := s.settings
	settings.Responses.Between = maps.Clone(settings.Responses.Between)
	return settings
}

// Configure replaces the settings from the next step on, or changes nothing and says what is wrong with them.
func (s *Sim) Configure(settings Settings) error {
	if s.closed {
		return ErrClosed
	}
	if err := settings.Validate(); err != nil {
		return err
	}
	if settings.Threads.Mode != s.settings.Threads.Mode {
		s.stopWorkers()
	}
	if settings.Threads.Fault != s.settings.Threads.Fault {
		s.deadlocksTold = 0
	}
	if !settings.Threads.Audit {
		s.audit = nil
	} else if s.audit == nil {
		s.audit = newAudit()
	}
	settings.Responses.Between = maps.Clone(settings.Responses.Between)
	s.settings, s.responses = settings, physics.NewResponseTable(settings.Responses, &s.bodies.Materials)
	s.finder.Forget()
	s.startWorkers()
	return nil
}

// SetViewpoint tells where the camera is, for Collisions.VisibleOnly and Collisions.Range.
func (s *Sim) SetViewpoint(viewpoint Viewpoint) { s.viewpoint = viewpoint }

// SetForces replaces the forces that act on every body.
func (s *Sim) SetForces(forces []Force) { s.forces = slices.Clone(forces) }

// Record says which hits Hits is to keep. At first it keeps none, which costs nothing.
func (s *Sim) Record(collisions, walls bool) { s.keepHits, s.keepWallHits = collisions, walls }

// Step runs one frame. In async mode it only signals the workers, and takes in what their finished passes found.
// An error comes from a Force or a Curve; the Sim can go on after it, unless one of them panicked on a worker.
func (s *Sim) Step() error {
	if s.closed {
		return ErrClosed
	}
	if crash := s.lab.Crash(); crash != nil {
		return crash
	}
	start := time.Now()
	s.recover()
	s.bodies.Tidy()
	s.last = physics.Outcome{Hits: s.last.Hits[:0], Absorbed: s.last.Absorbed[:0]}
	var err error
	if s.live != nil {
		err = s.stepAsync()
	} else {
		err = s.stepInOrder()
	}
	s.moved()
	s.totals, s.summed = s.last.Totals, false
	s.stepTime = time.Since(start)
	if s.audit != nil {
		s.runAudit()
	}
	return cmp.Or(s.lab.Crash(), err)
}

// Hits returns the recorded hits of the last Step in time order. The slice is valid until the next.
func (s *Sim) Hits() []Hit { return s.last.Hits }

// Absorbed returns the last values of the bodies that merges removed in the last Step. The slice is valid until the next.
func (s *Sim) Absorbed() []Body { return s.last.Absorbed }

// Notices returns what the user should be told, such as a priority that the OS refused, and forgets it.
func (s *Sim) Notices() []string {
	notices := s.notices
	s.notices = nil
	return notices
}

// Reset removes every body and sets time and the counts to zero. Settings and forces stay, and ids run on.
func (s *Sim) Reset() {
	s.stopWorkers()
	s.bodies.Clear()
	s.stepper, s.responses = physics.NewStepper(&s.bodies), physics.NewResponseTable(s.settings.Responses, &s.bodies.Materials)
	for r := range s.roles {
		r.throttle, r.before = worker.Throttle{}, r.Read()
	}
	s.racesBefore = Races{}
	s.racesBefore = s.countRaces()
	if s.audit != nil {
		s.audit = newAudit()
	}
	s.clock, s.last, s.tally, s.turns = clock{}, physics.Outcome{}, tally{}, orientations{base: s.bodies.NextID() - 1}
	s.moved()
	if !s.closed {
		s.startWorkers()
	}
}

// moved drops all that was worked out from the bodies.
func (s *Sim) moved() {
	s.totals = nil
	s.finder.Forget()
}

func (s *Sim) plan(from, span float64) physics.Plan {
	return physics.Plan{
		Space: s.settings.Space, Collisions: s.settings.Collisions, Responses: s.responses, Viewpoint: s.viewpoint,
		Forces: s.forces, Time: from, Span: span, Sum: s.summed,
		KeepHits: s.keepHits || s.audit != nil, KeepWallHits: s.keepWallHits || s.audit != nil,
	}
}

// takeIn adds an outcome to the step's and to the run's counts.
func (s *Sim) takeIn(outcome *physics.Outcome) {
	s.last.Hits, s.last.Absorbed = append(s.last.Hits, outcome.Hits...), append(s.last.Absorbed, outcome.Absorbed...)
	if s.last.Err == nil {
		s.last.Err = outcome.Err
	}
	s.last.Totals = outcome.Totals
	s.tally.collisions += outcome.Collisions
	s.tally.wallHits += outcome.WallHits
	s.tally.virial += outcome.Virial
}
