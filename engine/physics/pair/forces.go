package pair

import (
	"math"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/near"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// Forces applies potentials. All that it keeps is a cache, and its zero value is ready.
type Forces struct {
	Strain scene.Strain // since Begin

	lists          []*lists // by potential
	before, moment near.View
	added          []vec3   // by place
	hardest        []pushed // by block
	sums           [][2]float64
}

// pushed is how hard a potential accelerates a body: the square of that, or infinity if it is too much.
type pushed struct {
	square float64
	slot   int32
}

func (p *pushed) raise(to pushed) {
	if to.square > p.square || to.square == p.square && to.slot < p.slot {
		*p = to
	}
}

// Begin starts on the forces of a span.
func (f *Forces) Begin() { f.Strain = scene.Strain{} }

// sweepOf makes one of the potentials ready for the bodies as they will be after a time.
func (f *Forces) sweepOf(team blocks.Team, s *scene.Scene, all []Potential, i int, lead float64) *sweep {
	for len(f.lists) < len(all) {
		f.lists = append(f.lists, new(lists))
	}
	f.lists = slices.Delete(f.lists, len(all), len(f.lists))
	f.before.Reset(s.Bodies, &s.Box, 0)
	f.moment.Reset(s.Bodies, &s.Box, lead)
	f.lists[i].update(team, &f.moment, &all[i])
	return &sweep{&all[i], f.lists[i], &f.before, s.Stopped}
}

// Apply adds to the accelerations the forces in mid-step of the potentials of one kind, concurrent or not.
func (f *Forces) Apply(team blocks.Team, s *scene.Scene, all []Potential, concurrent bool) error {
	for i := range all {
		if all[i].Concurrent != concurrent || s.Stopped() {
			continue
		}
		if len(s.Acceleration) == 0 {
			s.Acceleration = blocks.Resized(s.Acceleration, len(s.Bodies.Motion))
			clear(s.Acceleration)
		}
		if err := f.accelerate(team, s, f.sweepOf(team, s, all, i, s.Span/2)); err != nil {
			return err
		}
	}
	return nil
}

func (f *Forces) accelerate(team blocks.Team, s *scene.Scene, p *sweep) error {
	b, members := s.Bodies, p.lists.members
	f.hardest = blocks.Resized(f.hardest, len(p.lists.blocks))
	clear(f.hardest)
	f.added = blocks.Resized(f.added, len(members))
	most := min(near.Square(vec3{X: world.Largest / s.Span}), math.MaxFloat64)
	err := p.overGroups(team, func(w *bench, first int32, list []int32) error {
		err := p.forces(w, first, list)
		end := min(first+lanes, int32(len(members)))
		for place := first; place < end; place++ {
			var added vec3
			if force, inverse := w.forces[place-first], p.lists.points[place].inverseMass; inverse > 0 {
				added = vec3{X: float64(force.X * inverse), Y: float64(force.Y * inverse), Z: float64(force.Z * inverse)}
			}
			push := pushed{near.Square(added), members[place].slot}
			if !(push.square <= most) {
				push.square = math.Inf(1)
			}
			f.added[place] = added
			f.hardest[first/blockBodies].raise(push)
		}
		return err
	})
	// The rows lie all over memory. A loop of their own can wait for many at once.
	blocks.Over(team, len(members), func(_ int, from, to int32) {
		for place := from; place < to; place++ {
			total := &s.Acceleration[b.Row[members[place].slot]]
			*total = total.Add(f.added[place])
		}
	})
	var hardest pushed
	for _, push := range f.hardest {
		hardest.raise(push)
	}
	if err != nil || hardest.square == 0 || s.Stopped() {
		return err
	}
	w, _ := benches.Get().(*bench)
	defer benches.Put(w)
	batch := p.alone(w, p.lists.places[hardest.slot], apart)
	if err := p.Pull(batch); err != nil {
		return err
	}
	if math.IsInf(hardest.square, 0) {
		return p.blame(batch)
	}
	f.Strain.Raise(scene.Strain{Rate: p.frequency(batch, hardest.slot), Body: b.ID[hardest.slot]})
	return nil
}

// frequency estimates how fast a body would swing among its pairs, whose pulls the batch holds. The step is stable up to
// twice the span that this gives. Only the body that is pushed hardest is tried, as any that goes unstable soon is that.
func (s *sweep) frequency(batch *Batch, slot int32) float64 {
	const closer = 1 - 1e-4
	pulls := slices.Clone(batch.Result)
	for i := range batch.Square {
		batch.Square[i] *= closer * closer
	}
	if s.Pull(batch) != nil {
		return 0
	}
	inverseMass := func(slot int32) float64 { return s.lists.points[s.lists.places[slot]].inverseMass }
	var own, other float64
	for i, pull := range pulls {
		if stiffness := math.Abs(pull-float64(batch.Result[i]*closer)) / (1 - closer); stiffness <= math.MaxFloat64 {
			own, other = own+stiffness, max(other, stiffness*inverseMass(batch.A[i]+batch.B[i]-slot))
		}
	}
	return math.Sqrt(float64(own*inverseMass(slot)) + other)
}

// Work returns about how many pulls of one body on another the potentials cost for each of some bodies.
func Work(all []Potential, bodies int) (work int) {
	const usualNeighbors = 100
	for i := range all {
		if all[i].Range > 0 {
			work += min(bodies, usualNeighbors)
		} else {
			work += bodies
		}
	}
	return work
}

// Energy returns the energy that is in the potentials now, and their virial: the sum over the pairs of the distance
// times the force that drives them apart.
func (f *Forces) Energy(team blocks.Team, s *scene.Scene, all []Potential) (energy, virial float64, err error) {
	for i := range all {
		p := f.sweepOf(team, s, all, i, 0)
		members := p.lists.members
		f.sums = blocks.Resized(f.sums, len(s.Bodies.ID))
		clear(f.sums)
		err := p.overGroups(team, func(w *bench, first int32, list []int32) (err error) {
			for place := first; place < min(first+lanes, int32(len(members))) && err == nil; place++ {
				f.sums[members[place].slot], err = p.share(p.gather(w, place, list, once))
			}
			return err
		})
		if err != nil {
			return 0, 0, err
		}
		for _, sum := range f.sums {
			energy, virial = energy+sum[0], virial+sum[1]
		}
	}
	return energy, virial, nil
}

// share returns the energy and the virial of a batch.
func (s *sweep) share(batch *Batch) (sum [2]float64, err error) {
	if err := s.Energy(batch); err != nil {
		return sum, err
	}
	for _, energy := range batch.Result {
		sum[0] += energy
	}
	if !(math.Abs(sum[0]) <= math.MaxFloat64) {
		return sum, s.blame(batch)
	}
	if err := s.Pull(batch); err != nil {
		return sum, err
	}
	for i, square := range batch.Square {
		if square == 0 {
			batch.Result[i] = 0
		}
		sum[1] -= float64(batch.Result[i] * square)
	}
	if !(math.Abs(sum[1]) <= math.MaxFloat64) {
		return sum, s.blame(batch)
	}
	return sum, nil
}
