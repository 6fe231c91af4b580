package sim

// clock counts frames and simulated time.
type clock struct {
	frame uint64
	// Time is a product, not a running sum, so that 60 steps of 1/60 make 1.
	since, dt float64
	steps     uint64
	// unmoved is the time that has passed since the last movement pass, where the main loop waits for it.
	unmoved float64
}

func (c *clock) now() float64 { return c.since + float64(c.steps)*c.dt }

func (c *clock) tick(dt float64) {
	if dt != c.dt {
		c.since, c.dt, c.steps = c.now(), dt, 0
	}
	c.frame++
	c.steps++
}

// Frame returns the number of steps completed.
func (s *Sim) Frame() uint64 { return s.clock.frame }

// Time returns the simulated time since the start.
func (s *Sim) Time() float64 { return s.clock.now() }
