package physics

import (
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"

	"rubble/engine/world"
)

func randomVec(random *rand.Rand, scale float64) vec3 {
	return vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(scale)
}

// cloud returns a stepper and a plan for bodies that are strewn over a box, overlaps and all.
func cloud(count int, size float64, boundary world.Boundary) (*Stepper, *Plan) {
	random, bodies, settings := rand.New(rand.NewPCG(1, uint64(count))), new(world.Bodies), world.DefaultSettings()
	for range count {
		bodies.Add(&world.Body{Pos: randomVec(random, size-1), Vel: randomVec(random, 4), Radius: 0.2 + 0.3*random.Float64(), Mass: 1})
	}
	settings.Space.Size, settings.Space.Boundary = vec3{X: size, Y: size, Z: size}, boundary
	return NewStepper(bodies), &Plan{
		Space: settings.Space, Collisions: settings.Collisions, Responses: NewResponseTable(settings.Responses, &bodies.Materials),
		Span: settings.Space.Dt, Swept: true,
	}
}

func step(s *Stepper, plan *Plan) {
	s.Begin(plan)
	s.Prepare(Alone{})
	s.Resolve(Alone{})
	s.Move(Alone{})
}

func TestVectorAndPlainFiltersAgree(t *testing.T) {
	if !haveVectors {
		t.Skip("this processor has no AVX2")
	}
	defer func() { useVectors = true }()
	type result struct {
		neighbors, passed []int32
		motion            []world.Motion
		tracks            []track
	}
	for _, boundary := range []world.Boundary{world.Reflect, world.Wrap, world.Open} {
		for _, count := range []int{3, 40, 3000} {
			var results [2]result
			for i := range results {
				useVectors = i == 0
				s, plan := cloud(count, 1.5*math.Cbrt(float64(count)), boundary)
				for range 20 {
					step(s, plan)
				}
				r := &results[i]
				for _, block := range s.lists.blocks {
					var out [filterBatch + lanes]int32
					r.neighbors = append(r.neighbors, block.earlier...)
					sifted := s.lens.sift(s.tracks, block.pairs[:min(len(block.pairs), filterBatch)], &out, new([filterBatch]pair))
					r.passed = append(append(r.passed, int32(len(sifted))), out[:s.lens.filter(s.tracks, sifted, &out)]...)
				}
				r.motion, r.tracks = s.bodies.Motion, s.tracks
			}
			vector, plain := results[0], results[1]
			if !slices.Equal(vector.neighbors, plain.neighbors) || !slices.Equal(vector.passed, plain.passed) ||
				!slices.Equal(vector.motion, plain.motion) || !slices.Equal(vector.tracks, plain.tracks) {
				t.Errorf("%d bodies, %s: the kernels and plain Go differ", count, boundary)
			}
			if count > 100 && len(plain.passed) < 10 {
				t.Errorf("%d bodies, %s: the filter passed nothing", count, boundary)
			}
		}
	}
}

func TestGiantsAndStraysDoNotSwellTheSearch(t *testing.T) {
	const count = 4000
	for name, extra := range map[string]world.Body{
		"a giant":    {Pos: vec3{X: 520}, Radius: 500, Mass: 1, Fixed: true},
		"a far body": {Pos: vec3{Y: 1e12}, Radius: 0.5, Mass: 1},
		"a bullet":   {Pos: vec3{Y: 30}, Vel: vec3{Y: 1e12}, Radius: 0.5, Mass: 1},
	} {
		s, plan := cloud(count, 25, world.Open)
		s.bodies.Add(&extra)
		step(s, plan)
		pairs := 0
		for batch := range s.lists.pairBlocks() {
			pairs += len(s.lists.pairs(batch))
		}
		if cells := s.lists.grid.cellCount(); pairs > 10*count || cells > 3*count {
			t.Errorf("with %s, %d bodies have %d listed pairs and %d cells", name, count, pairs, cells)
		}
	}
}

func TestTreeIsWithinOnePercentOfDirectSums(t *testing.T) {
	for name, squeeze := range map[string]float64{"uniform": 0, "concentrated": 3} {
		s, plan := cloud(3000, 100, world.Open)
		for row := range s.bodies.Motion {
			pos := &s.bodies.Motion[row].Pos
			*pos = pos.Scale(math.Pow(pos.Length()/50, squeeze))
		}
		plan.Space.SelfGravity = true
		s.Begin(plan)
		if err := s.attract(Alone{}); err != nil {
			t.Fatal(err)
		}
		byTree := slices.Clone(s.acceleration)
		clear(s.acceleration)
		s.pull(s.tree.points, s.tree.sources)
		var errors []float64
		for row, exact := range s.acceleration {
			errors = append(errors, byTree[row].Sub(exact).Length()/exact.Length())
		}
		slices.Sort(errors)
		median := errors[len(errors)/2]
		t.Logf("%s: median error %.2f%%, 99th percentile %.2f%%", name, 100*median, 100*errors[len(errors)*99/100])
		if !(median > 1e-9 && median < 0.01) {
			t.Errorf("%s: the median error is %g", name, median)
		}
	}
}

func TestCurvedImpactIsTheFirstTouch(t *testing.T) {
	random, hits := rand.New(rand.NewPCG(7, 7)), 0
	for range 3000 {
		d, v, g := randomVec(random, 1).Normalize().Scale(1+random.Float64()), randomVec(random, 8), randomVec(random, 30)
		want := never
		for time := 0.0; time <= 1; time += 1.0 / 1024 {
			if at, _ := fly(d, v, g, time); at.Length() < 1 {
				want = time
				break
			}
		}
		got, _ := curvedImpact(d, v, g, 1, 1)
		if at, _ := fly(d, v, g, got); got > want || got != never && math.Abs(at.Length()-1) > 1e-12 {
			t.Fatalf("d %v, v %v, g %v: a hit at %g, sampling finds %g", d, v, g, got, want)
		}
		if got != never {
			hits++
		}
	}
	if hits < 100 {
		t.Errorf("only %d of the paths hit", hits)
	}
}

func TestIslandsGiveWhatOneTimelineGives(t *testing.T) {
	defer func(rows float64) { leastIslandRows = rows }(leastIslandRows)
	for name, change := range map[string]func(*Stepper, *Plan, *world.Responses){
		"gas":     func(*Stepper, *Plan, *world.Responses) {},
		"wrapped": func(_ *Stepper, p *Plan, _ *world.Responses) { p.Space.Boundary, p.Span = world.Wrap, 1.0/30 },
		"rough and falling": func(_ *Stepper, p *Plan, r *world.Responses) {
			p.Space.Gravity.Y, r.Default.Friction, r.Default.Restitution = -3, 0.5, 0.8
		},
		"with fixed and large bodies": func(s *Stepper, p *Plan, _ *world.Responses) {
			p.Space.Boundary, p.Space.Gravity.X = world.Open, 2
			s.bodies.Add(&world.Body{Pos: vec3{X: 31}, Radius: 20, Mass: 1, Fixed: true})
			s.bodies.Add(&world.Body{Pos: vec3{Y: 21}, Vel: vec3{Y: -3}, Radius: 10, Mass: 100})
			for row := 0; row < 3000; row += 10 {
				s.bodies.Trait[row].Flags, s.bodies.Motion[row].Vel = world.Fixed, vec3{}
			}
		},
		"some merging": func(s *Stepper, _ *Plan, r *world.Responses) {
			r.Between = map[world.MaterialPair]world.Response{{"ice", "ice"}: {Kind: world.Merge}}
			for row := 0; row < 3000; row += 3 {
				s.bodies.Trait[row].Material = uint16(s.bodies.Materials.Intern("ice"))
			}
		},
	} {
		var hits [2][]world.Hit
		var eras [2]uint32
		for i, rows := range []float64{0, math.Inf(1)} {
			leastIslandRows = rows
			s, plan := cloud(3000, 22, world.Reflect)
			responses := world.DefaultSettings().Responses
			change(s, plan, &responses)
			plan.Responses, plan.KeepHits, plan.KeepWallHits = NewResponseTable(responses, &s.bodies.Materials), true, true
			for range 40 {
				step(s, plan)
				hits[i], plan.Time = append(hits[i], s.Outcome.Hits...), plan.Time+plan.Span
			}
			eras[i] = s.islands.era
			// Overlapping bodies hit at the same instant, and islands do not keep the order of those.
			slices.SortStableFunc(hits[i], func(a, b world.Hit) int {
				return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
			})
		}
		if eras[0] < 20 || eras[1] != 0 || !slices.Equal(hits[0], hits[1]) {
			t.Errorf("%s: %d hits with islands in %d steps, %d without, or they differ", name, len(hits[0]), eras[0], len(hits[1]))
		}
	}
}

// The generator's allocator takes registers of AVX-512 when it runs short, and says nothing.
func TestKernelsNeedNoMoreThanAVX2(t *testing.T) {
	assembly, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b|AVX512`).Find(assembly); found != nil {
		t.Errorf("the kernels use %s", found)
	}
}
