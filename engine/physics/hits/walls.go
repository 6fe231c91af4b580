package hits

import (
	"math"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

// pieceEvent returns when a body next hits one of the scene's walls.
func (p *predictor) pieceEvent(row int32) event {
	s := p.scene
	m, trait := &s.Bodies.Motion[row], &s.Bodies.Trait[row]
	flight := wall.Flight{Pos: m.Pos, Vel: m.Vel, Pull: s.Box.Gravity, Radius: m.Radius, From: s.Moment(m.Clock), Span: s.Span - m.Clock}
	reach := (m.Radius + float64((m.Vel.Length()+float64(s.Box.Pull*flight.Span))*flight.Span)) * (1 + 1e-9)
	hit := s.Walls.Impact(&flight, wall.Rules{
		Meets: func(w *wall.Placed) bool {
			return (!w.Sweeps() || p.sweepers.MayReach(w, m.Pos, reach)) && s.Holds(trait, w, flight.From, m.Pos, m.Radius)
		},
		Borne: func(hit wall.Impact) bool {
			at := m.Clock + hit.Delay
			// Round a curved wall every sliding body would count as driven in.
			return p.contacts.Any() && (hit.Bend > 0 || !p.drivenIn(row, hit.Closing, at)) &&
				p.contacts.BearsOnWall(s, row, hit, at, p.busy(row, scene.Partner{}))
		},
	})
	if hit.Delay == geom.Never {
		return event{time: geom.Never}
	}
	// At a great speed a time that is rounded up would carry the body through a thin wall.
	at := min(m.Clock+hit.Delay, s.Span)
	if at-m.Clock > hit.Delay {
		at = math.Nextafter(at, 0)
	}
	return event{time: at, row: row, what: meetsPartner, partner: scene.WallAt(hit.Place, hit.Piece)}
}

// eviction is a body that lies in a wall.
type eviction struct {
	row     int32
	to      vec3
	crushed bool
}

// Evict begins a sub-step. It puts the bodies that lie in a wall out of it, and marks those that are crushed.
func (l *Loop) Evict(team blocks.Team) {
	p, s := &l.main.predictor, l.main.scene
	if s.Walls == nil {
		return
	}
	p.clearings.fit(team, s, l.broad)
	p.sweepers.Begin(s.Walls, s.Moment(0), s.Span)
	// A clearing says nothing of a wall that sweeps, nor of a body that one has crushed before it went.
	checksAll := p.sweepers.Any() || l.hadSweepers
	l.hadSweepers = p.sweepers.Any()
	s.Journal.KeepNoted(s.Bodies, world.Crushed)
	l.evictions = blocks.Resized(l.evictions, blocks.Of(len(s.Bodies.Motion), blocks.Rows))
	blocks.Over(team, len(s.Bodies.Motion), func(block int, from, to int32) {
		found := l.evictions[block][:0]
		for row := from; row < to; row++ {
			m := &s.Bodies.Motion[row]
			if !checksAll && p.clearings.byRow[row].holds(m.Pos, m.Radius) {
				continue
			}
			trait := &s.Bodies.Trait[row]
			wasCrushed := trait.Scratch&world.Crushed != 0
			trait.Scratch &^= world.Crushed
			if p.nearWall(row, m.Pos, m.Radius*(1-wall.CrushDepth)) && !s.Stopped() {
				found = appendEviction(found, s, row, wasCrushed)
			}
		}
		l.evictions[block] = found
	})
	for _, found := range l.evictions {
		for _, each := range found {
			s.Journal.Keep(s.Bodies, each.row)
			m := &s.Bodies.Motion[each.row]
			m.Pos = each.to
			if each.crushed {
				m.Vel = geom.Limited(m.Vel, m.Radius/s.Space.Dt) // or the heat of the squeeze would slow every later step
				s.Bodies.Trait[each.row].Scratch |= world.Crushed
			}
		}
	}
}

func appendEviction(found []eviction, s *scene.Scene, row int32, wasCrushed bool) []eviction {
	m, trait, now := &s.Bodies.Motion[row], &s.Bodies.Trait[row], s.Moment(0)
	meets := func(w *wall.Placed) bool { return s.Meets(trait, w) }
	strays := s.Walls.Overlaps(now, m.Pos, m.Radius*(1-wall.StrayDepth), meets)
	sweeping := func(w *wall.Placed) bool { return w.Sweeps() && meets(w) }
	pressed := s.Walls.Overlaps(now, m.Pos, m.Radius*(1-wall.CrushDepth), sweeping)
	if !strays && !pressed {
		return found
	}
	// Other bodies may leave it no room either. One that a wall has begun to pass over is not put back among them.
	if wasCrushed && pressed || trait.Scratch&world.Piled != 0 && s.Walls.Overlaps(now, m.Pos, m.Radius*(1-wall.StrayDepth), sweeping) {
		to, _ := s.Walls.Evict(now, m.Pos, m.Radius, func(w *wall.Placed) bool {
			return s.Holds(&world.Trait{Material: trait.Material, Scratch: world.Crushed}, w, now, m.Pos, m.Radius)
		})
		return append(found, eviction{row, to, true})
	}
	if to, crushed := s.Walls.Evict(now, m.Pos, m.Radius, meets); strays || crushed {
		return append(found, eviction{row, to, crushed})
	}
	return found
}

// blow is what one hit gave a wall.
type blow struct {
	slot    int32
	wall    world.WallID
	impulse vec3
}

// blowOf returns that of a hit. Lost is the velocity that the body lost, before any rod took its share.
func blowOf(hit *contact.Hit, lost vec3) blow {
	friction := lost.AddScaled(hit.Normal, -lost.Dot(hit.Normal)).Scale(hit.A.Mass)
	return blow{hit.A.Slot, hit.Wall, friction.AddScaled(hit.Normal, hit.Hit().Impulse)}
}

// strike notes a hit on a wall that has been written to its body, and parks the body if the wall has crushed it.
func (l *Loop) strike(hit *contact.Hit, lost vec3) {
	l.blows = append(l.blows, blowOf(hit, lost))
	s := l.main.scene
	if s.WallOf(hit.Partner).Sweeps() && l.packedSolid(hit) && l.contacts.Squeezes(s, hit) {
		hit.Crushes = true
		s.Bodies.Trait[hit.Row].Scratch |= world.Crushed
	}
	if hit.Crushes {
		l.blows = append(l.blows, blow{hit.A.Slot, hit.Wall, hit.A.Vel.AddScaled(s.Box.Gravity, s.Span-hit.Now).Scale(hit.A.Mass)})
		s.Bodies.Motion[hit.Row].Vel = vec3{}
		l.park(hit.Row, hit.Now)
	}
}

// tally is how many hits a body had had by a time.
type tally struct {
	hits uint16
	time float64
}

// packedSolid reports whether a body's latest hits are those of a gas with no room left, which would heat without end.
func (l *Loop) packedSolid(hit *contact.Hit) bool {
	const enough, leastPath = 128, 0.05 // hits; in radii, between them
	now := tally{l.main.marks[hit.Row].hits, hit.Now}
	if now.hits <= enough || hit.Closing*l.main.scene.Span <= hit.A.Radius {
		return false
	}
	before := l.tallies[hit.A.Slot]
	if now.hits-before.hits <= enough {
		return false
	}
	l.tallies[hit.A.Slot] = now
	return hit.A.Vel.Length()*(now.time-before.time) < leastPath*hit.A.Radius*float64(now.hits-before.hits)
}

// sumBlows goes by the age of the bodies, since the order in which their hits are handled can depend on the search.
func (l *Loop) sumBlows() {
	slices.SortStableFunc(l.blows, func(a, b blow) int { return int(a.slot - b.slot) })
	for _, each := range l.blows {
		l.main.outcome.Given.Give(each.wall, each.impulse)
	}
	l.blows = l.blows[:0]
	clear(l.tallies)
}
