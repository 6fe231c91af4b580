package async

import (
	"sync/atomic"

	"rubble/engine/physics"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// World is the shared bodies. Collide and Move are the workers' passes; every other method belongs to the main loop,
// which keeps its own bodies as a mirror.
type World struct {
	// The main loop's.
	mirror    *world.Bodies
	main      *lab.Thread
	places    places
	placeOf   map[world.ID]int32
	vacancies []vacancy // oldest first

	// Shared.
	races   *Races
	lock    lab.Lock // of the whole world, under world.Mutex
	orders  atomic.Pointer[Orders]
	reports stack[*Report]
	mailbox mailbox

	// Each worker's own.
	collisions, movement workerState
	movedTo              float64
}

// Orders is what a pass reads when it begins, and keeps to its end.
type Orders struct {
	Plan  physics.Plan
	Until float64 // the time that the bodies are to be moved to
	Sync  world.Sync
	Fault world.Fault

	places places
	pulls  bool // the movement pass has forces to work out
}

// workerState is what one worker keeps from pass to pass.
type workerState struct {
	copied  world.Bodies // searches and forces run on this; its slots are places
	stepper *physics.Stepper
	edges   atomic.Uint64 // rises when a pass begins and when it ends, so it is odd during one
}

// vacancy is the place of a removed body, with each worker's edges at that moment. A pass that began before the removal
// may still write to it.
type vacancy struct {
	place                int32
	collisions, movement uint64
}

func (s *workerState) passedSince(edges uint64) bool { return edges%2 == 0 || s.edges.Load() != edges }

// New shares bodies that have been moved up to now.
func New(bodies *world.Bodies, now float64, main *lab.Thread, races *Races) *World {
	w := &World{mirror: bodies, main: main, races: races, placeOf: make(map[world.ID]int32, bodies.Len()), movedTo: now}
	w.collisions.stepper, w.movement.stepper = physics.NewStepper(&w.collisions.copied), physics.NewStepper(&w.movement.copied)
	for slot, row := range bodies.Row {
		if row >= 0 {
			w.Add(int32(slot), now)
		}
	}
	return w
}

// Order publishes what the next passes are to do.
func (w *World) Order(orders Orders) {
	orders.places = w.places
	orders.pulls = len(orders.Plan.Forces) > 0 || orders.Plan.Space.SelfGravity || w.mirror.MayAttract()
	w.orders.Store(&orders)
}

// Reads reports whether the latest orders have handed a table to the workers.
func (w *World) Reads(table *physics.ResponseTable) bool {
	orders := w.orders.Load()
	return orders != nil && orders.Plan.Responses == table
}

// Reports returns what the passes that have ended since the last call found.
func (w *World) Reports() []*Report { return w.reports.takeAll() }

// Add shares a body that was added to the mirror.
func (w *World) Add(slot int32, now float64) {
	var place int32
	if len(w.vacancies) > 0 && w.collisions.passedSince(w.vacancies[0].collisions) && w.movement.passedSince(w.vacancies[0].movement) {
		place, w.vacancies = w.vacancies[0].place, w.vacancies[1:]
	} else {
		place = w.places.append()
	}
	ball, b := physics.Load(w.mirror, slot), w.places.at(place)
	b.pos.store(ball.Pos)
	b.vel.write(ball.Vel, b.vel.ended.Load(), w.races, nil)
	b.spin.store(ball.Spin)
	b.radius.store(ball.Radius)
	b.setTrait(ball.Trait)
	b.clock.store(now)
	b.partner.Store(0)
	for axis, laps := range w.mirror.Laps[slot] {
		b.laps[axis].Store(laps)
	}
	// Last, as it tells the workers that the rest is there.
	b.id.Store(uint64(w.mirror.ID[slot]))
	w.placeOf[w.mirror.ID[slot]] = place
}

// Remove empties a body's place.
func (w *World) Remove(id world.ID) {
	place := w.placeOf[id]
	delete(w.placeOf, id)
	w.places.at(place).id.Store(0)
	w.vacancies = append(w.vacancies, vacancy{place, w.collisions.edges.Load(), w.movement.edges.Load()})
}

func (w *World) bodyOf(slot int32) *body { return w.places.at(w.placeOf[w.mirror.ID[slot]]) }

// Mirror copies what the workers change of one body into the mirror. It takes no lock.
func (w *World) Mirror(slot int32) { w.mirrorBody(w.bodyOf(slot), slot) }

// MirrorAll mirrors every body.
func (w *World) MirrorAll() {
	for place := range w.places.count {
		b := w.places.at(place)
		if slot, alive := w.mirror.Find(b.bodyID()); alive {
			w.mirrorBody(b, slot)
		}
	}
}

func (w *World) mirrorBody(b *body, slot int32) {
	mirror, row := w.mirror, w.mirror.Row[slot]
	motion := &mirror.Motion[row]
	motion.Pos = b.pos.load()
	if mirror.Trait[row].Flags&world.Fixed == 0 {
		motion.Vel = b.vel.load()
	}
	mirror.Spin[slot] = b.spin.load()
	if mirror.Spin[slot] != (vec3{}) {
		mirror.MarkSpun()
	}
	for axis := range b.laps {
		mirror.Laps[slot][axis] = b.laps[axis].Load()
	}
}

// Finish moves every body up to the orders' time, once the workers have ended, and mirrors them.
func (w *World) Finish(orders Orders) {
	orders.places, orders.Sync, orders.Fault = w.places, world.NoSync, ""
	last := &pass{World: w, Orders: &orders}
	w.movement.stepper.Begin(&orders.Plan)
	last.applyImpulses(w.main)
	last.movePlaces(w.main, 0, w.places.count)
	w.reports.push(&last.found)
	w.MirrorAll()
}
