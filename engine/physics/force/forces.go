// Package force works out the accelerations of a step, from attraction and from the forces that users add.
package force

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type vec3 = world.Vec3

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

// Apply adds the forces of one kind, concurrent or not, to the accelerations.
func Apply(team blocks.Team, s *scene.Scene, all []Force, concurrent bool) error {
	forces := slices.DeleteFunc(slices.Clone(all), func(force Force) bool { return force.Concurrent != concurrent })
	if len(forces) == 0 {
		return nil
	}
	first := startForcing(s)
	errs := make([]error, blocks.Of(len(s.Bodies.Motion), blocks.Rows))
	blocks.Over(team, len(s.Bodies.Motion), func(block int, from, to int32) {
		if concurrent || block == 0 || errs[block-1] == nil {
			errs[block] = applyToRows(s, forces, from, to, first)
		} else {
			errs[block] = errs[block-1]
		}
	})
	return cmp.Or(errs...)
}

// startForcing gives the scene its accelerations, and reports whether they are yet to be cleared.
func startForcing(s *scene.Scene) (first bool) {
	first, s.Acceleration = len(s.Acceleration) == 0, blocks.Resized(s.Acceleration, len(s.Bodies.Motion))
	return first
}

func applyToRows(s *scene.Scene, forces []Force, from, to int32, first bool) error {
	if first {
		clear(s.Acceleration[from:to])
	}
	batch, _ := batches.Get().(*Batch)
	defer batches.Put(batch)
	batch.gather(s, from, to)
	for _, force := range forces {
		if err := force.Apply(batch); err != nil {
			return err
		}
	}
	for i, row := range batch.rows {
		sum, total := batch.Force[i], &s.Acceleration[row]
		*total = total.AddScaled(sum, 1/batch.Mass[i])
		if !batch.Vel[i].AddScaled(*total, s.Span).InRange() {
			return fmt.Errorf("the force on body %d is (%g, %g, %g), which leaves it no finite velocity",
				batch.ID(i), sum.X, sum.Y, sum.Z)
		}
	}
	return nil
}

func (b *Batch) gather(s *scene.Scene, from, to int32) {
	b.resize(int(to - from))
	motions, half, count := s.Bodies.Motion[from:to], s.Span/2, 0
	sag := s.Box.Gravity.Scale(half * half / 2)
	for i, trait := range s.Bodies.Trait[from:to] {
		if m := &motions[i]; trait.Flags&world.Fixed == 0 {
			b.rows[count], b.Mass[count], b.Radius[count] = from+int32(i), trait.Mass, m.Radius
			b.Pos[count], b.Vel[count] = m.Pos.AddScaled(m.Vel, half).Add(sag), m.Vel
			count++
		}
	}
	b.resize(count)
	b.Time, b.bodies = s.Start+half, s.Bodies
	clear(b.Force)
}

func (b *Batch) resize(count int) {
	b.rows, b.Force = blocks.Resized(b.rows, count), blocks.Resized(b.Force, count)
	b.Pos, b.Vel = blocks.Resized(b.Pos, count), blocks.Resized(b.Vel, count)
	b.Mass, b.Radius = blocks.Resized(b.Mass, count), blocks.Resized(b.Radius, count)
}
