package physics

import (
	"cmp"
	"fmt"
	"sync"

	"rubble/engine/world"
)

// Batch is some bodies for a force to act on. Time and Pos are those of the middle of the step, which makes the
// integration symplectic and of second order; Vel is that of its start. Fixed bodies are left out.
type Batch struct {
	Time         float64
	Pos, Vel     []world.Vec3
	Mass, Radius []float64
	Force        []world.Vec3

	rows   []int32
	bodies *world.Bodies
	only   world.ID // of a batch that Only made
}

// ID returns which body is the i-th. Few forces ask, so it is looked up only then.
func (b *Batch) ID(i int) world.ID {
	if b.bodies == nil {
		return b.only
	}
	return b.bodies.ID[b.bodies.Trait[b.rows[i]].Slot]
}

// Only returns a batch of the i-th body alone, with no force yet, that stays valid after Apply.
func (b *Batch) Only(i int) *Batch {
	return &Batch{
		Time: b.Time, Pos: []vec3{b.Pos[i]}, Vel: []vec3{b.Vel[i]}, Mass: []float64{b.Mass[i]}, Radius: []float64{b.Radius[i]},
		Force: make([]vec3, 1), only: b.ID(i),
	}
}

// Force acts on every body that is not fixed.
type Force struct {
	// Apply adds each body's force to batch.Force, and changes nothing else.
	Apply func(batch *Batch) error
	// Concurrent says that workers may call Apply, several at once. Otherwise only the goroutine that steps calls it.
	Concurrent bool
}

var batches = sync.Pool{New: func() any { return new(Batch) }}

// ApplyForces adds up the plan's forces of one kind. Attraction belongs to the concurrent ones.
// If it fails, the bodies are unchanged and the step must be given up.
func (s *Stepper) ApplyForces(team Team, concurrent bool) error {
	if concurrent {
		if err := s.attract(team); err != nil {
			return err
		}
	}
	var forces []Force
	for _, force := range s.plan.Forces {
		if force.Concurrent == concurrent {
			forces = append(forces, force)
		}
	}
	if len(forces) == 0 {
		return nil
	}
	first := s.startForcing()
	errs := make([]error, blocksOf(len(s.bodies.Motion), blockRows))
	overRows(team, len(s.bodies.Motion), func(block int, from, to int32) {
		if concurrent || block == 0 || errs[block-1] == nil {
			errs[block] = s.forceRows(forces, from, to, first)
		} else {
			errs[block] = errs[block-1]
		}
	})
	return cmp.Or(errs...)
}

// startForcing reports whether the accelerations are yet to be cleared.
func (s *Stepper) startForcing() (first bool) {
	first, s.forced, s.acceleration = !s.forced, true, resized(s.acceleration, len(s.bodies.Motion))
	return first
}

// Accelerations returns what the forces came to, by row, or nil if none acts.
func (s *Stepper) Accelerations() []world.Vec3 {
	if !s.forced {
		return nil
	}
	return s.acceleration
}

// followRows puts the accelerations in the order that the rows have been given.
func (s *Stepper) followRows(team Team, order []int32) {
	if !s.forced {
		return
	}
	sorted := resized(s.spareAcceleration, len(s.bodies.Motion))
	overRows(team, len(sorted), func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			sorted[row] = s.acceleration[order[row]]
		}
	})
	s.acceleration, s.spareAcceleration = sorted, s.acceleration
}

func (s *Stepper) midStep(row int32) vec3 {
	pos, _ := s.at(row, s.plan.Span/2)
	return pos
}

func (s *Stepper) forceRows(forces []Force, from, to int32, first bool) error {
	if first {
		clear(s.acceleration[from:to])
	}
	batch, _ := batches.Get().(*Batch)
	defer batches.Put(batch)
	s.gather(batch, from, to)
	for _, force := range forces {
		if err := force.Apply(batch); err != nil {
			return err
		}
	}
	for i, row := range batch.rows {
		force, total := batch.Force[i], &s.acceleration[row]
		if *total = total.AddScaled(force, 1/batch.Mass[i]); !batch.Vel[i].AddScaled(*total, s.plan.Span).InRange() {
			return fmt.Errorf("the force on body %d is (%g, %g, %g), which leaves it no finite velocity", batch.ID(i), force.X, force.Y, force.Z)
		}
	}
	return nil
}

func (s *Stepper) gather(batch *Batch, from, to int32) {
	batch.resize(int(to - from))
	motions, half, count := s.bodies.Motion[from:to], s.plan.Span/2, 0
	sag := s.box.gravity.Scale(half * half / 2)
	for i, trait := range s.bodies.Trait[from:to] {
		if m := &motions[i]; trait.Flags&world.Fixed == 0 {
			batch.rows[count], batch.Mass[count], batch.Radius[count] = from+int32(i), trait.Mass, m.Radius
			batch.Pos[count], batch.Vel[count] = m.Pos.AddScaled(m.Vel, half).Add(sag), m.Vel
			count++
		}
	}
	batch.resize(count)
	batch.Time, batch.bodies = s.plan.Time+half, s.bodies
	clear(batch.Force)
}

func (b *Batch) resize(count int) {
	b.rows, b.Force = resized(b.rows, count), resized(b.Force, count)
	b.Pos, b.Vel, b.Mass, b.Radius = resized(b.Pos, count), resized(b.Vel, count), resized(b.Mass, count), resized(b.Radius, count)
}

// kickRows gives bodies half of what the forces add to their velocities in this part of the step.
// A fixed body's acceleration is zero.
func (s *Stepper) kickRows(_ int, from, to int32) {
	motions := s.bodies.Motion[from:to]
	for i, acceleration := range s.acceleration[from:to] {
		motions[i].Vel = motions[i].Vel.AddScaled(acceleration, s.span/2)
	}
}
