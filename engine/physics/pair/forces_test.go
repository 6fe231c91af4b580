package pair

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/near"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// lopsided pulls by which of the two comes first, so it shows whether both get the same force.
func lopsided(square float64, a, b int32) float64 { return float64(a+1) / float64(b+2) / (1 + square) }

func pulls(batch *Batch) error {
	for i, square := range batch.Square {
		batch.Result[i] = lopsided(square, batch.A[i], batch.B[i])
	}
	return nil
}

// everyPair returns the accelerations by row, without lists.
func everyPair(s *scene.Scene, p *Potential) []vec3 {
	b, periods := s.Bodies, near.PeriodsOf(&s.Box)
	forces := make([]vec3, len(b.Motion))
	for slot, row := range b.Row {
		for otherSlot, other := range b.Row {
			if row < 0 || other < 0 || row == other {
				continue
			}
			first, second := int32(min(slot, otherSlot)), int32(max(slot, otherSlot))
			if p.Between != nil && b.Get(first).Material != p.Between[0] {
				first, second = second, first
			}
			d := periods.Offset(b.Motion[row].Pos, b.Motion[other].Pos)
			if near.Square(d) <= p.mostSquare() && (p.Between == nil || *p.Between == world.MaterialPair{b.Get(first).Material, b.Get(second).Material}) {
				pull := lopsided(near.Square(d), first, second)
				forces[row] = forces[row].Add(vec3{X: float64(d.X * pull), Y: float64(d.Y * pull), Z: float64(d.Z * pull)})
			}
		}
	}
	return forces
}

func TestListsOfAnyAgeGiveTheBitsOfEveryPair(t *testing.T) {
	for seed, p := range []Potential{
		{Range: 2.5}, {Range: 7}, {Range: 1.5}, {}, {Range: 7}, {Range: 2}, {}, {Range: 3, Between: &world.MaterialPair{"b", "a"}},
		{Between: &world.MaterialPair{"a", "b"}}, {Range: 3, Between: &world.MaterialPair{"a", "a"}}, {Between: &world.MaterialPair{"a", "none"}},
	} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		jiggle := func(by float64) vec3 {
			return vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(by)
		}
		newBody := func() *world.Body {
			return &world.Body{Pos: jiggle(10), Radius: 1, Mass: 1, Material: []string{"", "a", "b"}[random.IntN(3)]}
		}
		b := new(world.Bodies)
		for range 150 {
			b.Add(newBody())
		}
		s := &scene.Scene{Bodies: b, Box: geom.NewBox(world.Space{Size: vec3{X: 10, Y: 10, Z: 10}, Boundary: []world.Boundary{world.Wrap, world.Open}[seed%2]})}
		p.Pull, p.ReadsBodies = pulls, true
		var forces Forces
		for step := range 16 {
			for row := range b.Motion {
				pos := b.Motion[row].Pos.Add(jiggle(0.08))
				if step == 6 && row == 20 { // to the same place in a wrapping box
					pos.Y += 10
				} else if s.Box.Wraps {
					pos, _ = s.Box.Wrap(pos)
				}
				b.Motion[row].Pos = pos
			}
			switch step {
			case 9:
				b.Remove(5)
				b.Add(newBody())
			case 12:
				changed := b.Get(7)
				changed.Material = map[string]string{"": "a", "a": "b", "b": "a"}[changed.Material]
				b.Set(7, &changed)
			}
			p.Concurrent, s.Acceleration = step%4 != 0, nil
			err := forces.Apply(blocks.Alone{}, s, []Potential{p}, p.Concurrent)
			if err != nil || !slices.Equal(s.Acceleration, everyPair(s, &p)) {
				t.Fatalf("potential %d, step %d: the forces differ, or %v", seed, step, err)
			}
		}
	}
}

func TestTheStrainIsThatOfASpring(t *testing.T) {
	b := new(world.Bodies)
	b.Add(&world.Body{Radius: 1, Mass: 1})
	b.Add(&world.Body{Pos: vec3{X: 2}, Radius: 1, Mass: 3})
	spring := Potential{Concurrent: true, Pull: func(batch *Batch) error {
		for i, square := range batch.Square {
			batch.Result[i] = 12 * (1 - 1/math.Sqrt(square))
		}
		return nil
	}}
	var forces Forces
	if err := forces.Apply(blocks.Alone{}, &scene.Scene{Bodies: b}, []Potential{spring}, true); err != nil || math.Abs(forces.Strain.Rate-4) > 1e-6 {
		t.Errorf("got the rate %v and %v, want 4", forces.Strain.Rate, err)
	}
}
