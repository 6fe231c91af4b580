package spot

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"rubble/engine/physics/geom"
	"rubble/engine/world"
)

// mostTries is how many places a body tries before the box counts as full.
const mostTries = 96

// Spreader lays the bodies of a spot side by side around it.
type Spreader struct {
	Space  world.Space
	Random *rand.Rand
	Stop   func() bool // as in scene.Scene
	// Stays reports whether a body keeps its place, and Count how many bodies have their centres near a point.
	Stays func(*world.Body) bool
	Count func(pos vec3, within float64) int
}

// Spread returns the bodies of a group that must move, with their new positions. They go to free places nearby.
// If no other body is in the way, their centre of mass stays where the walls allow. Once stopped it returns none.
func (s *Spreader) Spread(group []world.Body) (moved []world.Body) {
	c := cluster{Spreader: s, box: geom.NewBox(s.Space), spot: group[0].Pos}
	for i := range group {
		if s.Stays(&group[i]) {
			c.anchored, c.outer = true, max(c.outer, group[i].Radius)
		} else {
			moved = append(moved, group[i])
		}
	}
	c.leaving = len(moved)
	slices.SortStableFunc(moved, func(a, b world.Body) int { return cmp.Compare(b.Radius, a.Radius) })
	for i := range moved {
		if s.Stop != nil && s.Stop() {
			return nil
		}
		moved[i].Pos = c.place(moved[i].Radius)
	}
	if !c.anchored {
		c.recentre(moved)
	}
	return moved
}

// cluster grows outward from a spot, the largest bodies first. Each layer holds bodies of about one size.
type cluster struct {
	*Spreader
	box      geom.Box
	spot     vec3
	leaving  int     // bodies that still lie on the spot, and will not stay
	anchored bool    // other bodies are in the way, so the cluster must not be shifted
	outer    float64 // the radius that holds all bodies so far
	full     bool

	// Of the layer.
	radius float64 // the largest
	reach  float64 // how far from the spot the next body is tried
	cells  map[[3]int64][]vec3
}

func (c *cluster) place(radius float64) vec3 {
	if c.cells == nil || radius < c.radius/2 {
		c.radius, c.reach, c.cells = radius, 0, map[[3]int64][]vec3{}
		if c.outer > 0 {
			c.reach = c.outer + radius
		}
	}
	for try := 0; try < mostTries && !c.full; try++ {
		pos := c.confine(c.spot.AddScaled(c.anyDirection(), c.reach), radius)
		if c.isFree(pos) {
			c.cells[c.cellOf(pos)] = append(c.cells[c.cellOf(pos)], pos)
			c.outer = max(c.outer, pos.Sub(c.spot).Length()+radius)
			return pos
		}
		// Each miss adds about a body's volume to the cluster, and misses in a row add ever more.
		r := c.radius
		c.reach = max(2.001*r, c.reach+float64(r*r*r/max(c.reach*c.reach, r*r)*math.Ldexp(0.25, try/4)))
	}
	c.full = true
	size, within := c.box.Size, c.within
	if !c.box.Reflects {
		return c.spot.Add(vec3{X: within(), Y: within(), Z: within()}.Scale(2 * c.reach))
	}
	room := c.box.Confine(size, radius).Scale(2)
	return vec3{X: within() * room.X, Y: within() * room.Y, Z: within() * room.Z}
}

// anyDirection picks a point in a ball, because rand's normal numbers differ among processors.
func (c *cluster) anyDirection() vec3 {
	for {
		point := vec3{X: c.within(), Y: c.within(), Z: c.within()}
		if c.box.Flat {
			point.Z = 0
		}
		if point.Length() < 0.5 {
			return point.Normalize()
		}
	}
}

// within returns a random number between -1/2 and 1/2.
func (c *cluster) within() float64 { return float64(c.Random.Float64()) - 0.5 }

func (c *cluster) confine(pos vec3, radius float64) vec3 {
	if c.box.Reflects {
		return c.box.Confine(pos, radius)
	}
	return pos
}

func (c *cluster) cellOf(pos vec3) [3]int64 {
	d := pos.Sub(c.spot).Scale(1 / (2 * c.radius))
	return [3]int64{int64(math.Floor(d.X)), int64(math.Floor(d.Y)), int64(math.Floor(d.Z))}
}

func (c *cluster) isFree(pos vec3) bool {
	home, apart := c.cellOf(pos), 2*c.radius
	for i := range int64(27) {
		for _, other := range c.cells[[3]int64{home[0] + i%3 - 1, home[1] + i/3%3 - 1, home[2] + i/9 - 1}] {
			if d := other.Sub(pos); d.Dot(d) < apart*apart {
				return false
			}
		}
	}
	within := apart * (1 - 1e-9)
	others := c.Count(pos, within)
	if pos.Sub(c.spot).Length() <= within {
		others -= c.leaving
	}
	c.anchored = c.anchored || others > 0
	return others <= 0
}

// recentre shifts the bodies together, so that their centre of mass comes as near to the spot as the walls allow.
func (c *cluster) recentre(bodies []world.Body) {
	var shift vec3
	mass := 0.0
	for i := range bodies {
		mass += bodies[i].Mass
		shift = shift.AddScaled(c.spot.Sub(bodies[i].Pos), bodies[i].Mass)
	}
	shift = shift.Scale(1 / mass)
	for i := range bodies {
		if to := bodies[i].Pos.Add(shift); c.confine(to, bodies[i].Radius) != to {
			shift = c.confine(to, bodies[i].Radius).Sub(bodies[i].Pos)
		}
	}
	for i := range bodies {
		bodies[i].Pos = bodies[i].Pos.Add(shift)
	}
}
