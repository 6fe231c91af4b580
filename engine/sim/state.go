package sim

import (
	"cmp"
	"errors"
	"fmt"

	"rubble/engine/physics"
	"rubble/engine/saved"
	"rubble/engine/worker"
	"rubble/engine/world"
)

// State is a copy of all that a Sim's next step depends on, apart from its settings, forces and potentials.
// It never changes, so any number of Sims may go on from it.
type State struct {
	run       run
	stepper   physics.State
	throttles [2]worker.Throttle
}

// Save returns the state as it is now. In async mode each body is as its worker last left it.
func (s *Sim) Save() *State {
	s.current()
	state := saved.Clone(&State{*s.run, s.run.stepper.State(), [2]worker.Throttle{s.workers.collisions.throttle, s.workers.movement.throttle}})
	bodies := &state.run.bodies
	if len(bodies.Trait) != bodies.Len() {
		bodies.DropRemovedRows()
	}
	for row := range bodies.Trait {
		bodies.Trait[row].Scratch &= world.Lasting
	}
	return &state
}

// Restore replaces the world with a saved one, or changes nothing and says what is wrong. Give it the settings that the
// world had when it was saved; those of the threads may differ. In lockstep and inline mode the steps that follow are
// then the same, bit for bit, as those that followed Save.
func (s *Sim) Restore(state *State, settings Settings) error {
	settings.Space = settings.Space.Flattened()
	if s.closed {
		return ErrClosed
	} else if err := settings.Validate(); err != nil {
		return err
	}
	own := saved.Clone(state)
	own.run.stepper, own.run.cache = own.stepper.Stepper(&s.run.bodies), new(cache)
	if settings.Threads.Mode == Async && own.run.hasLinks(settings.Space) {
		return ErrLinkInAsync
	}
	s.stopWorkers()
	own.run.dropped, own.run.strain = s.run.dropped, s.run.strain // what has been said need not be said again
	*s.run = own.run
	s.run.bodies.Reindex()
	s.workers.collisions.throttle, s.workers.movement.throttle = own.throttles[0], own.throttles[1]
	s.setup.Settings, s.audit = cloned(settings), nil
	s.applySetup()
	return nil
}

// Len returns the number of living bodies.
func (s *State) Len() int { return s.run.bodies.Len() }

// Check says what is wrong with a state that was read from a file. One from Save needs no check.
func (s *State) Check() error {
	if c := &s.run.clock; !(min(c.since, c.dt, c.unmoved) >= 0 && max(c.now(), c.unmoved) <= world.Largest*world.Largest) {
		return errors.New("its time is out of range")
	}
	walls := &s.run.walls
	if err := cmp.Or(s.run.bodies.Check(), walls.check()); err != nil {
		return err
	}
	return s.stepper.Check(func(id WallID, piece int32) bool {
		at, found := walls.find(id)
		return found && int(piece) >= walls.all[at].Shape.PieceCount()
	})
}

func (w *walls) check() error {
	var last WallID
	for i := range w.all {
		course := &w.all[i]
		if err := course.Validate(); err != nil {
			return fmt.Errorf("wall %d: %w", course.ID, err)
		}
		if course.ID <= last || course.ID > w.lastID || i == MostWalls || !(course.Since >= 0) {
			return errors.New("its walls do not fit together")
		}
		last = course.ID
	}
	return nil
}
