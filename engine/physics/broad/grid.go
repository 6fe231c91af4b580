package broad

import (
	"math"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
)

const (
	// mostCellsPerAxis keeps float32 coordinates within the grid accurate to a thousandth of a cell.
	mostCellsPerAxis = 4096
	// float32Slack is more than the rounding error of a float32 distance test, relative to the coordinates in it.
	float32Slack = 1.0 / (1 << 20)
)

// grid sorts spheres of similar size into cells. It repeats in every direction: in a wrapping box because the world does,
// and elsewhere so that its size follows the number of bodies, however far apart they are. Bodies that share a cell
// only through this folding become neighbours that never hit.
type grid struct {
	cells   [3]int32
	origin  vec3
	perUnit vec3       // cells per unit of length
	side    [3]float32 // a cell's sides, in units of widest
	widest  float64    // the largest radius that the grid takes
	start   []int32    // the first row of each cell, then of the rows that are in no cell

	// The spheres by row, folded into the grid, in units of widest.
	x, y, z, radius []float32
}

// shape chooses the cells for count spheres up to a radius, most of which lie between lo and hi.
func (g *grid) shape(box *geom.Box, lo, hi vec3, widest float64, count int) {
	side := float64(2.002 * widest)
	g.widest, g.origin = widest, lo.Sub(vec3{X: side, Y: side, Z: side})
	var wanted, cells [3]float64
	for axis := range wanted {
		wanted[axis] = math.Ceil((hi.At(axis)-lo.At(axis))/side) + 3
		if box.Wraps {
			wanted[axis] = max(1, math.Floor(box.Size.At(axis)/side))
		}
		if box.Wraps && box.Flat && axis == 2 {
			wanted[axis] = 1
		}
		cells[axis] = min(wanted[axis], mostCellsPerAxis)
	}
	for cells[0]*cells[1]*cells[2] > float64(2*count+64) {
		longest := slices.Index(cells[:], slices.Max(cells[:]))
		cells[longest] = math.Floor(cells[longest] * 0.85)
	}
	for axis, n := range cells {
		perUnit := 1 / side
		if box.Wraps {
			// The grid must repeat a whole number of times across the box.
			perUnit = math.Floor(wanted[axis]/n) * n / box.Size.At(axis)
		}
		g.cells[axis], g.perUnit, g.side[axis] = int32(n), g.perUnit.With(axis, perUnit), float32(1/(perUnit*widest))
		// Move the origin near zero by whole periods. Measured from a far outlier, all other places would be rounded.
		g.origin = g.origin.With(axis, math.Mod(g.origin.At(axis), n/perUnit))
	}
}

func (g *grid) cellCount() int32 { return g.cells[0] * g.cells[1] * g.cells[2] }

// rows returns how many rows lie in cells.
func (g *grid) rows() int32 { return g.start[g.cellCount()] }

// testedRows returns how many rows lie in cells or are loose.
func (g *grid) testedRows() int32 { return g.start[g.cellCount()+1] }

// locate returns a point's coordinates in cells, folded into the grid.
func (g *grid) locate(p vec3) (x, y, z float64) {
	return foldCells(float64((p.X-g.origin.X)*g.perUnit.X), g.cells[0]),
		foldCells(float64((p.Y-g.origin.Y)*g.perUnit.Y), g.cells[1]),
		foldCells(float64((p.Z-g.origin.Z)*g.perUnit.Z), g.cells[2])
}

func foldCells(u float64, cells int32) float64 {
	n := float64(cells)
	if u >= 0 && u < n {
		return u
	}
	if u := u - float64(n*math.Floor(u/n)); u >= 0 && u < n {
		return u
	}
	return 0
}

func (g *grid) cellOf(p vec3) int32 {
	x, y, z := g.locate(p)
	return (int32(z)*g.cells[1]+int32(y))*g.cells[0] + int32(x)
}

// allot makes room for the spheres of count rows. A vector kernel reads up to a vector past the last.
func (g *grid) allot(count int) {
	count += lanes
	g.x, g.y = blocks.Resized(g.x, count), blocks.Resized(g.y, count)
	g.z, g.radius = blocks.Resized(g.z, count), blocks.Resized(g.radius, count)
}

// store records the sphere of a row, a little too large so that rounding loses no neighbour.
func (g *grid) store(row int32, s sphere) {
	x, y, z := g.locate(s.center)
	g.x[row], g.y[row], g.z[row] = float32(x)*g.side[0], float32(y)*g.side[1], float32(z)*g.side[2]
	g.radius[row] = float32(s.radius/g.widest) + float32(float32Slack*(g.period(0)+g.period(1)+g.period(2)))
}

func (g *grid) period(axis int) float32 { return float32(float32(g.cells[axis]) * g.side[axis]) }

// run is a range of cells, and the shift that brings a query into their copy of the grid.
type run struct {
	from, to int32
	shift    [3]float32
}

// step returns the cell next to one along an axis, and the shift for a query that crosses the grid's edge to get there.
func (g *grid) step(axis int, cell, by int32) (int32, float32) {
	switch cell := cell + by; {
	case cell < 0:
		return cell + g.cells[axis], g.period(axis)
	case cell >= g.cells[axis]:
		return cell - g.cells[axis], -g.period(axis)
	}
	return cell + by, 0
}

// surroundings is the 27 cells around any cell of one line.
type surroundings struct {
	inner [9]run // counted from the cell's place in the line, and right for all but its first and last
	edge  [27]run
	rows  int // in the nine lines
}

func (g *grid) surround(s *surroundings, y, z int32) {
	s.rows = 0
	for i := range s.inner {
		nearY, shiftY := g.step(1, y, int32(i%3)-1)
		nearZ, shiftZ := g.step(2, z, int32(i/3)-1)
		first := (nearZ*g.cells[1] + nearY) * g.cells[0]
		s.inner[i] = run{first - 1, first + 2, [3]float32{0, shiftY, shiftZ}}
		s.rows += int(g.start[first+g.cells[0]] - g.start[first])
	}
}

// runsAround returns the runs around cell x of the line, counted from x.
func (g *grid) runsAround(s *surroundings, x int32) []run {
	last := g.cells[0] - 1
	if x > 0 && x < last {
		return s.inner[:]
	}
	runs := s.edge[:0]
	add := func(first, last int32, shift float32) {
		for _, line := range s.inner {
			line.from, line.to, line.shift[0] = line.from+1+first-x, line.from+2+last-x, shift
			runs = append(runs, line)
		}
	}
	add(max(x-1, 0), min(x+1, last), 0)
	if x == 0 {
		add(last, last, g.period(0))
	}
	if x == last {
		add(0, 0, -g.period(0))
	}
	return runs
}

// reach returns, for each axis, the first cell and the number of cells that can hold a sphere overlapping s.
func (g *grid) reach(s sphere) (first, count [3]int32) {
	x, y, z := g.locate(s.center)
	for axis, u := range [3]float64{x, y, z} {
		cells, radius := g.cells[axis], float64((s.radius+g.widest)*g.perUnit.At(axis))
		lo, hi := math.Floor(u-radius), math.Floor(u+radius)
		if hi-lo+1 < float64(cells) {
			first[axis], count[axis] = (int32(lo)+cells)%cells, int32(hi-lo)+1
		} else {
			count[axis] = cells
		}
	}
	return first, count
}

// around calls visit with each range of rows in the cells that reach returned, while it says to go on. No row comes twice.
func (g *grid) around(first, count [3]int32, visit func(from, to int32) bool) {
	width := g.cells[0]
	for z := range count[2] {
		for y := range count[1] {
			line := ((first[2]+z)%g.cells[2]*g.cells[1] + (first[1]+y)%g.cells[1]) * width
			end := first[0] + count[0]
			if !visit(g.start[line+first[0]], g.start[line+min(end, width)]) ||
				end > width && !visit(g.start[line], g.start[line+end-width]) {
				return
			}
		}
	}
}
