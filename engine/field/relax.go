package field

import "math"

const (
	// patience is how many rounds may pass without a new low in the number of overlaps.
	patience = 30
	// parting is the gap that a push opens, relative to the distance at which the pair touches.
	parting = 0.02
)

// contact is an overlap with another ball, seen from that ball.
type contact struct {
	other  int
	offset point
}

// relax pushes overlapping bodies apart, in rounds, until none is left or it gets no further.
// It returns how many bodies would have to go.
func (c *crowd) relax() int {
	var (
		listed   = make([]bool, len(c.balls))
		contacts []contact
		round    []int32
	)
	list := func(i int) {
		if !listed[i] {
			listed[i], c.squeezed = true, append(c.squeezed, int32(i))
		}
	}
	// A small crowd gets more rounds: they cost little, and one lucky move often frees it.
	idleLimit := patience + 5000/max(1, len(c.balls))
	for lowest, idle := len(c.balls), 0; len(c.squeezed) > 0 && idle < idleLimit; idle++ {
		if now := len(c.squeezed); round != nil && now < lowest-lowest/10 {
			lowest, idle = now, 0
		}
		round, c.squeezed = c.squeezed, round[:0]
		for _, index := range round {
			i := int(index)
			listed[i] = false
			c.region.tick()
			contacts = c.contactsOf(i, contacts[:0])
			for _, touch := range contacts {
				c.part(i, touch)
				list(i)
				list(touch.other)
			}
			if len(contacts) > 0 && idle > 0 && idle%(patience/2) == 0 {
				c.jump(i, 64*len(c.balls)/len(round))
			}
		}
	}
	return c.countSurplus()
}

func (c *crowd) contactsOf(i int, contacts []contact) []contact {
	c.eachOverlap(c.balls[i], func(other int, offset point) bool {
		if other != i {
			contacts = append(contacts, contact{other, offset})
		}
		return true
	})
	return contacts
}

func (c *crowd) part(i int, touch contact) {
	touching := c.balls[i].radius + c.balls[touch.other].radius
	distance := math.Sqrt(touch.offset.squared())
	// The direction is made a little random, or a pair that is pushed straight at a wall would never part.
	away := c.rng.direction(false)
	if distance > 0 {
		away = point{}.plus(touch.offset, 1/distance).plus(away, 0.1)
	}
	step := 0.6 * (float64(touching*(1+parting)) - distance)
	c.shift(i, away, step)
	c.shift(touch.other, away, -step)
}

func (c *crowd) shift(i int, direction point, step float64) {
	b := c.balls[i]
	if to, inside := c.region.confine(ball{b.at.plus(direction, step), b.radius}); inside && !c.obstacles.blocks(ball{to, b.radius}) {
		c.move(i, to)
	}
}

// jump moves a body to a gap elsewhere, as two may be stuck in a pocket between obstacles.
func (c *crowd) jump(i, tries int) {
	for range tries {
		if b, inside := c.region.sample(c.balls[i].radius, c.rng); inside && !c.obstacles.blocks(b) && !c.blocks(b) {
			c.move(i, b.at)
			return
		}
	}
}

// countSurplus counts bodies whose removal would leave no overlap.
func (c *crowd) countSurplus() int {
	gone := map[int]bool{}
	for _, index := range c.squeezed {
		for _, touch := range c.contactsOf(int(index), nil) {
			if !gone[touch.other] {
				gone[int(index)] = true
			}
		}
	}
	return len(gone)
}
