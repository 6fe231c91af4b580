package world

import (
	"math"
	"sync/atomic"
)

// Float is a float64 that threads share. It is safe for concurrent use.
type Float struct{ bits atomic.Uint64 }

// Load reads the value.
func (f *Float) Load() float64 { return math.Float64frombits(f.bits.Load()) }

// Store writes the value.
func (f *Float) Store(value float64) { f.bits.Store(math.Float64bits(value)) }

// SharedVec3 is a vector that threads share. Each component is atomic and the whole is not: a reader can see
// half of a write. That is the classic model's race, kept real but memory-safe.
type SharedVec3 struct{ X, Y, Z Float }

// Load reads the components one by one.
func (v *SharedVec3) Load() Vec3 { return Vec3{v.X.Load(), v.Y.Load(), v.Z.Load()} }

// Store writes the components one by one.
func (v *SharedVec3) Store(value Vec3) {
	v.X.Store(value.X)
	v.Y.Store(value.Y)
	v.Z.Store(value.Z)
}

// Live is a body as async mode shares it. Every field is safe for concurrent use.
type Live struct {
	Pos, Vel, Spin SharedVec3
	Radius, Mass   Float
	Clock          Float // the simulated time up to which the body has been moved
	Laps           [3]atomic.Int32
	ID             atomic.Uint64 // 0 while the place is empty
	Partner        atomic.Uint64 // the body that it hit last
	traits         atomic.Uint32
}

// Trait reads the body's mass, material and flags.
func (l *Live) Trait() Trait {
	packed := l.traits.Load()
	return Trait{Mass: l.Mass.Load(), Material: uint16(packed >> 8), Flags: Flags(packed)}
}

// SetTrait writes the body's mass, material and flags.
func (l *Live) SetTrait(trait Trait) {
	l.Mass.Store(trait.Mass)
	l.traits.Store(uint32(trait.Material)<<8 | uint32(trait.Flags&(Fixed|Attracts)))
}

const placesPerChunk = 256

// Places is the storage of live bodies. It grows by whole chunks, so a body never moves in memory. One goroutine may
// Append while others use copies of the value made earlier.
type Places struct {
	chunks []*[placesPerChunk]Live
	count  int
}

// Len returns the number of places, empty ones included.
func (p *Places) Len() int { return p.count }

// At returns one place.
func (p *Places) At(place int32) *Live {
	return &p.chunks[place/placesPerChunk][place%placesPerChunk]
}

// Append adds an empty place and returns its index.
func (p *Places) Append() int32 {
	if p.count == len(p.chunks)*placesPerChunk {
		p.chunks = append(p.chunks, new([placesPerChunk]Live))
	}
	p.count++
	return int32(p.count - 1)
}

// CopyTo makes into a private copy of the living bodies, whose slots are their places.
// It holds what the searches and forces read, and no more.
func (p *Places) CopyTo(into *Bodies) {
	into.Motion, into.Trait, into.Row, into.ID = into.Motion[:0], into.Trait[:0], into.Row[:0], into.ID[:0]
	for place := range int32(p.count) {
		live := p.At(place)
		id, row := ID(live.ID.Load()), int32(-1)
		if id != 0 {
			trait := live.Trait()
			trait.Slot, row = place, int32(len(into.Motion))
			into.Motion = append(into.Motion, Motion{Pos: live.Pos.Load(), Radius: live.Radius.Load(), Vel: live.Vel.Load()})
			into.Trait, into.attracts = append(into.Trait, trait), into.attracts || trait.Flags&Attracts != 0
		}
		into.Row, into.ID = append(into.Row, row), append(into.ID, id)
	}
	into.living = len(into.Motion)
}
