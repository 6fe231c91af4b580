package wall

// Sweepers is where a Set's sweeping walls are at the start of a span. It is a quick filter for all bodies.
type Sweepers struct {
	set   *Set
	start Moment
	poses []pose // beside Set.sweeping
}

type pose struct {
	origin         vec3
	turn           Turn
	travel, turned float64 // within the span; the latter is how far a point at distance 1 goes
	middle         vec3    // of a sphere that holds the wall throughout
	size           float64 // its radius
}

// Begin starts a span.
func (s *Sweepers) Begin(set *Set, at Moment, span float64) {
	s.set, s.start, s.poses = set, at, s.poses[:0]
	for _, place := range set.sweeping {
		w := &set.All[place]
		p := pose{travel: float64(w.Vel.Length() * span)}
		p.origin, p.turn = w.poseAt(at)
		if w.turns {
			p.turned = min(2, w.Spin.Length()*span)
		}
		own := w.Shape.Pieces().Bounds()
		p.middle, p.size = p.origin.Add(p.turn.Out(own.Middle())), float64(own.Hi.Sub(own.Lo).Length()/2)
		p.size = (p.size + p.travel + float64(own.Middle().Length()*p.turned)) * (1 + 1e-9)
		s.poses = append(s.poses, p)
	}
}

// Any reports whether any wall sweeps.
func (s *Sweepers) Any() bool { return len(s.poses) > 0 }

// AnyMayReach reports whether any of them may reach a sphere within the span.
func (s *Sweepers) AnyMayReach(center vec3, radius float64) bool {
	for _, place := range s.set.sweeping {
		if s.MayReach(&s.set.All[place], center, radius) {
			return true
		}
	}
	return false
}

// Fastest returns the most speed that a wall which may reach a sphere has at its centre, or least if that is more.
func (s *Sweepers) Fastest(center vec3, radius, least float64) float64 {
	for _, place := range s.set.sweeping {
		w := &s.set.All[place]
		if speed := w.Carries(&s.set.Box, s.start, center).Length(); speed > least && s.MayReach(w, center, radius) {
			least = speed
		}
	}
	return least
}

// MayReach is AnyMayReach for one wall that sweeps.
func (s *Sweepers) MayReach(w *Placed, center vec3, radius float64) bool {
	p, box := &s.poses[w.sweeper], &s.set.Box
	if way := center.Sub(p.middle); !box.Wraps && way.Dot(way) > (p.size+radius)*(p.size+radius) {
		return false
	}
	arm, reach := center.Sub(p.origin), radius+p.travel
	if box.Wraps && !box.Holds(center.Sub(w.cell(p.origin)), reach) {
		return true
	}
	reach += float64((arm.Length() + reach) * p.turned)
	return w.Shape.Clearance(p.turn.in(arm), 2*reach, 2*reach) <= reach
}
