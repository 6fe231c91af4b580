package contact

import (
	"sync/atomic"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// basis is all that the manifold of two bodies without links depends on, besides how they lie and move.
// While it stays the same, the rest of a manifold can be kept.
type basis struct {
	setting
	builds []build // by row; empty if nothing can be kept
}

type setting struct {
	span, pull float64
	swept      bool
	responses  *response.Table
	revision   int // of those
	living     int
	nextID     world.ID
}

type build struct {
	trait  world.Trait
	radius float64
}

// renew notes the basis at the start of a sub-step, and reports whether it is that of the last.
func (b *basis) renew(team blocks.Team, s *scene.Scene, contacts int) bool {
	old, oldRows, rows := b.setting, len(b.builds), len(s.Bodies.Trait)
	b.setting = setting{s.Span, s.Box.Pull, s.Swept, s.Responses, s.Responses.Revision, s.Bodies.Len(), s.Bodies.NextID()}
	// Forces change in every step, and a few contacts are measured sooner than many bodies are compared.
	if len(s.Acceleration) > 0 || contacts < rows {
		b.builds = b.builds[:0]
		return false
	}
	b.builds = blocks.Resized(b.builds, rows)
	var changed atomic.Bool
	blocks.Over(team, rows, func(_ int, from, to int32) {
		differs := false
		for row := from; row < to; row++ {
			now := build{s.Bodies.Trait[row], s.Bodies.Motion[row].Radius}
			now.trait.Scratch &= world.Untested | world.Linked
			if now != b.builds[row] {
				b.builds[row], differs = now, true
			}
		}
		if differs {
			changed.Store(true)
		}
	})
	return old == b.setting && oldRows == rows && !changed.Load()
}

// merged reports whether any bodies have merged in the sub-step. Nothing else changes the basis in one.
func (b *basis) merged(s *scene.Scene) bool { return s.Bodies.Len() != b.living }
