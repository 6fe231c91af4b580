package force

import (
	"math"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
)

// A force is stiff if it changes much with the position or the velocity that a step gives a body. That is found by trying
// it on nudged copies: in every step of a few sentinels, and of all bodies if one of those shows a sign.
const (
	mostSwing   = 0.2 // the phase that a spring may go through in one span
	weakDamping = 0.1 // the share of its velocity that a body may lose in a step without the help of Damp
	nudge       = 1e-6
)

// sentinels are the bodies whose forces are the likeliest to be stiff: the one that is accelerated most, the one that is
// accelerated most for its speed, and the lightest.
type sentinels [3]sentinel

type sentinel struct {
	score     float64
	slot, row int32
	force     vec3
}

// beatenBy lets ties go to the older body, as the order of the rows depends on the search.
func (s *sentinel) beatenBy(score float64, slot int32) bool {
	return score > s.score || score == s.score && slot < s.slot
}

var noSentinels = sentinels{{score: -1}, {score: -1}, {score: -1}}

func pickSentinels(batch *Batch) sentinels {
	picked := noSentinels
	for i, row := range batch.rows {
		force, vel, inverse, slot := batch.Force[i], batch.Vel[i], 1/batch.Mass[i], batch.bodies.Trait[row].Slot
		square := force.Dot(force) * inverse * inverse
		for kind, score := range [...]float64{square, square / (vel.Dot(vel) + 1e-300), inverse} {
			if picked[kind].beatenBy(score, slot) {
				picked[kind] = sentinel{score, slot, row, force}
			}
		}
	}
	return picked
}

// mayBeStiff tries the best of the blocks' sentinels, each along its force.
func (e *evaluation) mayBeStiff(byBlock []sentinels) bool {
	batch, _ := batches.Get().(*Batch)
	defer batches.Put(batch)
	batch.rows = batch.rows[:0]
	var directions []vec3
	for kind, best := range noSentinels {
		for i := range byBlock {
			if other := byBlock[i][kind]; best.beatenBy(other.score, other.slot) {
				best = other
			}
		}
		if best.score >= 0 && !slices.Contains(batch.rows, best.row) {
			direction := best.force.Normalize()
			if direction == (vec3{}) {
				direction = vec3{X: 0.48, Y: 0.6, Z: 0.64}
			}
			batch.rows, directions = append(batch.rows, best.row), append(directions, direction)
		}
	}
	e.gather(batch)
	// The force need not point where it is stiffest, so half of either limit is a sign.
	stiff, span := false, e.scene.WholeSpan()
	err := e.slopes(batch, func(i int) vec3 { return directions[i] }, func(_ int, byPos, byVel vec3) {
		stiff = stiff || byPos.Length()*span*span > mostSwing*mostSwing/2 || byVel.Length()*span > weakDamping/2
	})
	return stiff && err == nil
}

// measure finds the strain of the springs, and every body's damping. A force that fails on a nudged copy tells nothing.
func (f *Forces) measure(team blocks.Team, e *evaluation) {
	s := e.scene
	if len(f.damping) == 0 {
		f.damping = blocks.Resized(f.damping, len(s.Bodies.Motion))
		clear(f.damping)
	}
	strains := make([]scene.Strain, len(f.picked))
	err := e.overBatches(team, func(block int, batch *Batch, _, _ int32) error {
		springs := make([]matrix, len(batch.rows))
		for axis := range 3 {
			err := e.slopes(batch, func(int) vec3 { return vec3{}.With(axis, 1) }, func(i int, byPos, byVel vec3) {
				damping := &f.damping[batch.rows[i]][axis]
				springs[i][axis], *damping = byPos, damping.Sub(byVel)
			})
			if err != nil {
				return err
			}
		}
		for i := range springs {
			strains[block].Raise(scene.Strain{Rate: math.Sqrt(springs[i].size()) / mostSwing, Body: batch.ID(i)})
		}
		return nil
	})
	if err != nil {
		f.damping = f.damping[:0]
		return
	}
	for _, strain := range strains {
		f.Strain.Raise(strain)
	}
}

// slopes reports how each body's acceleration changes with its position, and with its velocity, along a direction.
func (e *evaluation) slopes(b *Batch, direction func(i int) vec3, found func(i int, byPos, byVel vec3)) error {
	span := e.scene.Span
	byPos, err := e.slope(b, b.Pos, direction, func(i int) float64 { return max(b.Radius[i], 1e-3*b.Pos[i].Length()) })
	if err != nil {
		return err
	}
	byVel, err := e.slope(b, b.Vel, direction, func(i int) float64 {
		kick := e.scene.Acceleration[b.rows[i]].Add(e.scene.Box.Gravity).Length() * span
		return max(b.Vel[i].Length(), min(kick, b.Radius[i]/span), 1e-90)
	})
	for i := range byVel {
		found(i, byPos[i], byVel[i])
	}
	return err
}

// slope varies one column of a batch by a small share of a scale. It compares one nudge with two, and not with none,
// because a force often jumps just where a body starts: dry friction does at rest.
func (e *evaluation) slope(b *Batch, column []vec3, direction func(int) vec3, scale func(int) float64) ([]vec3, error) {
	given, slopes, steps := slices.Clone(column), make([]vec3, len(column)), make([]float64, len(column))
	defer copy(column, given)
	for i := range steps {
		steps[i] = nudge * scale(i)
	}
	for range 2 {
		for i := range column {
			column[i] = column[i].AddScaled(direction(i), steps[i])
		}
		if err := e.sum(b); err != nil {
			return nil, err
		}
		for i, force := range b.Force {
			slopes[i] = force.Scale(1 / (b.Mass[i] * steps[i])).Sub(slopes[i])
		}
	}
	return slopes, nil
}

// runaway watches the forces that cannot be tried. Its sign is a kick that throws a body back faster than it came, and
// by more than its radius, and that grows several times in a row.
type runaway struct {
	throw  float64 // the greatest last time, in radii
	streak int
	body   scene.Strain
}

func (r *runaway) watch(s *scene.Scene) {
	last := r.throw
	r.throw = 0
	for row, a := range s.Acceleration {
		m := &s.Bodies.Motion[row]
		throw, square := a.Length()*s.Span*s.Span/m.Radius, m.Vel.Dot(m.Vel)
		if throw > max(1, r.throw) && a.Dot(m.Vel)*s.Span < -2*square {
			r.throw, r.body = throw, scene.Strain{Rate: a.Length() / m.Vel.Length() / weakDamping, Body: s.ID(int32(row))}
		}
	}
	r.streak++
	if r.throw <= 1.01*last {
		r.streak = 0
	}
}

// Runaway returns the strain of a stateful force that is throwing a body about, which no cut will follow, or else none.
func (f *Forces) Runaway() scene.Strain {
	if f.runaway.streak < 3 {
		return scene.Strain{}
	}
	return f.runaway.body
}
