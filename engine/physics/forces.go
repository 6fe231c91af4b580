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
	ID           []world.ID
	Pos, Vel     []world.Vec3
	Mass, Radius []float64
	Force        []world.Vec3

	slots []int32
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
		s.attract(team)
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
	s.startForcing()
	errs := make([]error, blocksOf(len(s.bodies.Motion), blockRows))
	overRows(team, len(s.bodies.Motion), func(block int, from, to int32) {
		if concurrent || block == 0 || errs[block-1] == nil {
			errs[block] = s.forceRows(forces, from, to)
		} else {
			errs[block] = errs[block-1]
		}
	})
	return cmp.Or(errs...)
}

func (s *Stepper) startForcing() {
	if !s.forced {
		s.forced, s.acceleration = true, resized(s.acceleration, len(s.bodies.ID))
		clear(s.acceleration)
	}
}

// Accelerations returns what the forces came to, by slot, or nil if none acts.
func (s *Stepper) Accelerations() []world.Vec3 {
	if !s.forced {
		return nil
	}
	return s.acceleration
}

func (s *Stepper) midStep(row int32) vec3 {
	pos, _ := s.at(row, s.plan.Span/2)
	return pos
}

func (s *Stepper) forceRows(forces []Force, from, to int32) error {
	batch, _ := batches.Get().(*Batch)
	defer batches.Put(batch)
	batch.resize(int(to - from))
	count := 0
	for row := from; row < to; row++ {
		if m, trait := &s.bodies.Motion[row], &s.bodies.Trait[row]; trait.Flags&world.Fixed == 0 {
			batch.slots[count], batch.ID[count] = trait.Slot, s.bodies.ID[trait.Slot]
			batch.Pos[count], batch.Vel[count], batch.Mass[count], batch.Radius[count] = s.midStep(row), m.Vel, trait.Mass, m.Radius
			count++
		}
	}
	batch.resize(count)
	batch.Time = s.plan.Time + s.plan.Span/2
	clear(batch.Force)
	for _, force := range forces {
		if err := force.Apply(batch); err != nil {
			return err
		}
	}
	for i, slot := range batch.slots {
		force, total := batch.Force[i], &s.acceleration[slot]
		if *total = total.AddScaled(force, 1/batch.Mass[i]); !batch.Vel[i].AddScaled(*total, s.plan.Span).InRange() {
			return fmt.Errorf("the force on body %d is (%g, %g, %g), which leaves it no finite velocity", batch.ID[i], force.X, force.Y, force.Z)
		}
	}
	return nil
}

func (b *Batch) resize(count int) {
	b.ID, b.slots, b.Force = resized(b.ID, count), resized(b.slots, count), resized(b.Force, count)
	b.Pos, b.Vel, b.Mass, b.Radius = resized(b.Pos, count), resized(b.Vel, count), resized(b.Mass, count), resized(b.Radius, count)
}

// kick gives every body half of what the forces add to its velocity in this part of the step.
func (s *Stepper) kick(team Team) {
	if !s.forced {
		return
	}
	overRows(team, len(s.bodies.Motion), func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			if m, trait := &s.bodies.Motion[row], &s.bodies.Trait[row]; trait.Flags&world.Fixed == 0 {
				m.Vel = m.Vel.AddScaled(s.acceleration[trait.Slot], s.span/2)
			}
		}
	})
}
