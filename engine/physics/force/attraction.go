package force

import (
	"fmt"
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// mostDirectSources is the number of attracting bodies up to which direct sums are faster than the tree.
const mostDirectSources = 1000

// directRows is the number of attracted bodies in one block of the direct sums.
const directRows = 128

// mass is a body, or a group of them, as gravity sees it.
type mass struct {
	pos    vec3
	radius float64
	amount float64 // 0 for a body that does not attract
}

// Attract adds the pull of the attracting bodies to the accelerations. It builds the tree if they are many.
func (t *Tree) Attract(team blocks.Team, s *scene.Scene) error {
	b := s.Bodies
	if s.Space.G == 0 || !s.Space.SelfGravity && !b.MayAttract() {
		return nil
	}
	// In order of creation, so that the sums do not depend on how the search has sorted the rows.
	t.points, t.sources = t.points[:0], t.sources[:0]
	for _, row := range b.Row {
		if row < 0 {
			continue
		}
		trait := &b.Trait[row]
		pos, _ := s.At(row, s.Span/2)
		p := point{mass{pos: pos, radius: b.Motion[row].Radius}, row, trait.Flags&world.Fixed != 0}
		if s.Space.SelfGravity || trait.Flags&world.Attracts != 0 {
			p.amount = trait.Mass
			t.sources = append(t.sources, p.mass)
		}
		t.points = append(t.points, p)
	}
	if len(t.sources) == 0 {
		return nil
	}
	if startForcing(s) {
		clear(s.Acceleration)
	}
	if len(t.sources) > mostDirectSources {
		t.build()
		team.Run(len(t.groups), func(group int) { t.pullOnGroup(s, group) })
		return checkPulls(s)
	}
	size := max(directRows, blocks.Rows*16/len(t.sources))
	team.Run(blocks.Of(len(t.points), size), func(block int) {
		pull(s, t.points[block*size:min((block+1)*size, len(t.points))], t.sources)
	})
	return checkPulls(s)
}

func checkPulls(s *scene.Scene) error {
	for row, a := range s.Acceleration {
		if !s.Bodies.Motion[row].Vel.AddScaled(a, s.Span).InRange() && !s.Fixed(int32(row)) {
			return fmt.Errorf("attraction accelerates body %d by (%g, %g, %g), which leaves it no finite velocity",
				s.Bodies.ID[s.Bodies.Trait[row].Slot], a.X, a.Y, a.Z)
		}
	}
	return nil
}

// pull adds the attraction of the sources to the points. Where two bodies overlap it falls off as within a uniform
// sphere, so it is always finite, and a body does not pull on itself.
func pull(s *scene.Scene, points []point, sources []mass) {
	for i := range points {
		p := &points[i]
		if p.fixed {
			continue
		}
		var sum vec3
		for j := range sources {
			source := &sources[j]
			d := s.Box.Nearest(source.pos.Sub(p.pos))
			square, core := d.Dot(d), p.radius
			if source.radius > core {
				core = source.radius
			}
			if square < core*core {
				square = core * core
			}
			sum = sum.AddScaled(d, source.amount/(square*math.Sqrt(square)))
		}
		s.Acceleration[p.row] = s.Acceleration[p.row].AddScaled(sum, s.Space.G)
	}
}
