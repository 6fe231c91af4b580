package sim

import (
	"math"
	"math/rand/v2"

	"rubble/engine/frame"
	"rubble/engine/physics"
	"rubble/engine/world"
)

// Draw fills the simulation's part of a frame, reusing its slices.
func (s *Sim) Draw(f *frame.Frame) {
	bodies := s.refresh()
	f.Space, f.Threads = s.settings.Space, s.settings.Threads
	f.Number, f.Time, f.Hits, f.StepMs = s.Frame(), s.Time(), s.tally.collisions, milliseconds(s.stepTime)
	f.Collisions, f.Movement = s.collisions.status(), s.movement.status()
	f.Races, f.Deadlock, f.Now = s.countRaces(), s.LatestDeadlock(), s.Now()
	f.Timeline = s.Timeline(f.Timeline, f.Now-frame.TimelineSpan)
	f.Bodies = f.Bodies[:0]
	s.turns.begin(s.Time())
	for slot, row := range bodies.Row {
		if row < 0 {
			continue
		}
		m, trait, id := &bodies.Motion[row], &bodies.Trait[row], bodies.ID[slot]
		f.Bodies = append(f.Bodies, frame.Body{
			Pos: narrow(m.Pos), Radius: float32(m.Radius), Turn: s.turns.next(id, bodies.Spin[slot]),
			Vel: narrow(m.Vel), Mass: float32(trait.Mass), ID: id, Color: bodies.Color[slot], Fixed: trait.Flags&world.Fixed != 0,
			Worker: s.moverOf(id, row),
		})
	}
}

// moverOf returns which of the movement worker's threads moved a body last.
func (s *Sim) moverOf(id ID, row int32) uint8 {
	switch {
	case s.threadsOf(&s.movement) <= 1:
		return 0
	case s.live != nil:
		return uint8(s.movement.RanOn(s.live.BlockOf(id)))
	}
	return uint8(s.movement.RanOn(physics.BlockOf(row)))
}

func narrow(v Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// orientations turns bodies by their spin from one picture to the next. No physics depends on a sphere's
// orientation, so a run that is never drawn keeps none.
type orientations struct {
	base      ID // the last id before the run began, so that a restart looks the same
	time      float64
	span      float64
	old, kept []orientation // in order of creation
	read      int
}

type orientation struct {
	id   ID
	turn [4]float32
}

func (o *orientations) begin(now float64) {
	o.old, o.kept, o.read, o.span, o.time = o.kept, o.old[:0], 0, now-o.time, now
}

// next returns the orientation of the next body in order of creation.
func (o *orientations) next(id ID, spin Vec3) [4]float32 {
	for o.read < len(o.old) && o.old[o.read].id < id {
		o.read++
	}
	var turn [4]float32
	if o.read < len(o.old) && o.old[o.read].id == id {
		turn = turned(o.old[o.read].turn, spin.Scale(o.span))
	} else {
		var source rand.PCG
		source.Seed(uint64(id-o.base), 0)
		draw := func() float64 { return float64(int64(source.Uint64())) }
		turn = unit(Vec3{X: draw(), Y: draw(), Z: draw()}, draw())
	}
	o.kept = append(o.kept, orientation{id, turn})
	return turn
}

// turned returns the quaternion q rotated about an axis by that axis's length.
func turned(q [4]float32, rotation Vec3) [4]float32 {
	angle := rotation.Length()
	if angle == 0 {
		return q
	}
	sin, cos := math.Sincos(angle / 2)
	axis, v, w := rotation.Scale(sin/angle), Vec3{X: float64(q[0]), Y: float64(q[1]), Z: float64(q[2])}, float64(q[3])
	return unit(axis.Cross(v).AddScaled(v, cos).AddScaled(axis, w), cos*w-axis.Dot(v))
}

func unit(v Vec3, w float64) [4]float32 {
	scale := 1 / math.Sqrt(v.Dot(v)+w*w)
	return [4]float32{float32(v.X * scale), float32(v.Y * scale), float32(v.Z * scale), float32(w * scale)}
}
