package broad_test

import (
	"math/rand/v2"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/hits"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type vec3 = world.Vec3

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
	loop     *hits.Loop
}

func newRig(s *scene.Scene) *rig {
	r := &rig{Scene: s}
	s.Box = geom.NewBox(s.Space)
	s.Faces, r.loop = s.Box.Faces(), hits.NewLoop(s, &r.phase, &r.contacts, nil, &r.outcome)
	return r
}

func (r *rig) step() {
	r.outcome = scene.Outcome{}
	r.phase.Begin(r.Scene)
	r.loop.Begin()
	r.solver.BeforeMove(blocks.Alone{}, r.Scene, &r.contacts, nil)
	r.loop.Scan(blocks.Alone{})
	r.loop.Resolve(blocks.Alone{})
	r.Move(0, int32(len(r.Bodies.Motion)))
	r.loop.Unpark()
	r.solver.AfterMove(blocks.Alone{}, r.Scene, &r.contacts, &r.phase, nil)
	r.Start += r.Span
}
