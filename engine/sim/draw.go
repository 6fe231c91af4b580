package sim

import (
	"math"
	"math/rand/v2"

	"rubble/engine/frame"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/link"
	"rubble/engine/physics/wall"
	"rubble/engine/portable"
	"rubble/engine/world"
)

// Draw fills the simulation's part of a frame, reusing its slices.
func (s *Sim) Draw(f *frame.Frame) {
	workers, tally := s.workers, s.run.tally
	f.Space, f.Threads = s.setup.Space, s.setup.Threads
	f.Number, f.Time, f.Hits, f.StepMs = s.Frame(), s.Time(), tally.collisions, milliseconds(workers.stepTime)
	f.Collisions, f.Movement = workers.collisions.status(), workers.movement.status()
	f.Races, f.Deadlock, f.Now = workers.races(tally.missedHits), s.LatestDeadlock(), s.Now()
	f.Timeline = s.Timeline(f.Timeline, f.Now-frame.TimelineSpan)
	f.Bodies = s.picture.draw(f.Bodies[:0], s.current(), s.Time(), func(slot int32) uint8 {
		if workers.movement.teamSize <= 1 {
			return 0
		}
		return uint8(workers.movement.RanOn(s.mode.blockOf(slot)))
	})
	f.Walls = s.appendWalls(f.Walls[:0])
	f.Labels, f.Ties = appendLabels(f.Labels[:0], &s.run.bodies), f.Ties[:0]
	for l, span := range s.spans(0) {
		f.Ties = appendTie(f.Ties, l, span)
	}
}

func (s *Sim) appendWalls(drawn []frame.Wall) []frame.Wall {
	box := geom.NewBox(s.setup.Space)
	for w := range s.Walls() {
		if axes := wall.TurnOf(w.Rotation); !w.Hidden {
			wall.EachOrigin(w, &box, func(origin Vec3) {
				drawn = append(drawn, frame.Wall{
					Surface: w.Shape, Pos: origin, Axes: axes, Color: w.Color, Opacity: w.Opacity,
					Striped: w.Spin.Dot(axes[1]) != 0 && w.Shape.RoundAbout(Vec3{Y: 1}),
				})
			})
		}
	}
	return drawn
}

func appendLabels(labels []frame.Label, bodies *world.Bodies) []frame.Label {
	index := 0
	for slot, row := range bodies.Row {
		if row < 0 {
			continue
		}
		if text := bodies.Label(int32(slot)); text != "" {
			labels = append(labels, frame.Label{Body: index, Text: text})
		}
		index++
	}
	return labels
}

// appendTie draws a link that crosses a face of a wrapping box from each of its ends.
func appendTie(ties []frame.Tie, l *Link, span link.Span) []frame.Tie {
	tie := frame.Tie{
		From: span.From, To: span.From.Add(span.Offset), Length: l.Length, Radius: span.Radius, Kind: l.Kind, Color: l.Color,
		Anchored: l.B == 0,
	}
	if tie.To.Sub(span.To).Length() > span.Radius {
		ties = append(ties, tie)
		tie.From, tie.To = span.To.Sub(span.Offset), span.To
	}
	return append(ties, tie)
}

func narrow(v Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// picture turns bodies by their spin from one drawing to the next. No physics depends on a sphere's orientation,
// so a run that is never drawn keeps none.
type picture struct {
	base      ID // the last id before the run began, so that a restart looks the same
	time      float64
	old, kept []orientation // in order of creation
}

type orientation struct {
	id   ID
	turn [4]float32
}

// draw appends the bodies as they are drawn. movedBy returns which thread of the movement worker moved one last.
func (p *picture) draw(drawn []frame.Body, bodies *world.Bodies, now float64, movedBy func(slot int32) uint8) []frame.Body {
	old, span := p.kept, now-p.time
	p.old, p.kept, p.time = old, p.old[:0], now
	for slot, row := range bodies.Row {
		if row < 0 {
			continue
		}
		m, trait, id := &bodies.Motion[row], &bodies.Trait[row], bodies.ID[slot]
		for len(old) > 0 && old[0].id < id {
			old = old[1:]
		}
		var turn [4]float32
		if len(old) > 0 && old[0].id == id {
			turn = turned(old[0].turn, bodies.Spin[slot].Scale(span))
		} else {
			turn = randomTurn(uint64(id - p.base))
		}
		p.kept = append(p.kept, orientation{id, turn})
		drawn = append(drawn, frame.Body{
			Pos: narrow(m.Pos), Radius: float32(m.Radius), Turn: turn, Vel: narrow(m.Vel), Mass: float32(trait.Mass),
			ID: id, Color: bodies.Color[slot], Fixed: trait.Flags&world.Fixed != 0, Worker: movedBy(int32(slot)),
			Glow: trait.Flags&world.Glows != 0,
		})
	}
	return drawn
}

func randomTurn(seed uint64) [4]float32 {
	var source rand.PCG
	source.Seed(seed, 0)
	draw := func() float64 { return float64(int64(source.Uint64())) }
	return unit(Vec3{X: draw(), Y: draw(), Z: draw()}, draw())
}

// turned returns the quaternion q rotated about an axis by that axis's length.
func turned(q [4]float32, rotation Vec3) [4]float32 {
	angle := rotation.Length()
	if angle == 0 {
		return q
	}
	sin, cos := portable.Sincos(angle / 2)
	axis, v, w := rotation.Scale(sin/angle), Vec3{X: float64(q[0]), Y: float64(q[1]), Z: float64(q[2])}, float64(q[3])
	return unit(axis.Cross(v).AddScaled(v, cos).AddScaled(axis, w), float64(cos*w)-axis.Dot(v))
}

func unit(v Vec3, w float64) [4]float32 {
	scale := 1 / math.Sqrt(v.Dot(v)+float64(w*w))
	return [4]float32{float32(v.X * scale), float32(v.Y * scale), float32(v.Z * scale), float32(w * scale)}
}
