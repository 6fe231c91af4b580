// Package near finds the bodies whose centres lie within a distance of a point, for potentials and for loops over
// neighbours. It always gives them in order of creation, so no sum over them depends on how they were found.
package near

import (
	"math"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Periods is how space repeats. The vector kernels rely on its layout.
type Periods struct{ size, perSize vec3 }

// PeriodsOf returns those of a box. They are zero unless it wraps.
func PeriodsOf(box *geom.Box) Periods {
	if !box.Wraps {
		return Periods{}
	}
	return Periods{box.Size, box.PerSize}
}

// Offset returns the shortest way from one point to another.
func (p *Periods) Offset(from, to vec3) vec3 {
	d, size, per := to.Sub(from), &p.size, &p.perSize
	return vec3{X: fold(d.X, size.X, per.X), Y: fold(d.Y, size.Y, per.Y), Z: fold(d.Z, size.Z, per.Z)}
}

func fold(d, size, perSize float64) float64 { return d - float64(math.RoundToEven(d*perSize)*size) }

// Square returns the square of an offset's length, rounded as the kernels round it.
func Square(d vec3) float64 { return float64(d.X*d.X) + float64(d.Y*d.Y) + float64(d.Z*d.Z) }

// Absent stands in a list of points for a body that is not there.
var Absent = vec3{X: math.NaN()}

// cellsPerPoint bounds the grid. Space beyond it is folded onto it, so a stray body does not make the cells coarse.
const cellsPerPoint = 4

// lanes is the most numbers that a kernel reads or writes at once, and so how far it may go past the end of a list.
const lanes = 16

// Grid holds points in the order of their cells. Once it is filled, Around is safe to call concurrently.
type Grid struct {
	Keys []int32 // each point's index in the list that Fill was given

	periods Periods
	axes    [3]axis
	clear   [2]vec3 // the corners of a box that holds no image of a point but the point itself
	start   []int32 // by cell
	x, y, z []float64
	cells   []int32 // scratch, by key
}

type axis struct {
	origin, perCell float64
	count           int
}

// farthest keeps the number of a cell within an int, and exact in a float.
const farthest = 1 << 40

func cellAt(cells float64) int {
	if !(math.Abs(cells) < farthest) {
		return int(math.Copysign(farthest, cells))
	}
	return int(math.Floor(cells))
}

func (a *axis) folded(cell int) int {
	if uint(cell) < uint(a.count) {
		return cell
	}
	if cell < 0 && cell >= -a.count {
		return cell + a.count
	}
	return (cell%a.count + a.count) % a.count
}

func (a *axis) cellOf(x float64) int { return a.folded(cellAt((x - a.origin) * a.perCell)) }

// span returns the first of the cells that lie within a distance of x, and how many they are.
func (a *axis) span(x, distance float64) (first, count int) {
	middle, half := float64((x-a.origin)*a.perCell), float64(distance*a.perCell)
	half += 1e-6 + float64(1e-12*(half+math.Abs(middle)))
	first = cellAt(middle - half)
	return a.folded(first), min(cellAt(middle+half)-first+1, a.count)
}

// Fill sorts the points into cells that suit searches of about a distance.
func (g *Grid) Fill(periods Periods, points []vec3, distance float64) {
	g.periods = periods
	present := g.shape(points, distance)
	x, y, z := &g.axes[0], &g.axes[1], &g.axes[2]
	// Counts go two places up, so that placing the points leaves each cell's start at its own index.
	g.start, g.cells = blocks.Resized(g.start, x.count*y.count*z.count+2), blocks.Resized(g.cells, len(points))
	clear(g.start)
	for key, p := range points {
		if !math.IsNaN(p.X) {
			cell := (z.cellOf(p.Z)*y.count+y.cellOf(p.Y))*x.count + x.cellOf(p.X)
			g.cells[key] = int32(cell)
			g.start[cell+2]++
		}
	}
	for i := 1; i < len(g.start); i++ {
		g.start[i] += g.start[i-1]
	}
	g.x, g.y, g.z = blocks.Resized(g.x, present+lanes), blocks.Resized(g.y, present+lanes), blocks.Resized(g.z, present+lanes)
	g.Keys = blocks.Resized(g.Keys, present+lanes)[:present]
	for key, p := range points {
		if !math.IsNaN(p.X) {
			next := &g.start[g.cells[key]+1]
			g.x[*next], g.y[*next], g.z[*next], g.Keys[*next] = p.X, p.Y, p.Z, int32(key)
			*next++
		}
	}
}

// shape chooses the axes, and counts the points that are present.
func (g *Grid) shape(points []vec3, distance float64) (present int) {
	lo, hi := [3]float64{geom.Never, geom.Never, geom.Never}, [3]float64{-geom.Never, -geom.Never, -geom.Never}
	for _, p := range points {
		if math.IsNaN(p.X) {
			continue
		}
		present++
		for i, x := range [...]float64{p.X, p.Y, p.Z} {
			if x < lo[i] {
				lo[i] = x
			}
			if x > hi[i] {
				hi[i] = x
			}
		}
	}
	distance = max(distance, world.Smallest)
	widths := [3]float64{distance / 2, distance, distance} // a row of cells is searched at once, so x may be finer
	var counts [3]float64
	for i := range counts {
		counts[i] = min(math.Floor(max(hi[i]-lo[i], 0)/widths[i])+1, farthest)
		if size := g.periods.size.At(i); size > 0 && counts[i] > 1 {
			counts[i] = max(1, min(math.Floor(size/widths[i]), farthest))
		}
	}
	for counts[0]*counts[1]*counts[2] > float64(cellsPerPoint*present+1) {
		most := &counts[slices.Index(counts[:], slices.Max(counts[:]))]
		*most = math.Floor(*most * 0.75)
	}
	for i, count := range counts {
		g.axes[i] = axis{origin: lo[i], perCell: 1 / widths[i], count: int(count)}
		from, to := math.Inf(-1), math.Inf(1)
		if size := g.periods.size.At(i); size > 0 {
			from, to = hi[i]-float64(size*(1-1e-9)), lo[i]+float64(size*(1-1e-9))
			// The box must fold onto the grid a whole number of times.
			g.axes[i].perCell = max(1, min(math.Floor(size/widths[i]/count), 1<<20)) * count / size
		}
		g.clear[0], g.clear[1] = g.clear[0].With(i, from), g.clear[1].With(i, to)
	}
	return present
}

// run is the points from one place in the grid up to another.
type run struct{ from, to int32 }

// query is what a kernel looks for. It relies on the layout.
type query struct {
	periods Periods
	center  vec3
	square  float64
	folds   Axes
}

// Axes has a bit for each of x, y and z, from the lowest. The kernels fold offsets only along those that are set.
type Axes uint64

// AllAxes is always right.
const AllAxes Axes = 7

// Crossed returns the axes along which the shortest way from center to a point within a distance may cross a face.
func (g *Grid) Crossed(center vec3, distance float64) (crossed Axes) {
	distance = float64(distance * (1 + 1e-9))
	if x := center.X; x-distance <= g.clear[0].X || x+distance >= g.clear[1].X {
		crossed |= 1
	}
	if y := center.Y; y-distance <= g.clear[0].Y || y+distance >= g.clear[1].Y {
		crossed |= 2
	}
	if z := center.Z; z-distance <= g.clear[0].Z || z+distance >= g.clear[1].Z {
		crossed |= 4
	}
	return crossed
}

// Search is the memory for one search at a time. Its zero value is ready.
type Search struct {
	query        query
	runs         []run
	found, ranks []int32
}

// Around appends the keys of the points that lie within a distance of center, in rising order.
func (g *Grid) Around(keys []int32, s *Search, center vec3, distance float64) []int32 {
	if len(g.Keys) == 0 {
		return keys
	}
	x, y, z := &g.axes[0], &g.axes[1], &g.axes[2]
	firstX, countX := x.span(center.X, distance)
	firstY, countY := y.span(center.Y, distance)
	cellZ, countZ := z.span(center.Z, distance)
	runs, candidates := s.runs[:0], int32(0)
	add := func(from, to int32) {
		if to > from {
			runs, candidates = append(runs, run{from, to}), candidates+to-from
		}
	}
	for ; countZ > 0; cellZ, countZ = z.next(cellZ), countZ-1 {
		for cellY, left := firstY, countY; left > 0; cellY, left = y.next(cellY), left-1 {
			row := g.start[(cellZ*y.count+cellY)*x.count:]
			add(row[firstX], row[min(firstX+countX, x.count)])
			if beyond := firstX + countX - x.count; beyond > 0 {
				add(row[0], row[beyond])
			}
		}
	}
	s.runs, s.query, s.found = runs, query{g.periods, center, distance * distance, g.Crossed(center, distance)}, blocks.Resized(s.found, int(candidates)+lanes)
	return s.AppendSorted(keys, s.found[:within(g, s)])
}

// AppendSorted appends keys that all differ, in rising order.
func (s *Search) AppendSorted(sorted, keys []int32) []int32 {
	sorted = slices.Grow(sorted, len(keys))[:len(sorted)+len(keys)]
	sortInto(sorted[len(sorted)-len(keys):], slices.Grow(keys, lanes), s)
	return sorted
}

func (a *axis) next(cell int) int {
	if cell+1 == a.count {
		return 0
	}
	return cell + 1
}

// withinPlain puts in s.found the keys of the runs' points that meet the query, and counts them.
func withinPlain(g *Grid, s *Search) (count int) {
	q := &s.query
	for _, r := range s.runs {
		for i := r.from; i < r.to; i++ {
			s.found[count] = g.Keys[i]
			if Square(q.periods.Offset(q.center, vec3{X: g.x[i], Y: g.y[i], Z: g.z[i]})) <= q.square {
				count++
			}
		}
	}
	return count
}

func sortIntoPlain(sorted, keys []int32) {
	copy(sorted, keys)
	slices.Sort(sorted)
}
