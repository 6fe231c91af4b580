package run

import (
	"cmp"
	"errors"

	"rubble/engine/saved"
	"rubble/engine/sim"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/display"
)

// values is all of a run but its script, between two frames. It never changes.
type values struct {
	World  *sim.State
	run    Run
	charts display.SavedCharts
}

func (r *Run) values() values { return values{r.host.Sim.Save(), saved.Clone(r), r.Charts.Save()} }

// adopt replaces the run and its world, and leaves the script that the run had to the caller.
func (r *Run) adopt(v *values, script *api.Script, inForce api.Settings) error {
	engine, err := script.Engine(inForce)
	if err == nil {
		err = r.host.Sim.Restore(v.World, engine)
	}
	if err != nil {
		return err
	}
	next := saved.Clone(&v.run)
	next.host, next.Script, next.InForce, next.Charts = r.host, script, inForce, v.charts.Charts()
	next.began, next.ToldSlow, next.Camera.sim, next.Camera.Edits = r.began, r.ToldSlow, r.host.Sim, r.Camera.Edits+1
	*r = next
	return nil
}

// Moment is a run as it was between two frames. Only that run can go back to it, as it refers to its Lua state.
type Moment struct {
	values
	Script *api.Image
}

// Moment returns the run as it is now.
func (r *Run) Moment() *Moment { return &Moment{r.values(), r.Script.TakeImage(r.InForce)} }

// Bytes returns about how much memory a moment keeps alive, apart from its Script. It leaves out what only a run that
// is shown has, so that a replay counts the same.
func (m *Moment) Bytes() int64 { return saved.Size(m.World) + saved.Size(&m.run) }

// Restore goes back to a moment, and to the script that was running then.
func (r *Run) Restore(m *Moment) error {
	if r.Script != m.run.Script {
		r.Close()
	}
	m.Script.Restore()
	return r.adopt(&m.values, m.run.Script, m.run.InForce.With(nil))
}

// Stored is a run as plain data, from which any run of its scenario can go on.
type Stored struct {
	values
	Script api.Packed
}

// Store returns the run as it is now.
func (r *Run) Store() Stored { return Stored{r.values(), r.Script.Pack()} }

// Check says what is wrong with one that was read from a file.
func (s *Stored) Check() error {
	if s.World == nil {
		return errors.New("it has no world")
	}
	return cmp.Or(s.World.Check(), s.run.Check(), s.run.InForce.Check())
}

// Resume goes on from a stored run, and leaves it a script without code, from which a load must then inherit.
// That script is to be new. The changes are made to the stored settings, and must not be of the world.
func (r *Run) Resume(stored *Stored, script *api.Script, changes api.Settings) error {
	before := r.Program
	if err := r.adopt(&stored.values, script, stored.run.InForce.WithoutFunctions().With(changes)); err != nil {
		script.Close()
		return err
	}
	if before.Script != nil {
		before.Script.Close()
	}
	r.Folder = before.Folder
	script.Unpack(&stored.Script)
	return nil
}

// KeepUserView puts back the camera that the run had before it went back, if the user had moved or aimed it.
func (c *Camera) KeepUserView(before Camera) {
	if before.moved || before.chosen {
		*c = before
	}
}
