package async

import (
	"slices"
	"sync/atomic"

	"rubble/engine/physics"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// body is the shared storage of one body. Its index is its place, which it keeps for life.
// Every field is safe for concurrent use.
type body struct {
	id           atomic.Uint64 // 0 while the place is empty
	lock         lab.Lock
	pos, spin    vector
	vel          velocity
	radius, mass number
	clock        number // the simulated time up to which it has been moved
	partner      atomic.Uint64
	traits       atomic.Uint32
	laps         [3]atomic.Int32
}

func (b *body) bodyID() world.ID { return world.ID(b.id.Load()) }

func (b *body) setTrait(trait world.Trait) {
	b.mass.store(trait.Mass)
	b.traits.Store(uint32(trait.Material)<<8 | uint32(trait.Flags&(world.Fixed|world.Attracts)))
}

// read returns a copy of the body, and how many writes of its velocity that has seen.
func (b *body) read(races *Races) (ball physics.Ball, seen uint32) {
	packed := b.traits.Load()
	ball.Trait = world.Trait{Mass: b.mass.load(), Material: uint16(packed >> 8), Flags: world.Flags(packed)}
	ball.Pos, ball.Spin, ball.Radius = b.pos.load(), b.spin.load(), b.radius.load()
	ball.Vel, seen = b.vel.read(races)
	if ball.Flags&world.Fixed != 0 {
		ball.Vel = vec3{}
	}
	return ball, seen
}

const placesPerChunk = 256

// places grows by whole chunks, so a body never moves in memory. The main loop may append while passes use copies of
// the value that were made earlier.
type places struct {
	chunks []*[placesPerChunk]body
	count  int32
}

func (p *places) at(place int32) *body { return &p.chunks[place/placesPerChunk][place%placesPerChunk] }

func (p *places) append() int32 {
	if int(p.count) == len(p.chunks)*placesPerChunk {
		p.chunks = append(p.chunks, new([placesPerChunk]body))
	}
	p.count++
	return p.count - 1
}

// stack hands things from one thread to another, and takes no lock.
type stack[T any] struct{ top atomic.Pointer[stacked[T]] }

type stacked[T any] struct {
	value T
	older *stacked[T]
}

func (s *stack[T]) push(value T) {
	top := &stacked[T]{value, s.top.Load()}
	for !s.top.CompareAndSwap(top.older, top) {
		top.older = s.top.Load()
	}
}

// takeAll empties the stack, and returns the oldest first.
func (s *stack[T]) takeAll() (values []T) {
	for each := s.top.Swap(nil); each != nil; each = each.older {
		values = append(values, each.value)
	}
	slices.Reverse(values)
	return values
}
