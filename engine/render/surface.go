package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/world"
)

const (
	creaseCosine = 0.82 // faces that meet at over 35 degrees make an edge, and others one smooth surface
	mostCreases  = 4000 // more would only be clutter
	mostSmoothed = 256  // faces at one corner
)

// surface is a wall's form, ready to draw.
type surface struct {
	corners []wallCorner // three for each triangle, in units of size
	creases [][2]world.Vec3
	size    float64
	facing  world.Vec3 // of its first triangle

	array, buffer uint32 // in GL, once it has been drawn
	count         int32
	used          bool // in this picture
}

type wallCorner struct{ at, normal [3]float32 }

func newSurface(form frame.Surface) *surface {
	s := &surface{size: world.Smallest}
	var triangles []world.Triangle
	var normals []world.Vec3
	around := map[world.Vec3][]int32{}
	for _, t := range form.Triangles() {
		normal := t[1].Sub(t[0]).Normalize().Cross(t[2].Sub(t[0]).Normalize())
		if normal.Length() < 1e-9 {
			continue
		}
		for _, p := range t {
			around[p], s.size = append(around[p], int32(len(triangles))), max(s.size, math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z))
		}
		triangles, normals = append(triangles, t), append(normals, normal.Normalize())
	}
	if form.Endless() {
		s.size, s.facing = 1, normals[0]
	}
	for i, t := range triangles {
		for corner, p := range t {
			smooth, next, isCrease := normals[i].Scale(1e-3), t[(corner+1)%3], true
			for _, other := range around[p][:min(len(around[p]), mostSmoothed)] {
				cosine, them := normals[other].Dot(normals[i]), &triangles[other]
				alike := math.Abs(cosine) > creaseCosine
				if alike {
					smooth = smooth.AddScaled(normals[other], math.Copysign(angleAt(them, p), cosine))
				}
				// Of two faces with an edge between them, the first draws it.
				if int(other) != i && (them[0] == next || them[1] == next || them[2] == next) && (alike || int(other) < i) {
					isCrease = false
				}
			}
			if isCrease {
				s.creases = append(s.creases, [2]world.Vec3{p, next})
			}
			s.corners = append(s.corners, wallCorner{narrowed(p.Scale(1 / s.size)), narrowed(smooth.Normalize())})
		}
	}
	if _, _, isWire := form.Wire(); isWire || form.Endless() || len(s.creases) > mostCreases {
		s.creases = nil
	}
	return s
}

// angleAt returns a triangle's angle at one of its corners.
func angleAt(t *world.Triangle, p world.Vec3) float64 {
	i := 0
	for t[i] != p {
		i++
	}
	return math.Acos(max(-1, min(1, t[(i+1)%3].Sub(p).Normalize().Dot(t[(i+2)%3].Sub(p).Normalize()))))
}

// surfaces caches the surface of each wall in the last picture.
type surfaces map[frame.Surface]*surface

func (all surfaces) of(w *frame.Wall) *surface {
	s := all[w.Surface]
	if s == nil {
		s = newSurface(w.Surface)
		all[w.Surface] = s
	}
	s.used = true
	return s
}

func turnedBy(axes *[3]world.Vec3, v world.Vec3) world.Vec3 {
	return axes[0].Scale(v.X).AddScaled(axes[1], v.Y).AddScaled(axes[2], v.Z)
}

func wallInk(w *frame.Wall, look *frame.Look) [3]uint8 {
	switch {
	case w.Color.A != 0:
		return rgbOf(w.Color)
	case isLight(rgbOf(look.Sky)):
		return [3]uint8{84, 104, 140}
	}
	return [3]uint8{163, 187, 224}
}

// opacityOf lets bodies show through all but pegs, rods and the like, and in a flat world plain shapes.
func opacityOf(w *frame.Wall, s *surface, f *frame.Frame) float64 {
	const glass = 0.14
	if w.Opacity > 0 {
		return w.Opacity
	}
	if from, to, isWire := w.Surface.Wire(); isWire && (from != to || f.Space.Flat || s.size < f.Space.Size.Length()/50) {
		return 1
	}
	if w.Surface.Endless() || f.Space.Flat {
		return 2 * glass
	}
	return glass
}

// outlineWalls draws the edges of walls, and those walls that have no width in the picture.
func outlineWalls(p *pen, f *frame.Frame, all surfaces, target world.Vec3) {
	for i := 0; i < len(f.Walls) && len(p.strokes) < mostFigureStrokes; i++ {
		w := &f.Walls[i]
		s, ink := all.of(w), ink{rgb: wallInk(w, &f.Look), opacity: 0.5, width: 1}
		local := func(own world.Vec3) world.Vec3 { return p.view.Local(w.Pos.Add(turnedBy(&w.Axes, own))) }
		for _, ends := range s.creases {
			p.line(local(ends[0]), local(ends[1]), ink)
		}
		ink.opacity, ink.width = opacityOf(w, s, f), 2
		if from, to, isWire := w.Surface.Wire(); isWire && from != to {
			p.line(local(from), local(to), ink)
		}
		if normal := turnedBy(&w.Axes, s.facing); f.Space.Flat && w.Surface.Endless() {
			ink.opacity = 1
			drawTrace(p, f, w.Pos, normal, target, ink)
		}
	}
}

// drawTrace draws the line along which a plane cuts a flat world.
func drawTrace(p *pen, f *frame.Frame, pos, normal, target world.Vec3, ink ink) {
	level := normal.With(2, 0)
	if level.Length() < 1e-6 {
		return
	}
	middle := target.With(2, 0)
	middle = middle.AddScaled(level, pos.Sub(middle).Dot(normal)/level.Dot(level))
	along, last := world.Vec3{X: -level.Y, Y: level.X}.Normalize(), 10*p.view.Eye.Sub(middle).Length()*max(p.view.HalfWidth, p.view.HalfHeight)
	first := -last
	for axis := 0; axis < 2 && f.Space.Boundary != world.Open; axis++ {
		half := math.Copysign(f.Space.Size.At(axis)/2*(1+1e-9), along.At(axis))
		first, last = max(first, (-half-middle.At(axis))/along.At(axis)), min(last, (half-middle.At(axis))/along.At(axis))
	}
	if first < last {
		p.line(p.view.Local(middle.AddScaled(along, first)), p.view.Local(middle.AddScaled(along, last)), ink)
	}
}
