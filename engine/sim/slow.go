package sim

import (
	"fmt"
	"sync/atomic"
	"time"

	"rubble/engine/world"
)

const (
	fastDiameters = 5  // in one step
	crowdSize     = 20 // bodies that one overlaps
	crowdSamples  = 16
	manyForPairs  = 10_000 // bodies
)

// slowWatch says once in a run why a step is slow, while that step is still going on.
type slowWatch struct {
	pulse func()
	began time.Time
	asked atomic.Bool // in this step
	told  atomic.Bool
}

// OnSlowStep has tell called with the cause and the remedy, once in a run, when a step in lockstep or inline mode has
// gone on for a time and the bodies show why. The call comes from a thread of the step while Step waits, so tell may
// use what belongs to Step's caller. It may read the Sim, whose bodies are then each at a time of their own.
func (s internals) OnSlowStep(after time.Duration, tell func(notice string)) {
	w := &s.slow
	w.pulse = func() {
		if w.asked.Load() || time.Since(w.began) < after || w.asked.Swap(true) {
			return
		}
		if cause := whySlow(&s.run.bodies, &s.setup.Settings); cause != "" {
			w.told.Store(true)
			tell(fmt.Sprintf("step %d is very slow: %s", s.Frame()+1, cause))
		}
	}
}

// begin returns the pulse for a step, or nil.
func (w *slowWatch) begin() func() {
	if w.told.Load() {
		return nil
	}
	w.began = time.Now()
	w.asked.Store(false)
	return w.pulse
}

func whySlow(bodies *world.Bodies, settings *Settings) string {
	dt := settings.Space.Dt
	if fastest, count := findFast(bodies, dt); count > 0 {
		speed := fastest.Vel.Length()
		return fmt.Sprintf("%d of the %d bodies go over %d diameters in one step, and every hit on the way is worked out. "+
			"The fastest is body %d%s, at a speed of %.3g. Lower the speeds, or take a dt near %.1g in place of %.3g. "+
			"If a force made them so fast, it is too strong for their mass at this dt",
			count, bodies.Len(), fastDiameters, fastest.ID, tagOf(&fastest), speed, 2*fastest.Radius/speed, dt)
	}
	if body, others := findCrowded(bodies); others >= crowdSize {
		return fmt.Sprintf("the %d bodies lie inside each other: body %d%s, at a speed of %.3g, overlaps %d others. "+
			"Spawn fewer, or farther apart", bodies.Len(), body.ID, tagOf(&body), body.Vel.Length(), others)
	}
	if count := float64(bodies.Len()); settings.Collisions.Search == AllPairs && count >= manyForPairs {
		return fmt.Sprintf(`search = "all_pairs" tests %.2g pairs of the %d bodies. Use search = "grid"`,
			count*(count-1)/2, bodies.Len())
	}
	return ""
}

func tagOf(body *Body) string {
	if body.Tag == "" {
		return ""
	}
	return fmt.Sprintf(" (tag %q)", body.Tag)
}

// findFast counts the bodies that go very far in a step, and returns the fastest of them. It counts none unless they
// go so far that the average of all bodies does too, as a few bullets do not slow a large world.
func findFast(bodies *world.Bodies, dt float64) (fastest Body, count int) {
	total := 0.0
	for slot, row := range bodies.Row {
		if row < 0 {
			continue
		}
		m := &bodies.Motion[row]
		if diameters := m.Vel.Length() * dt / (2 * m.Radius); diameters > fastDiameters {
			count, total = count+1, total+diameters
			if m.Vel.Length() > fastest.Vel.Length() {
				fastest = bodies.Get(int32(slot))
			}
		}
	}
	if total < fastDiameters*float64(bodies.Len()) {
		return Body{}, 0
	}
	return fastest, count
}

// findCrowded returns the body that overlaps most others of about its size, among a few spread over all ages.
func findCrowded(bodies *world.Bodies) (crowded Body, most int) {
	for slot := len(bodies.Row) - 1; slot >= 0; slot -= len(bodies.Row)/crowdSamples + 1 {
		if bodies.Row[slot] < 0 {
			continue
		}
		body, others := bodies.Get(int32(slot)), -1
		for row := range bodies.Motion {
			m := &bodies.Motion[row]
			near := m.Pos.Sub(body.Pos).Length() < 2*min(body.Radius, m.Radius)
			if near && bodies.Trait[row].Flags&world.Removed == 0 {
				others++
			}
		}
		if others > most {
			crowded, most = body, others
		}
	}
	return crowded, most
}
