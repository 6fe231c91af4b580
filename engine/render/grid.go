package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// gridPieces is how many steps a line of the grid fades in.
const gridPieces = 16

// gridNormal returns the axis across the grid: Y, unless the scene is flat along another.
func gridNormal(f *frame.Frame) int {
	if f.Space.Flat {
		return 2
	}
	extent := f.Space.Size
	if !walled(&f.Space) {
		extent = world.Vec3{}
		for i := 0; i < len(f.Bodies); i += len(f.Bodies)/mostSamples | 1 {
			pos := f.Bodies[i].Pos
			extent = extent.Add(vector([3]float32{abs(pos[0]), abs(pos[1]), abs(pos[2])}))
		}
	}
	for _, axis := range [2]int{2, 0} {
		if extent.At(axis) < 0.15*min(extent.Y, extent.At(2-axis)) {
			return axis
		}
	}
	return 1
}

// ruleGrid draws lines a power of ten apart, and every tenth stronger. They fade away from the camera's target, and
// the fine ones as the camera draws back, so that no change of spacing is sudden.
func ruleGrid(p *pen, f *frame.Frame, target world.Vec3) {
	normal, half := gridNormal(f), world.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	centre := target.With(normal, 0)
	if walled(&f.Space) {
		half = halfOf(&f.Space)
		centre = target.With(normal, -half.At(normal))
	}
	sight := centre.Sub(p.view.Eye).Length() * p.view.HalfHeight
	reach := 4 * sight
	// The lines are as close as the picture can show, and a small box still gets several.
	ideal := min(sight/3, min(half.At((normal+1)%3), half.At((normal+2)%3))/3)
	ideal = max(ideal, sight/30)
	spacing := decade(ideal)
	if !(spacing > 1e-12*centre.Length() && reach < math.MaxFloat64) {
		return
	}
	fineness := min(max(math.Log10(ideal/spacing), 0), 1)
	for _, axes := range [2][2]int{{(normal + 1) % 3, (normal + 2) % 3}, {(normal + 2) % 3, (normal + 1) % 3}} {
		within := func(axis int) (from, to float64) {
			return max(centre.At(axis)-reach, -half.At(axis)), min(centre.At(axis)+reach, half.At(axis))
		}
		first, last := within(axes[0])
		from, to := within(axes[1])
		for n := math.Ceil(first / spacing); n*spacing <= last && from < to; n++ {
			opacity := 0.22 * (1 - fineness*fineness)
			if math.Mod(n, 100) == 0 {
				opacity = 0.44
			} else if math.Mod(n, 10) == 0 {
				opacity += 0.22
			}
			at := func(piece float64) world.Vec3 {
				return centre.With(axes[0], n*spacing).With(axes[1], from+(to-from)*piece/gridPieces)
			}
			for piece := 0.0; piece < gridPieces; piece++ {
				off := at(piece+0.5).Sub(centre).Length() / reach
				if ink := (ink{rgb: boxInk.rgb, opacity: opacity * (1 - off*off), width: 1}); ink.opacity > 0.015 {
					p.line(p.view.Local(at(piece)), p.view.Local(at(piece+1)), ink)
				}
			}
		}
	}
}

var boxInk = ink{rgb: [3]uint8{130, 165, 220}, opacity: 0.28, width: 1}

func walled(space *world.Space) bool {
	return space.Boundary == world.Reflect || space.Boundary == world.Wrap
}

// halfOf returns half the size of the box as it is drawn.
func halfOf(space *world.Space) world.Vec3 {
	if space.Flat {
		return space.Size.Scale(0.5).With(2, 0)
	}
	return space.Size.Scale(0.5)
}

// outlineBox draws the edges of the world's box, if the look asks for them.
func outlineBox(p *pen, f *frame.Frame) {
	if f.Look.Box == frame.BoxHidden || f.Look.Box == frame.BoxIfWalled && !walled(&f.Space) {
		return
	}
	half := halfOf(&f.Space)
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		for _, side := range [4][2]float64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			if f.Space.Flat && (axis == 2 || u == 2 && side[0] < 0 || v == 2 && side[1] < 0) {
				continue
			}
			end := half.With(u, side[0]*half.At(u)).With(v, side[1]*half.At(v))
			p.line(p.view.Local(end.With(axis, -half.At(axis))), p.view.Local(end), boxInk)
		}
	}
}
