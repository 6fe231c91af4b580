package display

import (
	"cmp"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
)

const flashesPerStep = frame.MostFlashes / frame.FlashSteps

// Flashes keeps the hardest hits of the latest steps.
type Flashes struct {
	steps   [frame.FlashSteps][]frame.Flash // a ring buffer
	newest  int
	Peak    float64 // the closing speed of a full flash; it decays slowly, so that a settling pile goes dark
	hardest []*world.Hit
}

// Take must be called after every step.
func (f *Flashes) Take(simulation *sim.Sim) {
	const decay, faintest = 0.998, 0.05
	f.newest = (f.newest + 1) % len(f.steps)
	f.pick(simulation.Hits())
	f.Peak *= decay
	if len(f.hardest) > 0 {
		f.Peak = max(f.Peak, f.hardest[0].Speed)
	}
	step := f.steps[f.newest][:0]
	for _, hit := range f.hardest {
		a, alive := simulation.Body(hit.A)
		if b, both := simulation.Body(hit.B); both {
			a.Radius = min(a.Radius, b.Radius)
		}
		if strength := hit.Speed / f.Peak; alive && strength >= faintest {
			pos := [3]float32{float32(hit.Point.X), float32(hit.Point.Y), float32(hit.Point.Z)}
			step = append(step, frame.Flash{Pos: pos, Radius: float32(a.Radius), Strength: float32(strength)})
		}
	}
	f.steps[f.newest] = step
}

// pick leaves the hardest hits between bodies in f.hardest, the very hardest first.
func (f *Flashes) pick(hits []world.Hit) {
	f.hardest = f.hardest[:0]
	for i := range hits {
		hit := &hits[i]
		if hit.B == 0 || len(f.hardest) == flashesPerStep && hit.Speed <= f.hardest[flashesPerStep-1].Speed {
			continue
		}
		at, _ := slices.BinarySearchFunc(f.hardest, hit, func(a, b *world.Hit) int { return cmp.Compare(b.Speed, a.Speed) })
		f.hardest = slices.Insert(f.hardest, at, hit)
		f.hardest = f.hardest[:min(len(f.hardest), flashesPerStep)]
	}
}

// All returns the flashes, the oldest first.
func (f *Flashes) All() (list []frame.Flash) {
	for age := len(f.steps) - 1; age >= 0; age-- {
		for _, flash := range f.steps[(f.newest+len(f.steps)-age)%len(f.steps)] {
			flash.Age = float32(age) / frame.FlashSteps
			list = append(list, flash)
		}
	}
	return list
}
