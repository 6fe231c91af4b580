package contact

import (
	"slices"
	"testing"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type pullingLinks struct{ scene.Links }

func (pullingLinks) Joins(*scene.Scene, int32, int32) bool { return false }
func (pullingLinks) Pull(int32) vec3                       { return vec3{X: 7} }

// huddle is four bodies that all touch, whose contacts have been measured often enough to be kept.
type huddle struct {
	scene.Scene
	set    Set
	solver Solver
}

func newHuddle(t *testing.T) *huddle {
	h := &huddle{Scene: scene.Scene{Bodies: new(world.Bodies), Span: 0.01, Swept: true, Links: pullingLinks{}}}
	h.Box.Pull = 10
	h.respond(world.Response{Kind: world.Bounce, Friction: 0.5})
	for row, pos := range []vec3{{}, {X: 1, Y: 1}, {X: 1, Z: 1}, {Y: 1, Z: 1}} {
		h.Bodies.Add(&world.Body{Pos: pos, Radius: 0.75, Mass: 1, Material: "rock"})
		for other := range int32(row) {
			h.set.watch(&h.Scene, &Hit{Row: other, Partner: scene.BodyAt(int32(row))})
		}
	}
	h.start()
	h.end()
	if !h.solver.givens.note(blocks.Alone{}, &h.Scene, len(h.set.all)) || len(h.solver.manifolds) != 6 {
		t.Fatal("no manifold would be kept")
	}
	return h
}

func (h *huddle) respond(standard world.Response) {
	between := map[world.MaterialPair]world.Response{{"rock", "ice"}: {Kind: world.Bounce}}
	h.Responses = response.NewTable(world.Responses{Default: standard, Between: between}, &h.Bodies.Materials)
}

func (h *huddle) start() {
	h.set.unlink()
	h.solver.renew(blocks.Alone{}, &h.Scene, &h.set)
}

func (h *huddle) end() {
	h.set.unlink()
	h.solver.remeasure(blocks.Alone{}, &h.Scene, &h.set)
}

func (h *huddle) edit(change func(*world.Body)) {
	body := h.Bodies.Get(1)
	change(&body)
	h.Bodies.Set(1, &body)
}

func TestKeptManifoldsAreAsIfMeasuredInFull(t *testing.T) {
	for name, change := range map[string]func(*huddle){
		"a move":    func(h *huddle) { h.edit(func(b *world.Body) { b.Pos.X, b.Vel.Y = 0.9, 2 }) },
		"a parting": func(h *huddle) { h.edit(func(b *world.Body) { b.Pos.X = 5 }) },
		"mass":      func(h *huddle) { h.edit(func(b *world.Body) { b.Mass = 2 }) },
		"radius":    func(h *huddle) { h.edit(func(b *world.Body) { b.Radius = 0.7 }) },
		"material":  func(h *huddle) { h.edit(func(b *world.Body) { b.Material = "ice" }) },
		"fixing":    func(h *huddle) { h.edit(func(b *world.Body) { b.Fixed = true }) },
		"removal":   func(h *huddle) { h.Bodies.Remove(1) },
		"untested":  func(h *huddle) { h.Bodies.Trait[1].Scratch |= world.Untested },
		"a link":    func(h *huddle) { h.Bodies.Trait[1].Scratch |= world.Linked },
		"a force":   func(h *huddle) { h.Acceleration = []vec3{{}, {X: 3}, {}, {}} },
		"gravity":   func(h *huddle) { h.Box.Pull = 20 },
		"the span":  func(h *huddle) { h.Span = 0.02 },
		"the rule":  func(h *huddle) { h.Swept = false },
		"responses": func(h *huddle) { h.respond(world.Response{Kind: world.Bounce}) },
		"one response": func(h *huddle) {
			h.Responses.Set(world.MaterialPair{"rock", "rock"}, &world.Response{Kind: world.Bounce}, &h.Bodies.Materials)
		},
		"a twin in its place": func(h *huddle) {
			twin := h.Bodies.Get(3)
			for range 100 {
				h.Bodies.Remove(int32(len(h.Bodies.ID) - 1))
				h.Bodies.Add(&twin)
			}
			h.Bodies.DropRemovedRows()
			h.Bodies.Tidy()
		},
		"a hit": func(h *huddle) { h.set.comesToRest(&h.Scene, 0, &Hit{slow: true, inPile: true}) },
	} {
		kept, anew := newHuddle(t), newHuddle(t)
		for _, h := range []*huddle{kept, anew} {
			change(h)
			if h == anew {
				h.solver = Solver{}
			}
			h.start()
		}
		checkSame(t, name, kept, anew)
	}
}

func TestManifoldsNoticeAMergeInTheMove(t *testing.T) {
	kept, anew := newHuddle(t), newHuddle(t)
	for _, h := range []*huddle{kept, anew} {
		h.start()
		h.Merge(new(scene.Outcome), 0, 3, 0)
		if h == anew {
			h.solver.forget()
		}
		h.end()
	}
	checkSame(t, "a merge", kept, anew)
}

func checkSame(t *testing.T, after string, kept, anew *huddle) {
	t.Helper()
	if !slices.Equal(kept.solver.manifolds, anew.solver.manifolds) || !slices.Equal(kept.solver.edges, anew.solver.edges) ||
		!slices.Equal(kept.set.all, anew.set.all) {
		t.Errorf("after %s the manifolds are\n%+v, want\n%+v", after, kept.solver.manifolds, anew.solver.manifolds)
	}
}
