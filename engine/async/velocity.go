// Package async is the classic model: bodies that the main loop, a collision worker and a movement worker share
// while all three run, and the four ways to synchronise them.
//
// Read velocity.go, collide.go and sync.go first. The defects that lessons switch on are all in faults.go.
package async

import (
	"math"
	"math/bits"
	"sync/atomic"

	"rubble/engine/world"
)

type vec3 = world.Vec3

type number struct{ bits atomic.Uint64 }

func (n *number) load() float64       { return math.Float64frombits(n.bits.Load()) }
func (n *number) store(value float64) { n.bits.Store(math.Float64bits(value)) }

// vector is atomic in each component and not as a whole, so a reader can see half of a write. That is the classic
// race, kept real while the program stays memory-safe.
type vector struct{ x, y, z number }

func (v *vector) load() vec3 { return vec3{X: v.x.load(), Y: v.y.load(), Z: v.z.load()} }

func (v *vector) store(value vec3) {
	v.x.store(value.X)
	v.y.store(value.Y)
	v.z.store(value.Z)
}

// Races counts the races on velocities as they happen. It is safe for concurrent use.
type Races struct{ TornReads, LostUpdates atomic.Uint64 }

// velocity is a vector that notices races. It prevents none.
type velocity struct {
	vector
	begun, ended  atomic.Uint32 // writes
	whole, coming atomic.Uint64 // digests of the last write that ended, and the last that began
}

// read returns the velocity, and how many writes it has seen.
func (v *velocity) read(races *Races) (value vec3, seen uint32) {
	seen, before := v.ended.Load(), v.whole.Load()
	value = v.load()
	if v.begun.Load() != seen && digest(value) != before && digest(value) != v.coming.Load() {
		races.TornReads.Add(1)
	}
	return value, seen
}

// write stores a velocity that was worked out from a read. Any write since that read is lost.
// midway, if not nil, runs between the first component and the others.
func (v *velocity) write(value vec3, seen uint32, races *Races, midway func()) {
	if v.begun.Add(1) != seen+1 {
		races.LostUpdates.Add(1)
	}
	v.coming.Store(digest(value))
	v.x.store(value.X)
	if midway != nil {
		midway()
	}
	v.y.store(value.Y)
	v.z.store(value.Z)
	v.whole.Store(digest(value))
	v.ended.Add(1)
}

func digest(v vec3) uint64 {
	return math.Float64bits(v.X) + bits.RotateLeft64(math.Float64bits(v.Y), 21) + bits.RotateLeft64(math.Float64bits(v.Z), 42)
}
