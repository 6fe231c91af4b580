// Package force works out the accelerations of a step, from attraction and from the forces that users add.
package force

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/near"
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
	view   *near.View
	only   world.ID // of a batch that Only made
}

// ID returns which body is the i-th. Few forces ask, so it is looked up only then.
func (b *Batch) ID(i int) world.ID {
	if b.bodies == nil {
		return b.only
	}
	return b.bodies.ID[b.bodies.Trait[b.rows[i]].Slot]
}

// ViewOf returns all bodies at a batch's moment. In async mode a worker's are a copy, with other slots and fewer fields.
func ViewOf(b *Batch) *near.View { return b.view }

// SlotOf returns the slot of a batch's i-th body.
func SlotOf(b *Batch, i int) int32 { return b.bodies.Trait[b.rows[i]].Slot }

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
	// Stateful says that a call of Apply has an effect, such as drawing a random number. Other forces are also tried at
	// nearby positions and velocities, to find how stiff they are.
	Stateful bool
}

var batches = sync.Pool{New: func() any { return new(Batch) }}

// Forces applies the forces that users add, and finds how stiff they are.
// From step to step it keeps only its buffers and the watch for a runaway force.
type Forces struct {
	Strain scene.Strain // since Begin; Damp completes it

	damping []matrix    // by row; empty unless some force is stiff
	start   []vec3      // by row: the positions, while the bodies stand in mid-step
	picked  []sentinels // by block
	runaway runaway
	view    near.View
}

// Begin starts on the forces of a span.
func (f *Forces) Begin() { f.Strain, f.damping = scene.Strain{}, f.damping[:0] }

// Apply adds the forces of one kind, concurrent or not, to the accelerations. Those that are not concurrent may look at
// any body, so all bodies stand in mid-step meanwhile. It calls moved after each such move.
func (f *Forces) Apply(team blocks.Team, s *scene.Scene, all []Force, concurrent bool, moved func()) error {
	forces := slices.DeleteFunc(slices.Clone(all), func(force Force) bool { return force.Concurrent != concurrent })
	if len(forces) == 0 {
		return nil
	}
	e := evaluation{scene: s, forces: forces, lead: s.Span / 2, view: &f.view}
	if !concurrent {
		defer f.standInMidStep(&e, moved)()
	}
	f.view.Reset(s.Bodies, &s.Box, e.lead)
	first := startForcing(s)
	f.picked = blocks.Resized(f.picked, blocks.Of(len(s.Bodies.Motion), blocks.Rows))
	err := e.overBatches(team, func(block int, batch *Batch, from, to int32) error {
		if first {
			clear(s.Acceleration[from:to])
		}
		err := e.accelerate(batch)
		f.picked[block] = pickSentinels(batch)
		return err
	})
	if err != nil || s.Stopped() {
		return err
	}
	if slices.ContainsFunc(forces, isStateful) {
		f.runaway.watch(s)
	}
	e.forces = slices.DeleteFunc(forces, isStateful)
	if len(e.forces) > 0 && e.mayBeStiff(f.picked) {
		f.measure(team, &e)
	}
	return nil
}

func isStateful(force Force) bool { return force.Stateful }

// standInMidStep moves every body to where the forces see it, and returns what puts them back.
func (f *Forces) standInMidStep(e *evaluation, moved func()) (back func()) {
	motions := e.scene.Bodies.Motion
	f.start = blocks.Resized(f.start, len(motions))
	for row := range motions {
		f.start[row] = motions[row].Pos
		if !e.scene.Fixed(int32(row)) {
			motions[row].Pos = e.position(&motions[row])
		}
	}
	e.lead = 0
	moved()
	return func() {
		for row, pos := range f.start {
			motions[row].Pos = pos
		}
		moved()
	}
}

// startForcing gives the scene its accelerations, and reports whether they are yet to be cleared.
func startForcing(s *scene.Scene) (first bool) {
	first, s.Acceleration = len(s.Acceleration) == 0, blocks.Resized(s.Acceleration, len(s.Bodies.Motion))
	return first
}

// evaluation is some forces at the middle of a scene's span.
type evaluation struct {
	scene  *scene.Scene
	forces []Force
	lead   float64 // from where the bodies stand to the middle
	view   *near.View
}

func (e *evaluation) position(m *world.Motion) vec3 {
	return near.Ahead(m, e.scene.Box.Gravity, e.lead)
}

// overBatches runs job on the free bodies of each block. Forces that are not concurrent end at their first error.
func (e *evaluation) overBatches(team blocks.Team, job func(block int, batch *Batch, from, to int32) error) error {
	rows := len(e.scene.Bodies.Motion)
	errs := make([]error, blocks.Of(rows, blocks.Rows))
	blocks.Over(team, rows, func(block int, from, to int32) {
		if !e.forces[0].Concurrent && block > 0 {
			errs[block] = errs[block-1]
		}
		if errs[block] != nil || e.scene.Stopped() {
			return
		}
		batch, _ := batches.Get().(*Batch)
		defer batches.Put(batch)
		batch.rows = batch.rows[:0]
		for row := from; row < to; row++ {
			if !e.scene.Fixed(row) {
				batch.rows = append(batch.rows, row)
			}
		}
		e.gather(batch)
		errs[block] = job(block, batch, from, to)
	})
	return cmp.Or(errs...)
}

// gather fills a batch from its rows.
func (e *evaluation) gather(b *Batch) {
	s, count := e.scene, len(b.rows)
	b.Pos, b.Vel, b.Force = blocks.Resized(b.Pos, count), blocks.Resized(b.Vel, count), blocks.Resized(b.Force, count)
	b.Mass, b.Radius = blocks.Resized(b.Mass, count), blocks.Resized(b.Radius, count)
	for i, row := range b.rows {
		m := &s.Bodies.Motion[row]
		b.Pos[i], b.Vel[i], b.Mass[i], b.Radius[i] = e.position(m), m.Vel, s.Bodies.Trait[row].Mass, m.Radius
	}
	b.Time, b.bodies, b.view = s.Start+float64(s.Span/2), s.Bodies, e.view
}

func (e *evaluation) sum(batch *Batch) error {
	clear(batch.Force)
	for _, force := range e.forces {
		if err := force.Apply(batch); err != nil {
			return err
		}
	}
	if e.scene.Box.Flat {
		for i := range batch.Force {
			batch.Force[i].Z *= 0 // so that a NaN is still noticed
		}
	}
	return nil
}

func (e *evaluation) accelerate(batch *Batch) error {
	if err := e.sum(batch); err != nil {
		return err
	}
	for i, row := range batch.rows {
		sum, total := batch.Force[i], &e.scene.Acceleration[row]
		*total = total.AddScaled(sum, 1/batch.Mass[i])
		if !batch.Vel[i].AddScaled(*total, e.scene.Span).InRange() {
			return fmt.Errorf("the force on body %d is (%g, %g, %g), which leaves it no finite velocity",
				batch.ID(i), sum.X, sum.Y, sum.Z)
		}
	}
	return nil
}
