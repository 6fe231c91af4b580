package run

import (
	"errors"
	"fmt"
	"time"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/recording"
)

// SlowAfter is how long a step, or the hooks for its hits, may take before the user is told why.
const SlowAfter = time.Second

// ErrBrokenOff means that the brake has stopped a frame. The next frame takes it up there.
var ErrBrokenOff = errors.New("the frame was broken off")

// Unfinished is what is left of a frame that was broken off.
type Unfinished struct {
	Step bool
	Hits []world.Hit // that have had no hook
	span float64     // of the step that they belong to
}

// Any reports whether a frame waits to be taken up.
func (u *Unfinished) Any() bool { return u.Step || len(u.Hits) > 0 }

// Step steps the simulation, and leaves the hits for ReportHits. It returns how long that took.
// It calls slow if the script's functions make it very long.
func (r *Run) Step(brake *Brake, warn, slow func(notice string)) (time.Duration, error) {
	simulation := r.host.Sim
	r.Camera.Track()
	simulation.SetViewpoint(r.Camera.Viewpoint())
	collisions, walls := r.Script.WantedHits()
	simulation.Record(collisions || r.host.Shown, walls)
	brake.reach(recording.Cut{})
	began, before := simulation.Now(), simulation.Time()
	err := r.Script.Step(r.InForce, warn, brake.gate(2*SlowAfter, func() { // later than the simulation, which may know better
		slow(fmt.Sprintf("step %d is very slow: force or restitution functions in Lua have been called %d times so far, "+
			"for %d bodies. Keep them to arithmetic, which runs natively, or have fewer bodies",
			simulation.Frame()+1, brake.at.Calls, simulation.Len()))
	}))
	took := simulation.Now() - began
	r.Left.Step = errors.Is(err, sim.ErrStopped)
	if r.Left.Step {
		return took, ErrBrokenOff
	}
	clear(r.fieldCopies)
	r.fields = 0
	r.Script.AfterStep()
	if err != nil {
		return took, r.placeCrowd(err)
	}
	if r.host.Shown {
		r.Flashes.Take(simulation)
	}
	r.Left.Hits, r.Left.span = simulation.Hits(), simulation.Time()-before
	return took, nil
}

// ReportHits calls the hooks for the hits that are left, and then lets the script's threads catch up.
// It calls slow if they take long.
func (r *Run) ReportHits(brake *Brake, slow func(notice string)) (err error) {
	simulation := r.host.Sim
	hits, firstID := len(r.Left.Hits), simulation.NextID()
	brake.reach(recording.Cut{AfterStep: true})
	r.Left.Hits, err = r.Script.ReportHits(r.Left.Hits, brake.gate(SlowAfter, func() {
		slow(slowHooks(simulation.Frame(), hits, int(simulation.NextID()-firstID)))
	}))
	if len(r.Left.Hits) > 0 {
		return ErrBrokenOff
	} else if err != nil {
		return err
	}
	return r.Script.SettleThreads(r.Left.span)
}

func slowHooks(step uint64, hits, spawned int) string {
	cause := fmt.Sprintf("step %d is very slow: on_collision or on_wall is called for each of its %d hits", step, hits)
	if spawned == 0 {
		return cause + ". Do less in those hooks, or have fewer hits, with slower bodies or a smaller dt"
	}
	return fmt.Sprintf("%s, and has spawned %d bodies so far, which will hit and spawn in their turn. "+
		"Spawn only at some hits, and clear of other bodies", cause, spawned)
}
