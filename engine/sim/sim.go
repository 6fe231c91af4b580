// Package sim steps a world of colliding spheres on a collision worker and a movement worker. It is Rubble's Go API,
// and needs neither Lua nor cgo.
//
// Later releases keep every name of this package, with the fields and methods of its types. They do not keep the
// methods of a Shape or of what Internals returns, nor fields that frame.Frame has gained since release 0.1.0.
//
// One goroutine owns a Sim: no method is safe to call concurrently. The workers are the Sim's own affair.
package sim

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"rubble/engine/async"
	"rubble/engine/physics"
)

// Sim is a world and the threads that step it.
type Sim struct {
	setup   setup
	run     *run
	workers *workers
	mode    mode
	audit   *audit // nil unless the settings ask for one
	picture picture
	stop    func() bool // nil if nothing can stop a step
	slow    slowWatch
	closed  bool
}

// mode is how the main loop and the workers share the bodies: lockstepMode or asyncMode.
type mode interface {
	// step runs one frame. It fills in the plan's time and span.
	step(plan physics.Plan) error
	// leave follows the end of the workers, and makes the run's bodies the only copy again.
	leave(plan physics.Plan)

	// refresh makes the run's bodies current, and refreshBody one of them.
	refresh()
	refreshBody(slot int32)
	// added and removed tell of a change to the run's bodies. beginEdit comes before a change of one body.
	added(slot int32)
	removed(id ID)
	beginEdit(slot int32) (async.Edit, error)

	// blockOf returns the block of the movement pass that moves a body.
	blockOf(slot int32) int
}

// setup is all that the caller has set.
type setup struct {
	Settings
	responses              *physics.ResponseTable
	viewpoint              Viewpoint
	forces                 []Force
	potentials             []physics.Potential
	keepHits, keepWallHits bool
}

func (s *setup) plan() physics.Plan {
	return physics.Plan{
		Space: s.Space, Collisions: s.Collisions, Responses: s.responses, Viewpoint: s.viewpoint, Forces: s.forces,
		Potentials: s.potentials, KeepHits: s.keepHits || s.Threads.Audit, KeepWallHits: s.keepWallHits || s.Threads.Audit,
	}
}

// ErrClosed is what a closed Sim answers to Step and Configure.
var ErrClosed = errors.New("the simulation is closed")

// New returns an empty world whose workers are running. Close it when done.
func New(settings Settings) (*Sim, error) {
	s := &Sim{run: new(run), workers: newWorkers()}
	s.run.dropped.notices = &s.workers.notices
	s.run.reset()
	s.mode = lockstepMode{s.run, s.workers}
	if err := s.Configure(settings); err != nil {
		return nil, err
	}
	return s, nil
}

// Close ends the workers. The bodies can still be read. Closing twice is harmless.
func (s *Sim) Close() {
	s.stopWorkers()
	s.closed = true
	s.workers.recover()
}

// Settings returns the settings in force.
func (s *Sim) Settings() Settings { return cloned(s.setup.Settings) }

// Space returns Settings().Space, without copying the responses.
func (s *Sim) Space() Space { return s.setup.Space }

// Threads returns Settings().Threads, without copying the responses.
func (s *Sim) Threads() Threads { return s.setup.Threads }

func cloned(settings Settings) Settings {
	settings.Responses.Between = maps.Clone(settings.Responses.Between)
	return settings
}

// Configure replaces the settings from the next step on, or changes nothing and says what is wrong with them.
func (s *Sim) Configure(settings Settings) error {
	if s.closed {
		return ErrClosed
	}
	settings.Space = settings.Space.Flattened()
	if err := settings.Validate(); err != nil {
		return err
	}
	if settings.Threads.Mode == Async && s.run.hasLinks(s.setup.Space) {
		return ErrLinkInAsync
	}
	flattens := settings.Space.Flat && !s.setup.Space.Flat
	if settings.Threads.Mode != s.setup.Threads.Mode {
		s.stopWorkers()
	}
	if settings.Space.Size != s.setup.Space.Size {
		s.keepUnwrapped(settings.Space.Size)
	}
	s.setup.Settings = cloned(settings)
	s.applySetup()
	if flattens {
		s.flattenBodies()
	}
	return nil
}

// applySetup brings all that depends on the settings in line with them.
func (s *Sim) applySetup() {
	s.setup.responses = physics.NewResponseTable(s.setup.Responses, &s.run.bodies.Materials)
	s.run.cache.finder.Forget()
	threads := s.setup.Threads
	if !threads.Audit {
		s.audit = nil
	} else if s.audit == nil {
		s.audit = newAudit()
	}
	if s.closed {
		return
	}
	if _, entered := s.mode.(*asyncMode); threads.Mode == Async && !entered {
		s.mode = enterAsync(s.run, s.workers)
	}
	s.workers.start(threads)
}

func (s *Sim) stopWorkers() {
	s.workers.stop()
	plan := s.setup.plan()
	plan.Walls = s.wallSet()
	s.mode.leave(plan)
	s.mode = lockstepMode{s.run, s.workers}
}

// SetViewpoint tells where the camera is, for Collisions.VisibleOnly and Collisions.Range.
func (s *Sim) SetViewpoint(viewpoint Viewpoint) { s.setup.viewpoint = viewpoint }

// SetForces replaces the forces that act on every body.
func (s *Sim) SetForces(forces []Force) { s.setup.forces = slices.Clone(forces) }

// Record says which hits Hits is to keep. At first it keeps none, which costs nothing.
func (s *Sim) Record(collisions, walls bool) {
	s.setup.keepHits, s.setup.keepWallHits = collisions, walls
}

// Step runs one frame. In async mode it only signals the workers, and takes in what their finished passes found.
// An error is ErrStopped, or comes from a Force or a Curve. The Sim can go on after it, unless one of them panicked on
// a worker.
func (s *Sim) Step() error {
	if s.closed {
		return ErrClosed
	}
	if crash := s.workers.lab.Crash(); crash != nil {
		return crash
	}
	start, run, plan := s.Now(), s.run, s.setup.plan()
	s.workers.recover()
	run.bodies.Tidy()
	run.last = physics.Outcome{Hits: run.last.Hits[:0], Absorbed: run.last.Absorbed[:0]}
	plan.Sum, plan.Stop, plan.Pulse = run.cache.totalsWanted, s.stop, s.slow.begin()
	plan.Walls = s.wallSet()
	if hasSerialForce(&plan) {
		plan.Moved = run.cache.forget
	}
	err := s.stepPlaced(plan)
	run.walls.receive(run.last.Given)
	s.workers.notices = append(s.workers.notices, run.strain.tell(run.last.Unfollowed, s.setup.Space.Dt)...)
	s.workers.notices = append(s.workers.notices, run.stretch.tell(s)...)
	run.cache.forget()
	run.cache.totals, run.cache.totalsWanted = run.last.Totals, false
	s.workers.stepTime = s.Now() - start
	if s.audit != nil && !errors.Is(err, ErrStopped) {
		s.mode.refresh()
		run.tally.missedHits += s.audit.countMissed(run, &s.setup, s.workers.collisions.Passes.Load())
	}
	return cmp.Or(s.workers.lab.Crash(), err)
}

// Frame returns the number of steps completed.
func (s *Sim) Frame() uint64 { return s.run.clock.frame }

// Time returns the simulated time since the start.
func (s *Sim) Time() float64 { return s.run.clock.now() }

// Hits returns the recorded hits of the last Step in time order. The slice is valid until the next.
func (s *Sim) Hits() []Hit { return s.run.last.Hits }

// Absorbed returns the last values of the bodies that merges removed in the last Step. The slice is valid until the next.
func (s *Sim) Absorbed() []Body { return s.run.last.Absorbed }

// Reset removes every body, link and wall, and sets time and the counts to zero. Settings and forces stay, and ids run on.
func (s *Sim) Reset() {
	s.stopWorkers()
	s.run.reset()
	s.workers.resetCounts()
	s.slow.told.Store(false)
	s.audit, s.picture = nil, picture{base: s.NextID() - 1}
	s.applySetup()
}
