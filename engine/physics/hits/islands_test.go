package hits_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/physics"
	"rubble/engine/physics/hits"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// cloud returns 3,000 bodies that are strewn over a box of 22, overlaps and all.
func cloud() *world.Bodies {
	random, bodies := rand.New(rand.NewPCG(1, 3000)), new(world.Bodies)
	within := func(size float64) vec3 {
		return vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(size)
	}
	for range 3000 {
		bodies.Add(&world.Body{Pos: within(21), Vel: within(4), Radius: 0.2 + 0.3*random.Float64(), Mass: 1})
	}
	return bodies
}

// runCounter is a team that counts its runs. In resolving a step that has no sub-steps, only islands use the team.
type runCounter struct {
	physics.Alone
	runs int
}

func (c *runCounter) Run(count int, job func(int)) {
	c.runs++
	c.Alone.Run(count, job)
}

var scenes = map[string]func(*world.Bodies, *physics.Plan, *world.Responses){
	"gas": func(*world.Bodies, *physics.Plan, *world.Responses) {},
	"wrapped": func(b *world.Bodies, p *physics.Plan, _ *world.Responses) {
		p.Space.Boundary, p.Span = world.Wrap, 1.0/30
	},
	"rough and falling": func(b *world.Bodies, p *physics.Plan, r *world.Responses) {
		p.Space.Gravity.Y, r.Default.Friction, r.Default.Restitution = -3, 0.5, 0.8
	},
	"above a pile": func(b *world.Bodies, p *physics.Plan, r *world.Responses) {
		p.Space.Size.Y, p.Space.Gravity.Y, r.Default.Restitution, r.WallRestitution = 25, -3, 0.3, 0.3
		for i := range 2 * 22 * 22 {
			b.Add(&world.Body{Pos: vec3{X: float64(i%22) - 10.5, Y: float64(i/(22*22)) - 12, Z: float64(i/22%22) - 10.5}, Radius: 0.5, Mass: 1})
		}
	},
	"with fixed and large bodies": func(b *world.Bodies, p *physics.Plan, _ *world.Responses) {
		p.Space.Boundary, p.Space.Gravity.X = world.Open, 2
		b.Add(&world.Body{Pos: vec3{X: 31}, Radius: 20, Mass: 1, Fixed: true})
		b.Add(&world.Body{Pos: vec3{Y: 21}, Vel: vec3{Y: -3}, Radius: 10, Mass: 100})
		for row := 0; row < 3000; row += 10 {
			b.Trait[row].Flags, b.Motion[row].Vel = world.Fixed, vec3{}
		}
	},
	"some merging": func(b *world.Bodies, p *physics.Plan, r *world.Responses) {
		r.Between = map[world.MaterialPair]world.Response{{"ice", "ice"}: {Kind: world.Merge}}
		for row := 0; row < 3000; row += 3 {
			b.Trait[row].Material = uint16(b.Materials.Intern("ice"))
		}
	},
}

// start returns a cloud as one of the scenes changes it.
func start(name string) (*world.Bodies, *physics.Plan) {
	bodies, settings := cloud(), world.DefaultSettings()
	plan := &physics.Plan{Space: settings.Space, Span: settings.Space.Dt, Swept: true, KeepHits: true, KeepWallHits: true}
	plan.Space.Size = vec3{X: 22, Y: 22, Z: 22}
	scenes[name](bodies, plan, &settings.Responses)
	plan.Responses = physics.NewResponseTable(settings.Responses, &bodies.Materials)
	return bodies, plan
}

// countAsLarge lets the clouds run on islands.
func countAsLarge(t *testing.T) {
	countAsPiled(t, math.MaxInt)
	least := *hits.LeastLargeBodies
	t.Cleanup(func() { *hits.LeastLargeBodies = least })
	*hits.LeastLargeBodies = 0
}

// The overlapping bodies of a cloud hit at the same instant, many of them in chains.
func TestIslandsGiveWhatOneTimelineGives_NoRace(t *testing.T) {
	countAsLarge(t)
	for name := range scenes {
		var found [2][]world.Hit
		var virials [2][]float64
		var teams [2]runCounter
		for i, serial := range []bool{false, true} {
			bodies, plan := start(name)
			plan.Responses.Serial = serial // which rules islands out
			s := physics.NewStepper(bodies)
			for range 40 {
				s.Begin(plan)
				s.Prepare(physics.Alone{})
				s.Resolve(&teams[i])
				s.Move(physics.Alone{})
				found[i], virials[i] = append(found[i], s.Outcome.Hits...), append(virials[i], s.Outcome.Virial)
				plan.Time += plan.Span
			}
		}
		if teams[0].runs < 20 || teams[1].runs != 0 || !slices.Equal(found[0], found[1]) {
			t.Errorf("%s: %d hits with islands in %d steps, %d without, or they differ", name, len(found[0]), teams[0].runs, len(found[1]))
		}
		if !slices.Equal(virials[0], virials[1]) {
			t.Errorf("%s: the virial is %v with islands, and %v without", name, virials[0], virials[1])
		}
	}
}

func TestALargeWorldSumsTheSameVirialAsASmallOne(t *testing.T) {
	virial := func() float64 {
		bodies, plan := start("gas")
		s := physics.NewStepper(bodies)
		step(s, plan)
		return s.Outcome.Virial
	}
	small := virial()
	countAsLarge(t)
	if large := virial(); !(math.Abs(large/small-1) < 1e-13) {
		t.Errorf("the virial is %v, want %v", large, small)
	}
}

// step reports whether it came to its end.
func step(s *physics.Stepper, plan *physics.Plan) bool {
	s.Checkpoint()
	s.Begin(plan)
	s.Prepare(physics.Alone{})
	s.Resolve(physics.Alone{})
	if plan.Stop != nil && plan.Stop() {
		s.Undo()
		return false
	}
	s.Commit()
	s.Move(physics.Alone{})
	return true
}

func living(bodies *world.Bodies) (all []world.Body) {
	for slot, row := range bodies.Row {
		if row >= 0 {
			all = append(all, bodies.Get(int32(slot)))
		}
	}
	return all
}

func TestAStepThatIsStoppedAnywhereIsUndone_NoRace(t *testing.T) {
	countAsLarge(t)
	for name := range scenes {
		bodies, plan := start(name)
		undisturbed, plain := start(name)
		s, other := physics.NewStepper(bodies), physics.NewStepper(undisturbed)
		plan.Undoable = true
		for range 3 {
			before := living(bodies)
			for looks := 0; ; looks += 1 + looks/2 {
				left := looks
				plan.Stop = func() bool { left--; return left < 0 }
				if step(s, plan) {
					break
				}
				if !slices.Equal(living(bodies), before) || bodies.Len() != len(before) {
					t.Fatalf("%s: a step that stopped after %d looks at the flag has changed the bodies", name, looks)
				}
			}
			step(other, plain)
			if !slices.Equal(living(bodies), living(undisturbed)) || !slices.Equal(s.Outcome.Hits, other.Outcome.Hits) {
				t.Fatalf("%s: the step goes differently after it has been undone", name)
			}
		}
	}
}
