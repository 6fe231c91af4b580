package field

import (
	"cmp"
	"iter"
	"slices"
)

// lattice is a face-centred cubic one: the crossings of three sets of planes whose indices have an even sum.
// It is stretched a little where the region's sides are not whole numbers of cells.
type lattice struct {
	region *region
	radius float64
	planes [3]int
}

// stack places the bodies on the coarsest lattice that has enough sites, or refuses.
func stack(spec *Spec, r *region, obstacles obstacleSet, rng *random) ([]ball, error) {
	l := lattice{region: r, radius: spec.RadiusHi, planes: [3]int{1, 1, 1}}
	usable, mostSites := 0, 16*spec.Count+4096
	for wanted := spec.Count; ; {
		for l.sites() < wanted && l.refine() {
		}
		usable = 0
		for range l.usableSites(obstacles) {
			usable++
		}
		if usable >= spec.Count {
			break
		}
		if l.sites() < wanted || l.sites() >= mostSites {
			return nil, &FullError{Lattice, spec.Count, usable}
		}
		wanted = min(mostSites, max(l.sites()+1, int(float64(l.sites())*float64(spec.Count)/float64(usable+1))))
	}
	balls := make([]ball, 0, spec.Count)
	for site := range l.usableSites(obstacles) {
		// The sites that stay empty are a random choice.
		if rng.below(usable) < spec.Count-len(balls) {
			balls = append(balls, ball{site, rng.between(spec.RadiusLo, spec.RadiusHi)})
		}
		usable--
	}
	return balls, nil
}

func (l *lattice) sites() int { return (l.planes[0]*l.planes[1]*l.planes[2] + 1) / 2 }

// pitch returns the distance between planes if they share the extent equally.
func (l *lattice) pitch(axis int) float64 {
	return (l.region.hi[axis] - l.region.lo[axis]) / float64(l.planes[axis])
}

// spacing is the pitch, or less where the outer planes must keep a radius from the faces.
func (l *lattice) spacing(axis int) float64 {
	if l.planes[axis] == 1 {
		return l.pitch(axis)
	}
	lo, hi := l.region.span(axis, l.radius)
	return min(l.pitch(axis), (hi-lo)/float64(l.planes[axis]-1))
}

// refine adds planes where they are farthest apart, and reports whether there was room for any.
// Axes that tie go together, which keeps the lattice of a cube cubic.
func (l *lattice) refine() bool {
	axes := []int{0, 1, 2}
	slices.SortStableFunc(axes, func(a, b int) int { return cmp.Compare(l.pitch(b), l.pitch(a)) })
	tied := 1
	for tied < 3 && l.pitch(axes[tied]) >= l.pitch(axes[0])*(1-clearance) {
		tied++
	}
	for _, choice := range [][]int{axes[:tied], axes[:1], axes[1:2], axes[2:]} {
		finer := *l
		for _, axis := range choice {
			finer.planes[axis]++
			if l.region.seamless[axis] { // the pattern repeats every two planes
				finer.planes[axis] += finer.planes[axis] % 2
			}
		}
		if finer.hasRoom() {
			*l = finer
			return true
		}
	}
	return false
}

// hasRoom reports whether neighbours are a diameter apart: across a face of the cell, and along its edge.
func (l *lattice) hasRoom() bool {
	for a := range 3 {
		b := (a + 1) % 3
		if l.planes[a] > 1 && l.spacing(a) <= 0 ||
			l.planes[a] > 2 && l.spacing(a) < l.radius ||
			l.planes[a] > 1 && l.planes[b] > 1 && squared(l.spacing(a), l.spacing(b), 0) < 4*l.radius*l.radius {
			return false
		}
	}
	return true
}

func (l *lattice) usableSites(obstacles obstacleSet) iter.Seq[point] {
	spacing := point{l.spacing(0), l.spacing(1), l.spacing(2)}
	at := func(axis, plane int) float64 {
		lo, hi := l.region.span(axis, l.radius)
		return min(max(lo, mix(lo, hi, 0.5)+float64(spacing[axis]*half(float64(2*plane+1-l.planes[axis])))), hi)
	}
	return func(yield func(point) bool) {
		for k := range l.planes[2] {
			for j := range l.planes[1] {
				for i := (j + k) % 2; i < l.planes[0]; i += 2 {
					b := ball{point{at(0, i), at(1, j), at(2, k)}, l.radius}
					if l.region.holds(b) && !obstacles.blocks(b) && !yield(b.at) {
						return
					}
				}
			}
		}
	}
}
