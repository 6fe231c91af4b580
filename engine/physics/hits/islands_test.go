package hits_test

import (
	"cmp"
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

func TestIslandsGiveWhatOneTimelineGives(t *testing.T) {
	defer func(rows float64) { *hits.LeastIslandRows = rows }(*hits.LeastIslandRows)
	for name, change := range map[string]func(*world.Bodies, *physics.Plan, *world.Responses){
		"gas": func(*world.Bodies, *physics.Plan, *world.Responses) {},
		"wrapped": func(b *world.Bodies, p *physics.Plan, _ *world.Responses) {
			p.Space.Boundary, p.Span = world.Wrap, 1.0/30
		},
		"rough and falling": func(b *world.Bodies, p *physics.Plan, r *world.Responses) {
			p.Space.Gravity.Y, r.Default.Friction, r.Default.Restitution = -3, 0.5, 0.8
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
	} {
		var found [2][]world.Hit
		var teams [2]runCounter
		for i, rows := range []float64{0, math.Inf(1)} {
			*hits.LeastIslandRows = rows
			bodies, settings := cloud(), world.DefaultSettings()
			plan := &physics.Plan{Space: settings.Space, Span: settings.Space.Dt, Swept: true, KeepHits: true, KeepWallHits: true}
			plan.Space.Size = vec3{X: 22, Y: 22, Z: 22}
			change(bodies, plan, &settings.Responses)
			plan.Responses = physics.NewResponseTable(settings.Responses, &bodies.Materials)
			s := physics.NewStepper(bodies)
			for range 40 {
				s.Begin(plan)
				s.Prepare(physics.Alone{})
				s.Resolve(&teams[i])
				s.Move(physics.Alone{})
				found[i], plan.Time = append(found[i], s.Outcome.Hits...), plan.Time+plan.Span
			}
			// Overlapping bodies hit at the same instant, and islands do not keep the order of those.
			slices.SortStableFunc(found[i], func(a, b world.Hit) int {
				return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
			})
		}
		if teams[0].runs < 20 || teams[1].runs != 0 || !slices.Equal(found[0], found[1]) {
			t.Errorf("%s: %d hits with islands in %d steps, %d without, or they differ", name, len(found[0]), teams[0].runs, len(found[1]))
		}
	}
}
