package sim

import (
	"cmp"

	"rubble/engine/physics"
	"rubble/engine/world"
)

// run is what has happened since the last Reset. A State holds all of it that has no tag.
type run struct {
	// The state: all that the next step depends on.
	bodies  world.Bodies
	stepper *physics.Stepper `saved:"-"`
	clock   clock
	tally   tally
	placed  placed
	walls   walls
	// lapsResized is how much longer a body's laps were than as many laps of the present box.
	lapsResized map[ID]Vec3

	strain  strainNotice `saved:"-"`
	stretch stretchNotice
	dropped droppedValues   `saved:"-"`
	last    physics.Outcome `saved:"-"` // of the last step
	cache   *cache          `saved:"-"`
}

func (r *run) reset() {
	r.bodies.Clear()
	before := r.stepper
	*r = run{
		bodies: r.bodies, walls: walls{lastID: r.walls.lastID}, lapsResized: map[ID]Vec3{},
		dropped: droppedValues{notices: r.dropped.notices},
	}
	r.stepper, r.cache = physics.NewStepper(&r.bodies), new(cache)
	if before != nil {
		r.stepper.Links = before.Links.Successor()
	}
}

// takeIn adds an outcome to the step's and to the run's counts.
func (r *run) takeIn(outcome *physics.Outcome) {
	r.last.Hits, r.last.Absorbed = append(r.last.Hits, outcome.Hits...), append(r.last.Absorbed, outcome.Absorbed...)
	r.last.Err, r.last.Totals = cmp.Or(r.last.Err, outcome.Err), outcome.Totals
	r.last.Broken, r.last.Stretched = append(r.last.Broken, outcome.Broken...), outcome.Stretched
	r.last.Unfollowed.Raise(outcome.Unfollowed)
	for id, impulse := range outcome.Given {
		r.last.Given.Give(id, impulse)
	}
	r.tally.collisions += outcome.Collisions
	r.tally.wallHits += outcome.WallHits
	r.tally.virial += outcome.Virial
}

func (r *run) has(id ID) bool {
	_, alive := r.bodies.Find(id)
	return alive
}

type tally struct {
	collisions, wallHits, missedHits uint64
	virial                           float64
}

// clock counts frames and simulated time.
type clock struct {
	frame uint64
	// Time is a product, not a running sum, so that 60 steps of 1/60 make 1.
	since, dt float64
	steps     uint64
	// unmoved is the time since the last movement pass. Async mode keeps that for each body instead.
	unmoved float64
}

func (c *clock) now() float64 { return c.since + float64(float64(c.steps)*c.dt) }

func (c *clock) tick(dt float64) {
	if dt != c.dt {
		c.since, c.dt, c.steps = c.now(), dt, 0
	}
	c.frame++
	c.steps++
}

// cache is what has been worked out from the bodies.
type cache struct {
	finder       physics.Finder
	sums         physics.Sums
	view         physics.View
	totals       *physics.Totals // nil once the bodies have changed
	totalsWanted bool            // they were asked for since the last step, so the next had best sum them on its team
}

func (c *cache) forget() {
	c.totals = nil
	c.sums.Forget()
	c.finder.Forget()
}

// change notes that the body in a slot is new, changed or gone.
func (c *cache) change(slot int32) {
	c.totals = nil
	c.sums.Change(slot)
}
