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

// onSeam is the share of half a wrapping box from which on two images count as equally near, whatever the rounding.
const onSeam = 1 - 1e-12

// mass is a body, or a group of them, as gravity sees it.
type mass struct {
	pos    vec3
	radius float64
	amount float64 // 0 for a body that does not attract
	reach  float64 // within which a pass may be too quick for the step; 0 if none can be, and for a group
	row    int32
}

// Attract adds the pull of the attracting bodies to the accelerations. It builds the tree if they are many.
func (t *Tree) Attract(team blocks.Team, s *scene.Scene) error {
	b := s.Bodies
	t.Strain, t.points, t.sources = scene.Strain{}, t.points[:0], t.sources[:0]
	if s.Space.G == 0 || !s.Space.SelfGravity && !b.MayAttract() {
		return nil
	}
	// In order of creation, so that the sums do not depend on how the search has sorted the rows.
	for _, row := range b.Row {
		if row < 0 {
			continue
		}
		trait := &b.Trait[row]
		pos, vel := s.At(row, s.Span/2)
		p := point{
			mass: mass{pos: pos, radius: b.Motion[row].Radius, row: row}, fixed: s.Fixed(row), travel: vel.Length() * s.Span / 2,
		}
		if s.Space.SelfGravity || trait.Flags&world.Attracts != 0 {
			p.amount = trait.Mass
			p.reach = reachOf(s, &p)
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
		if s.Box.Wraps {
			t.prepareWrapping(team, s)
		}
		team.Run(len(t.groups), func(group int) {
			if !s.Stopped() {
				t.pullOnGroup(s, group)
			}
		})
	} else {
		size := max(directRows, blocks.Rows*16/len(t.sources))
		team.Run(blocks.Of(len(t.points), size), func(block int) {
			if !s.Stopped() {
				pull(s, t.points[block*size:min((block+1)*size, len(t.points))], t.sources)
			}
		})
	}
	for i := range t.points {
		t.Strain.Raise(t.points[i].strain)
	}
	return checkPulls(s)
}

// Work returns about how many pulls the last Attract summed for each body.
func (t *Tree) Work() int { return min(len(t.sources), mostDirectSources) }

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
	wraps, size, per, seam := s.Box.Wraps, s.Box.Size, s.Box.PerSize, s.Box.Half.Scale(onSeam)
	for i := range points {
		p := &points[i]
		if p.fixed {
			continue
		}
		var sum vec3
		for j := range sources {
			source := &sources[j]
			d := source.pos.Sub(p.pos)
			square, core := d.Dot(d), p.radius
			if wraps {
				d = vec3{X: fold(d.X, size.X, per.X), Y: fold(d.Y, size.Y, per.Y), Z: fold(d.Z, size.Z, per.Z)}
				square = d.Dot(d)
				// Half a box away there is an image on either side.
				d = vec3{X: within(d.X, seam.X), Y: within(d.Y, seam.Y), Z: within(d.Z, seam.Z)}
			}
			if reach := source.reach + p.travel; square < reach*reach && source.reach > 0 {
				p.notePass(s, source)
			}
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

// fold is Box.Nearest along one axis, in a form that is inlined.
func fold(x, size, perSize float64) float64 {
	const rounder = 3 << 51 // a sum with this has no fraction
	return x - float64((float64(x*perSize)+rounder-rounder)*size)
}

func within(x, limit float64) float64 {
	if x*x >= limit*limit {
		return 0
	}
	return x
}
