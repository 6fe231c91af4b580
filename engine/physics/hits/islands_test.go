package hits

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

func randomVec(random *rand.Rand, scale float64) vec3 {
	return vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(scale)
}

// cloud returns bodies that are strewn over a box, overlaps and all.
func cloud(count int, size float64, boundary world.Boundary) *scene.Scene {
	random, bodies, settings := rand.New(rand.NewPCG(1, uint64(count))), new(world.Bodies), world.DefaultSettings()
	for range count {
		bodies.Add(&world.Body{Pos: randomVec(random, size-1), Vel: randomVec(random, 4), Radius: 0.2 + 0.3*random.Float64(), Mass: 1})
	}
	settings.Space.Size, settings.Space.Boundary = vec3{X: size, Y: size, Z: size}, boundary
	return &scene.Scene{
		Bodies: bodies, Space: settings.Space, Responses: response.NewTable(settings.Responses, &bodies.Materials),
		Span: settings.Space.Dt, Swept: true,
	}
}

// rig steps a scene that has no forces.
type rig struct {
	*scene.Scene
	phase    broad.Phase
	contacts contact.Set
	solver   contact.Solver
	outcome  scene.Outcome
	loop     *Loop
}

func newRig(s *scene.Scene) *rig {
	r := &rig{Scene: s}
	s.Box = geom.NewBox(s.Space)
	s.Walls, r.loop = s.Box.Faces(), NewLoop(s, &r.phase, &r.contacts, &r.outcome)
	return r
}

func (r *rig) step() {
	r.outcome = scene.Outcome{}
	r.phase.Begin(r.Scene)
	r.loop.Begin()
	r.solver.BeforeMove(r.Scene, &r.contacts)
	r.loop.Scan(blocks.Alone{})
	r.loop.Resolve(blocks.Alone{})
	r.Move(0, int32(len(r.Bodies.Motion)))
	r.loop.Unpark()
	r.solver.AfterMove(r.Scene, &r.contacts)
	r.Start += r.Span
}

func TestIslandsGiveWhatOneTimelineGives(t *testing.T) {
	defer func(rows float64) { leastIslandRows = rows }(leastIslandRows)
	for name, change := range map[string]func(*scene.Scene, *world.Responses){
		"gas":     func(*scene.Scene, *world.Responses) {},
		"wrapped": func(s *scene.Scene, _ *world.Responses) { s.Space.Boundary, s.Span = world.Wrap, 1.0/30 },
		"rough and falling": func(s *scene.Scene, r *world.Responses) {
			s.Space.Gravity.Y, r.Default.Friction, r.Default.Restitution = -3, 0.5, 0.8
		},
		"with fixed and large bodies": func(s *scene.Scene, _ *world.Responses) {
			s.Space.Boundary, s.Space.Gravity.X = world.Open, 2
			s.Bodies.Add(&world.Body{Pos: vec3{X: 31}, Radius: 20, Mass: 1, Fixed: true})
			s.Bodies.Add(&world.Body{Pos: vec3{Y: 21}, Vel: vec3{Y: -3}, Radius: 10, Mass: 100})
			for row := 0; row < 3000; row += 10 {
				s.Bodies.Trait[row].Flags, s.Bodies.Motion[row].Vel = world.Fixed, vec3{}
			}
		},
		"some merging": func(s *scene.Scene, r *world.Responses) {
			r.Between = map[world.MaterialPair]world.Response{{"ice", "ice"}: {Kind: world.Merge}}
			for row := 0; row < 3000; row += 3 {
				s.Bodies.Trait[row].Material = uint16(s.Bodies.Materials.Intern("ice"))
			}
		},
	} {
		var hits [2][]world.Hit
		var eras [2]uint32
		for i, rows := range []float64{0, math.Inf(1)} {
			leastIslandRows = rows
			s := cloud(3000, 22, world.Reflect)
			responses := world.DefaultSettings().Responses
			change(s, &responses)
			s.Responses, s.KeepHits, s.KeepWallHits = response.NewTable(responses, &s.Bodies.Materials), true, true
			r := newRig(s)
			for range 40 {
				r.step()
				hits[i] = append(hits[i], r.outcome.Hits...)
			}
			eras[i] = r.loop.islands.era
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
