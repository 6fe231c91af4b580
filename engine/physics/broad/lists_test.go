package broad_test

import (
	"strconv"
	"testing"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

func TestABulletDoesNotPileUpLinks(t *testing.T) {
	var bodies world.Bodies
	for i := range 125 {
		bodies.Add(&world.Body{Pos: vec3{X: float64(i%5) * 20, Y: float64(i/5%5) * 20, Z: float64(i/25) * 20}, Radius: 0.5, Mass: 1})
	}
	bodies.Add(&world.Body{Vel: vec3{X: 1e7, Y: 1e6, Z: 1e5}, Radius: 0.5, Mass: 1, Material: "bullet"})
	settings := world.DefaultSettings()
	// The search cannot tell so many materials apart, so it lists the pairs, and yet the bullet hits nothing.
	settings.Space.Boundary, settings.Responses.Between = world.Wrap, map[world.MaterialPair]world.Response{{"", "bullet"}: {Kind: world.Ignore}}
	for i := range 40 {
		settings.Responses.Between[world.MaterialPair{"", strconv.Itoa(i)}] = world.Response{Kind: world.Ignore}
	}
	r := newRig(&scene.Scene{
		Bodies: &bodies, Space: settings.Space, Responses: response.NewTable(settings.Responses, &bodies.Materials),
		Span: settings.Space.Dt, Swept: true,
	})
	for range 2 {
		r.step()
		if kept := r.phase.LinksAndLaterPairs(); kept > 20_000 {
			t.Fatalf("the lists of 126 bodies hold %d links and pairs", kept)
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
		r := newRig(cloud(count, 25, world.Open))
		r.Bodies.Add(&extra)
		r.step()
		if pairs, cells := r.phase.Size(); pairs > 10*count || cells > 3*count {
			t.Errorf("with %s, %d bodies have %d listed pairs and %d cells", name, count, pairs, cells)
		}
	}
}

func TestAStoppedBuildListsNoCrowdAndIsNotKept(t *testing.T) {
	r := newRig(cloud(500, 1.1, world.Open))
	r.Stop = func() bool { return true }
	r.phase.Begin(r.Scene)
	r.phase.Build(blocks.Alone{}, r.Scene)
	if kept := r.phase.LinksAndLaterPairs(); kept > 0 || r.phase.Built() {
		t.Errorf("it has listed %d links and pairs, and Built is %v", kept, r.phase.Built())
	}
}

func TestListsLastLongerWhereBodiesAreSparse(t *testing.T) {
	builds := func(size float64) int {
		r := newRig(cloud(4000, size, world.Wrap))
		for range 200 {
			r.step()
		}
		_, sorts := r.phase.LastSort()
		return sorts
	}
	if sparse, dense := builds(80), builds(22); 2*sparse > dense {
		t.Errorf("the lists were built %d times for a sparse cloud, and %d times for a dense one", sparse, dense)
	}
}

func TestACrowdOfGhostsDoesNotCountAsSparse(t *testing.T) {
	const count = 4000
	s, responses := cloud(0, 22, world.Wrap), world.DefaultSettings().Responses
	for _, m := range cloud(count, 22, world.Wrap).Bodies.Motion {
		s.Bodies.Add(&world.Body{Pos: m.Pos, Vel: m.Vel, Radius: 0.1, Mass: 1, Material: "ghost"})
	}
	s.Bodies.Add(&world.Body{Radius: 0.1, Mass: 1})
	responses.Between = map[world.MaterialPair]world.Response{{"ghost", "ghost"}: {Kind: world.Ignore}}
	s.Responses = response.NewTable(responses, &s.Bodies.Materials)
	r := newRig(s)
	r.step()
	first, _ := r.phase.Size()
	for range 60 {
		r.step()
	}
	if pairs, _ := r.phase.Size(); pairs > 2*first {
		t.Errorf("the listed pairs have grown from %d to %d", first, pairs)
	}
}
