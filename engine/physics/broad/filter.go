package broad

// lanes is the number of float32 values in a vector.
const lanes = 8

// useVectors says whether the filters run as vector kernels. Each gives exactly what its plain twin here gives,
// which is why the products below are rounded by a conversion: Go may not fuse those.
var useVectors = haveVectors

// overlapping writes to out the rows of the runs, which count from a cell, whose spheres overlap row's, and returns
// their number. It leaves out row itself. out must have room for all rows of the runs and a vector more.
func (g *grid) overlapping(row, cell int32, runs []run, out []int32) int {
	if useVectors {
		return overlappingVector(&g.x[0], &g.y[0], &g.z[0], &g.radius[0], row, &g.start[cell], runs, &out[0])
	}
	count, radius := 0, g.radius[row]
	for _, r := range runs {
		x, y, z := g.x[row]+r.shift[0], g.y[row]+r.shift[1], g.z[row]+r.shift[2]
		for other := g.start[cell+r.from]; other < g.start[cell+r.to]; other++ {
			out[count] = other
			if within(g.x[other]-x, g.y[other]-y, g.z[other]-z, g.radius[other]+radius) && other != row {
				count++
			}
		}
	}
	return count
}

func within(dx, dy, dz, reach float32) bool {
	return float32(dx*dx)+float32(dy*dy)+float32(dz*dz) <= reach*reach
}
