package sim_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/sim"
)

// strew adds bodies like the one given, evenly over a cube around its position, overlaps and all.
func (s scene) strew(count int, side, dispersion float64, like sim.Body) {
	random := rand.New(rand.NewPCG(uint64(s.Len()), 7))
	for range count {
		body := like
		body.Pos = like.Pos.AddScaled(v(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5), side)
		body.Vel = like.Vel.Add(normal(random, dispersion))
		s.add(body)
	}
}

func (s scene) ignore(a, b string) {
	s.configure(func(c *sim.Settings) {
		c.Responses.Between = map[sim.MaterialPair]sim.Response{{a, b}: {Kind: sim.Ignore}}
	})
}

// mixes fill a world with a number of bodies, as densely whatever that number. Each defeats one grid and one skin.
var mixes = map[string]func(s scene, count int, scale float64){
	"dust among more rocks": func(s scene, count int, scale float64) {
		s.strew(count*2/5, 0.02*scale, 0.2, sim.Body{Radius: 0.001})
		s.strew(count*3/5, 6*scale, 1, sim.Body{Radius: 1})
	},
	"rocks around more dust": func(s scene, count int, scale float64) {
		s.strew(count*3/5, 0.02*scale, 0.2, sim.Body{Radius: 0.001})
		s.strew(count*2/5, 6*scale, 5, sim.Body{Radius: 1})
	},
	"five sizes": func(s scene, count int, scale float64) {
		for i := range 5 {
			size := math.Pow(20, -float64(i))
			s.strew(count/5, 3*scale*size, 5*size, sim.Body{Pos: v(0, 2*scale*size, 0), Radius: size / 2})
		}
	},
	"ghosts in a gas": func(s scene, count int, scale float64) {
		s.ignore("ghost", "ghost")
		s.strew(count/2, 2, 3, sim.Body{Material: "ghost"})
		s.strew(count/2, 6*scale, 1, sim.Body{})
	},
	"a fixed clump in a gas": func(s scene, count int, scale float64) {
		s.strew(count/2, 1, 0, sim.Body{Fixed: true})
		s.strew(count/2, 6*scale, 3, sim.Body{})
	},
}

func mix(t testing.TB, name string, count int, change func(*sim.Settings)) scene {
	scale := math.Cbrt(float64(count))
	s := newScene(t, change)
	s.configure(func(c *sim.Settings) { c.Space.Size = cube(6*scale + 2) })
	mixes[name](s, count, scale)
	return s
}

func TestBothSearchesAgreeOnMixedSizes_NoRace(t *testing.T) {
	for name := range mixes {
		for _, each := range []struct {
			boundary sim.Boundary
			rule     sim.Rule
		}{{sim.Reflect, sim.Swept}, {sim.Wrap, sim.Swept}, {sim.Wrap, sim.Classic}} {
			var hits [2][]sim.Hit
			for i, search := range []sim.Search{sim.Grid, sim.AllPairs} {
				s := mix(t, name, 600, func(c *sim.Settings) {
					c.Space.Boundary, c.Collisions.Rule, c.Collisions.Search = each.boundary, each.rule, search
				})
				s.strew(4, 0, 30, sim.Body{Pos: v(0, 0, 2), Radius: 0.3})
				s.Record(true, true)
				for range 15 {
					s.run(1)
					hits[i] = append(hits[i], s.Hits()...)
				}
			}
			if len(hits[0]) == 0 || !slices.Equal(hits[0], hits[1]) {
				t.Errorf("%s, %v: the grid has %d hits, and they differ from the %d of all pairs", name, each, len(hits[0]), len(hits[1]))
			}
		}
	}
}

func TestMixedSizesTestFewPairs(t *testing.T) {
	const count = 5000
	for name := range mixes {
		s := mix(t, name, count, nil)
		for range 3 {
			s.run(1)
			below(t, name+": pair tests for each body", float64(s.Stats().Threads.Collisions.PairTests)/count, 40)
		}
	}
}

func TestPairsThatWereLeftOutHitOnceTheyCan(t *testing.T) {
	for name, each := range map[string]struct {
		like   sim.Body
		change func(scene, sim.ID)
	}{
		"freed":        {sim.Body{Fixed: true}, func(s scene, id sim.ID) { s.edit(id, func(b *sim.Body) { b.Fixed = false }) }},
		"new material": {sim.Body{Material: "a"}, func(s scene, id sim.ID) { s.edit(id, func(b *sim.Body) { b.Material = "" }) }},
		"new response": {sim.Body{Material: "a"}, func(s scene, _ sim.ID) { s.ignore("b", "b") }},
	} {
		s := newScene(t, nil)
		s.ignore("a", "a")
		s.add(sim.Body{Pos: v(20, 0, 0)})
		s.strew(200, 0.0001, 0, each.like)
		each.like.Pos = v(0.001, 0, 0)
		id := s.add(each.like)
		s.run(2)
		each.change(s, id)
		s.edit(id, func(b *sim.Body) { b.Vel = v(-0.01, 0, 0) })
		s.run(1)
		if s.Stats().Collisions == 0 {
			t.Errorf("%s: there is no hit", name)
		}
	}
}

func (s scene) edit(id sim.ID, change func(*sim.Body)) {
	s.t.Helper()
	if err := s.Edit(id, change); err != nil {
		s.t.Fatal(err)
	}
}

// ring is bodies that overlap and circle fast.
func ring(t testing.TB, count int, change func(*sim.Settings)) scene {
	s, random := newScene(t, change), rand.New(rand.NewPCG(1, 2))
	for range count {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		s.add(sim.Body{Pos: v(cos, 0, sin).Scale(20 + random.Float64()), Vel: v(-sin, 0, cos).Scale(10), Material: "dust"})
	}
	return s
}

func ignoreAll(c *sim.Settings) { c.Responses.Default.Kind = sim.Ignore }

func TestBodiesThatIgnoreEachOtherAreNotSearched(t *testing.T) {
	for _, rule := range []sim.Rule{sim.Swept, sim.Classic} {
		all, byMaterial, withPlanet := ring(t, 3000, ignoreAll), ring(t, 3000, nil), ring(t, 3000, nil)
		byMaterial.ignore("dust", "dust")
		late := newScene(t, nil)
		for i := range 40 {
			late.Remove(late.add(sim.Body{Material: fmt.Sprint(i)}))
		}
		late.strew(3000, 1, 1, sim.Body{Material: "dust"})
		late.ignore("dust", "dust")
		withPlanet.ignore("dust", "dust")
		withPlanet.add(sim.Body{Radius: 5})
		for i, s := range []scene{all, byMaterial, late, withPlanet} {
			s.configure(func(c *sim.Settings) { c.Collisions.Rule = rule })
			s.run(3)
			below(t, fmt.Sprint(rule, i, ": pair tests"), float64(s.Stats().Threads.Collisions.PairTests), []float64{0, 0, 0, 6 * 3000}[i])
		}
	}
}

func TestACrowdIsRefusedAndTheSimGoesOn_NoRace(t *testing.T) {
	for name, change := range map[string]func(*sim.Settings){
		"swept":             nil,
		"classic":           func(c *sim.Settings) { c.Collisions.Rule = sim.Classic },
		"all pairs":         func(c *sim.Settings) { c.Collisions.Search = sim.AllPairs },
		"classic all pairs": func(c *sim.Settings) { c.Collisions.Rule, c.Collisions.Search = sim.Classic, sim.AllPairs },
	} {
		t.Run(name, func(t *testing.T) { refuseCrowd(t, change) })
	}
}

func TestACrowdIsRefusedInAsyncMode(t *testing.T) { refuseCrowd(t, inAsync) }

func refuseCrowd(t *testing.T, change func(*sim.Settings)) {
	s := newScene(t, change)
	apart := s.add(sim.Body{Pos: v(20, 0, 0)})
	s.strew(10_000, 0.3, 0, sim.Body{})
	err := s.Step()
	for s.Threads().Mode == sim.Async && err == nil && s.Stats().Threads.Collisions.Passes < 3 {
		err = s.Step()
	}
	if crowd, ok := errors.AsType[*sim.CrowdError](err); !ok || crowd.Body == apart || !s.Has(crowd.Body) {
		t.Fatalf("the step gave %v", err)
	}
	s.configure(func(c *sim.Settings) { c.Threads.Mode = sim.Inline })
	for id := sim.ID(100); id < s.NextID(); id++ {
		s.Remove(id)
	}
	s.run(2)
}

func TestACrowdThatFormsWithinAStepIsRefused_NoRace(t *testing.T) {
	s := newScene(t, nil)
	s.strew(5000, 60, 0, sim.Body{})
	s.configure(func(c *sim.Settings) { c.Space.Size = cube(1.1) })
	if _, ok := errors.AsType[*sim.CrowdError](s.Step()); !ok {
		t.Error("the walls put all bodies on one spot, and the step did not say so")
	}
}

func TestSearchesFollowEdits_NoRace(t *testing.T) {
	s, random := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Space.Boundary = cube(20), sim.Wrap }), rand.New(rand.NewPCG(1, 2))
	someTag := func() string { return []string{"", "a", "b", "c", "d", "e", "f", "g"}[random.IntN(8)] }
	s.strew(300, 20, 1, sim.Body{Radius: 0.3})
	for turn := range 3000 {
		id, _ := s.After(sim.ID(random.Uint64N(uint64(s.NextID()))))
		switch choice := random.IntN(5); {
		case id == 0 || choice == 0:
			s.add(sim.Body{Pos: normal(random, 5), Tag: someTag()})
		case choice == 1:
			s.Remove(id)
		case choice == 2:
			s.edit(id, func(b *sim.Body) { b.Pos = normal(random, 5) })
		default:
			s.edit(id, func(b *sim.Body) { b.Radius, b.Tag = math.Pow(10, 0.3-2*random.Float64()), someTag() })
		}
		if turn%500 == 499 {
			s.run(1)
		}

		from, direction, reach, tag := normal(random, 6), normal(random, 1).Normalize(), 4*random.Float64(), someTag()
		var nearby, tagged []sim.ID
		first, distance := sim.ID(0), math.Inf(1)
		for b := range s.All() {
			if offset(s.Settings().Space, from, b.Pos).Length() <= reach {
				nearby = append(nearby, b.ID)
			}
			if b.Tag == tag {
				tagged = append(tagged, b.ID)
			}
			d := b.Pos.Sub(from)
			along := d.Dot(direction)
			if at := along - math.Sqrt(b.Radius*b.Radius-d.Dot(d)+along*along); at >= 0 && at < distance {
				first, distance = b.ID, at
			}
		}
		if got := s.Near(from, reach); !slices.Equal(got, nearby) {
			t.Fatalf("turn %d: near are %v, want %v", turn, got, nearby)
		}
		if got, _, _ := s.Raycast(from, direction); got != first {
			t.Fatalf("turn %d: the ray meets %d, want %d", turn, got, first)
		}
		var got []sim.ID
		for id, ok := s.Internals().AfterTagged(0, tag); ok; id, ok = s.Internals().AfterTagged(id, tag) {
			got = append(got, id)
		}
		if !slices.Equal(got, tagged) {
			t.Fatalf("turn %d: tagged %q are %v, want %v", turn, tag, got, tagged)
		}
	}
}

func TestStatsFollowEdits(t *testing.T) {
	s, random := newScene(t, nil), rand.New(rand.NewPCG(1, 2))
	s.strew(3050, 90, 1, sim.Body{})
	for turn := range 200 {
		id, _ := s.After(sim.ID(random.IntN(3000)))
		switch turn % 5 {
		case 0:
			s.Remove(id)
		case 1:
			s.edit(id, func(b *sim.Body) { b.Vel = normal(random, 3) })
		case 2:
			s.run(1)
		default:
			s.strew(1, 90, 1, sim.Body{})
		}
		energy := 0.0
		for b := range s.All() {
			energy += b.Vel.Dot(b.Vel) / 2
		}
		near(t, "kinetic energy", s.Stats().KineticEnergy, energy, 1e-8)
	}
}

// Each scene is clusters of any size, speed and material, which are edited as they run.
func TestBothSearchesAgreeOnRandomClusters_NoRace(t *testing.T) {
	materials := []string{"", "a", "b"}
	for seed := range uint64(12) {
		var hashes [2]string
		for i, search := range []sim.Search{sim.Grid, sim.AllPairs} {
			random := rand.New(rand.NewPCG(seed, 1))
			s := newScene(t, func(c *sim.Settings) {
				c.Space.Size, c.Space.Gravity, c.Collisions.Search = cube(40), earth.Scale(float64(random.IntN(2))), search
				c.Responses.Default.Kind = []sim.Kind{sim.Bounce, sim.Bounce, sim.Ignore}[seed%3]
				c.Responses.Between = map[sim.MaterialPair]sim.Response{}
				for i := range 30 * (seed % 2) { // these leave the search one group for the other materials
					name := fmt.Sprint(i)
					c.Responses.Between[sim.MaterialPair{name, name}] = sim.Response{Kind: []sim.Kind{sim.Ignore, sim.Ignore, sim.Merge}[seed%3]}
				}
				c.Space.Boundary = []sim.Boundary{sim.Reflect, sim.Wrap, sim.Open}[random.IntN(3)]
			})
			for range 4 {
				radius := math.Pow(10, -3*random.Float64())
				like := sim.Body{Pos: normal(random, radius), Radius: radius, Material: materials[random.IntN(3)], Fixed: random.IntN(5) == 0}
				s.strew(30+random.IntN(120), radius*(10+20*random.Float64()), radius*100*random.Float64(), like)
			}
			for range 12 {
				pair := sim.MaterialPair{materials[random.IntN(3)], materials[random.IntN(3)]}
				response := []*sim.Response{nil, {Kind: sim.Ignore}, {Kind: sim.Ignore}, {Kind: sim.Merge}}[random.IntN(4)]
				if err := s.Internals().SetResponse(pair, response); err != nil {
					t.Fatal(err)
				}
				for range 2 {
					if id, ok := s.After(sim.ID(random.IntN(100))); ok {
						s.edit(id, func(b *sim.Body) { b.Fixed, b.Material = random.IntN(2) == 0, materials[random.IntN(3)] })
					}
					s.run(1)
				}
			}
			hashes[i] = s.Hash()
		}
		if hashes[0] != hashes[1] {
			t.Errorf("seed %d: the hashes are %q", seed, hashes)
		}
	}
}
