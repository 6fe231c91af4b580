package contact

import (
	"sync/atomic"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// givens are all that the manifold of two bodies without links depends on, besides how they lie and move.
// While they stay the same, the rest of such a manifold can be kept.
type givens struct {
	setting
	bodies []bodyGivens // by row; empty if nothing can be kept
}

type setting struct {
	span, pull float64
	swept      bool
	responses  *response.Table
	revision   int // of the responses
	living     int
	nextID     world.ID // once the slots are tidied, a new body can pass for a removed one
}

type bodyGivens struct {
	trait  world.Trait
	radius float64
}

// note starts a sub-step, and reports whether the givens are those of the last.
func (g *givens) note(team blocks.Team, s *scene.Scene, contacts int) bool {
	old, oldRows, rows := g.setting, len(g.bodies), len(s.Bodies.Trait)
	g.setting = setting{s.Span, s.Box.Pull, s.Swept, s.Responses, s.Responses.Revision, s.Bodies.Len(), s.Bodies.NextID()}
	// Forces change in every step, and a few contacts are measured sooner than many bodies are compared.
	if len(s.Acceleration) > 0 || contacts < rows {
		g.bodies = g.bodies[:0]
		return false
	}
	g.bodies = blocks.Resized(g.bodies, rows)
	var changed atomic.Bool
	blocks.Over(team, rows, func(_ int, from, to int32) {
		differs := false
		for row := from; row < to; row++ {
			now := bodyGivens{s.Bodies.Trait[row], s.Bodies.Motion[row].Radius}
			now.trait.Scratch &= world.Untested | world.Linked
			if now != g.bodies[row] {
				g.bodies[row], differs = now, true
			}
		}
		if differs {
			changed.Store(true)
		}
	})
	return old == g.setting && oldRows == rows && !changed.Load()
}

// merged reports whether any bodies have merged in the sub-step. Nothing else changes the givens in one.
func (g *givens) merged(s *scene.Scene) bool { return s.Bodies.Len() != g.living }
