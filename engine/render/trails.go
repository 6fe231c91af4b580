package render

import (
	"maps"
	"math"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/world"
)

const (
	mostTrails = 300
	// trailPoints is how many points all trails share. A trail that bends too much for its share loses its old end.
	trailPoints = 120000
	// fadingPieces is how many pieces a straight trail has, so that it fades evenly.
	fadingPieces = 64
	// sharpestBend is the cosine of the angle, 5 degrees, through which a path may turn within one piece.
	sharpestBend = 0.9962
	// longSkip is the number of unseen steps beyond which a corner is too large to cut.
	longSkip = 20
	// trembling is the distance, in radii, within which a body's turns do not count.
	trembling = 0.05
	// shortestPiece is the length in pixels below which the pieces of a trail are joined.
	shortestPiece = 5
)

// trailPoint is where a body was at a step.
type trailPoint struct {
	pos    [3]float32
	jumped bool // it did not travel here from the point before
	step   uint64
}

// trail is a body's path, oldest first. The last point moves with the body until the path has bent, or for some steps.
type trail struct {
	points   []trailPoint
	velocity world.Vec3 // at the last point
	heading  world.Vec3 // in which the last piece began
}

// trails remembers the paths of the largest bodies, from the frames that it is shown.
type trails struct {
	paths  map[world.ID]*trail
	chosen []ranked
	span   float64 // in steps
	share  int     // of the points, for each

	// Of the last frame.
	step   uint64
	time   float64
	opened int
}

// follow takes in a frame. Doing so twice changes nothing.
func (t *trails) follow(f *frame.Frame) {
	t.span = min(f.Look.Trails, frame.LongestTrails) * frame.TrailStepsPerSecond
	if !(t.span > 0) {
		t.paths, t.chosen = nil, nil
		return
	}
	if t.paths == nil || f.Number < t.step || f.Opened != t.opened {
		t.paths = map[world.ID]*trail{}
	}
	t.chosen = largest(t.chosen, f.Bodies, mostTrails)
	t.share = trailPoints / max(len(t.chosen), 1)
	for _, chosen := range t.chosen {
		body := &f.Bodies[chosen.index]
		path := t.paths[body.ID]
		if path == nil {
			path = new(trail)
			t.paths[body.ID] = path
		}
		path.extend(body, f, math.Abs(f.Time-t.time), t.spanOf(path, f.Number)/fadingPieces)
		for len(path.points) > t.share || len(path.points) > 2 && float64(f.Number-path.points[1].step) >= t.span {
			path.points = path.points[1:]
		}
	}
	maps.DeleteFunc(t.paths, func(_ world.ID, path *trail) bool { return path.points[len(path.points)-1].step != f.Number })
	t.step, t.time, t.opened = f.Number, f.Time, f.Opened
}

// spanOf returns over how many steps a trail fades.
func (t *trails) spanOf(path *trail, step uint64) float64 {
	if len(path.points) < t.share {
		return t.span
	}
	return min(float64(step-path.points[0].step), t.span)
}

func (t *trail) extend(body *frame.Body, f *frame.Frame, elapsed, interval float64) {
	point, velocity, radius := trailPoint{pos: body.Pos, step: f.Number}, vector(body.Vel), float64(body.Radius)
	if last := len(t.points) - 1; last >= 0 {
		head := t.points[last]
		if head.step == point.step && head.pos == point.pos {
			return
		}
		way := arc{vector(head.pos), vector(point.pos), t.velocity.Scale(elapsed), velocity.Scale(elapsed)}
		moved := way.to.Sub(way.from)
		distance, skipped := moved.Length(), point.step > head.step+1
		point.jumped = wrapped(moved, &f.Space) || !(distance <= 3*max(way.leaving.Length(), way.arriving.Length())+2*radius)
		switch {
		case head.step == point.step: // moved by hand during a pause
			point.jumped, t.points = true, t.points[:last]
		case point.jumped || !skipped:
		case math.Cos(way.turn()) < sharpestBend && way.isEven():
			t.bridge(way, point.step, radius, interval)
		case distance > 4*radius && (distance < 0.7*way.length() || point.step > head.step+longSkip && way.turn() > math.Pi/6):
			// A straight line would be far from its true way.
			point.jumped = true
		}
	}
	t.add(point, radius, interval)
	t.velocity = velocity
}

// bridge adds points for the steps that were not shown, up to just before one that is.
func (t *trail) bridge(way arc, until uint64, radius, interval float64) {
	const mostPieces = 48
	since := t.points[len(t.points)-1].step
	steps := until - since
	for i, pieces := uint64(1), min(steps, mostPieces); i < pieces; i++ {
		pos := narrowed(way.at(float64(i) / float64(pieces)))
		t.add(trailPoint{pos: pos, step: since + i*steps/pieces}, radius, interval)
	}
}

// add stretches the last piece to a point, or begins another if that one is old or the path has bent.
func (t *trail) add(point trailPoint, radius, interval float64) {
	if last := len(t.points) - 1; last >= 0 {
		start, head, to := t.points[max(last-1, 0)], t.points[last], vector(point.pos)
		heading := to.Sub(vector(head.pos)).Normalize()
		straight := heading.Dot(t.heading) >= sharpestBend || to.Sub(vector(start.pos)).Length() <= trembling*radius
		if last > 0 && straight && !head.jumped && !point.jumped && float64(head.step-start.step) < interval {
			t.points = t.points[:last]
		} else {
			t.heading = heading
		}
	}
	t.points = append(t.points, point)
}

// wrapped reports whether a move is better explained by leaving the box on one side and coming in on the other.
func wrapped(moved world.Vec3, space *world.Space) bool {
	half := space.Size.Scale(0.5)
	return space.Boundary == world.Wrap && (math.Abs(moved.X) > half.X || math.Abs(moved.Y) > half.Y || math.Abs(moved.Z) > half.Z)
}

// draw draws the trails of the frame that was followed last.
func (t *trails) draw(p *pen, f *frame.Frame, colors *palette) {
	// The more there are, the fainter each, or they would hide the bodies.
	opacity := 0.9 - 0.25*float64(len(t.chosen))/mostTrails
	for _, chosen := range t.chosen {
		body := &f.Bodies[chosen.index]
		paint := colors.paintOf(body)
		t.drawTrail(p, body, ink{rgb: [3]uint8(paint[:3]), opacity: opacity, width: 1.4})
	}
}

func (t *trails) drawTrail(p *pen, body *frame.Body, fresh ink) {
	path := t.paths[body.ID]
	points, span := path.points, t.spanOf(path, t.step)
	centre, radius := localCentre(body, p.view), float64(body.Radius)
	from, fromStep, inside := centre, t.step, true
	for i, point := range slices.Backward(points[:len(points)-1]) {
		to := p.view.Local(vector(point.pos))
		if points[i+1].jumped {
			from, fromStep, inside = to, point.step, false
			continue
		}
		piece := to.Sub(from)
		if inside { // a trail begins at the surface
			if piece.Length() <= radius {
				continue
			}
			from, inside = centre.AddScaled(piece.Normalize(), radius), false
		} else if least := shortestPiece * to.Z / p.focal; piece.Dot(piece) < least*least && i > 0 && !point.jumped {
			continue
		}
		faded := fresh
		faded.opacity *= max(1-float64(2*t.step-fromStep-point.step)/2/span, 0)
		p.line(from, to, faded)
		from, fromStep = to, point.step
	}
}
