package sim

import (
	"sync/atomic"

	"rubble/engine/physics"
	"rubble/engine/world"
)

// liveWorld is the bodies as async mode shares them between the main loop and the two workers.
type liveWorld struct {
	// The main loop's.
	places   world.Places
	placeOf  map[ID]int32
	vacated  []vacancy // oldest first
	mirrored bool      // in this frame

	// Shared.
	orders  atomic.Pointer[orders]
	reports atomic.Pointer[report]

	// Each worker's own.
	collider, mover side
	movedTo         float64
}

// orders is what a pass reads when it begins, and keeps to its end.
type orders struct {
	plan   physics.Plan
	places world.Places
	until  float64 // the time that the bodies are to be moved to
	pulls  bool    // the mover has forces to work out
}

// side is what one worker keeps from pass to pass.
type side struct {
	copied  world.Bodies
	stepper *physics.Stepper
	edges   atomic.Uint64 // rises when a pass begins and when it ends, so it is odd during one
}

// vacancy is the place of a removed body. A pass that began before the removal may still write to it.
type vacancy struct {
	place           int32
	collider, mover uint64
}

func (s *side) passedSince(edges uint64) bool { return edges%2 == 0 || s.edges.Load() != edges }

func newLiveWorld(bodies *world.Bodies, now float64) *liveWorld {
	l := &liveWorld{placeOf: make(map[ID]int32, bodies.Len()), movedTo: now}
	l.collider.stepper, l.mover.stepper = physics.NewStepper(&l.collider.copied), physics.NewStepper(&l.mover.copied)
	for slot, row := range bodies.Row {
		if row >= 0 {
			l.add(bodies, int32(slot), now)
		}
	}
	return l
}

func (l *liveWorld) add(bodies *world.Bodies, slot int32, now float64) {
	var place int32
	if len(l.vacated) > 0 && l.collider.passedSince(l.vacated[0].collider) && l.mover.passedSince(l.vacated[0].mover) {
		place, l.vacated = l.vacated[0].place, l.vacated[1:]
	} else {
		place = l.places.Append()
	}
	row, live := bodies.Row[slot], l.places.At(place)
	motion := &bodies.Motion[row]
	live.Pos.Store(motion.Pos)
	live.Vel.Store(motion.Vel)
	live.Spin.Store(bodies.Spin[slot])
	live.Radius.Store(motion.Radius)
	live.SetTrait(bodies.Trait[row])
	live.Clock.Store(now)
	live.Partner.Store(0)
	for axis, laps := range bodies.Laps[slot] {
		live.Laps[axis].Store(laps)
	}
	// Last, as it tells the workers that the rest is there.
	live.ID.Store(uint64(bodies.ID[slot]))
	l.placeOf[bodies.ID[slot]] = place
}

func (l *liveWorld) remove(id ID) {
	place := l.placeOf[id]
	delete(l.placeOf, id)
	l.places.At(place).ID.Store(0)
	l.vacated = append(l.vacated, vacancy{place, l.collider.edges.Load(), l.mover.edges.Load()})
}

func (l *liveWorld) body(id ID) *world.Live { return l.places.At(l.placeOf[id]) }

// mirror copies what the workers change of one body into the main loop's bodies.
func mirror(live *world.Live, bodies *world.Bodies, slot int32) {
	row := bodies.Row[slot]
	motion := &bodies.Motion[row]
	if motion.Pos = live.Pos.Load(); bodies.Trait[row].Flags&world.Fixed == 0 {
		motion.Vel = live.Vel.Load()
	}
	if bodies.Spin[slot] = live.Spin.Load(); bodies.Spin[slot] != (Vec3{}) {
		bodies.MarkSpun()
	}
	for axis := range live.Laps {
		bodies.Laps[slot][axis] = live.Laps[axis].Load()
	}
}

// mirrorAll mirrors every body, once in a frame.
func (l *liveWorld) mirrorAll(bodies *world.Bodies) (changed bool) {
	if l.mirrored {
		return false
	}
	l.mirrored = true
	for place := range int32(l.places.Len()) {
		live := l.places.At(place)
		if slot, alive := bodies.Find(ID(live.ID.Load())); alive {
			mirror(live, bodies, slot)
		}
	}
	return true
}

// write stores what the main loop has changed of a body, and nothing else: that could undo a worker's write.
func write(live *world.Live, before *Body, bodies *world.Bodies, slot int32) {
	row := bodies.Row[slot]
	motion := &bodies.Motion[row]
	live.SetTrait(bodies.Trait[row])
	live.Radius.Store(motion.Radius)
	if motion.Pos != before.Pos {
		live.Pos.Store(motion.Pos)
	}
	if motion.Vel != before.Vel || before.Fixed {
		live.Vel.Store(motion.Vel)
	}
	if bodies.Spin[slot] != before.Spin {
		live.Spin.Store(bodies.Spin[slot])
	}
}

func loadBall(live *world.Live) physics.Ball {
	ball := physics.Ball{Pos: live.Pos.Load(), Spin: live.Spin.Load(), Radius: live.Radius.Load(), Trait: live.Trait()}
	if ball.Flags&world.Fixed == 0 {
		ball.Vel = live.Vel.Load()
	}
	return ball
}
