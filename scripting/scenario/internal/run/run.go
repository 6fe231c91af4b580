// Package run is one run of a scenario, from its start to a restart: the script, the settings and all that hooks change.
// A restart replaces the Run. Runs share nothing but their Host, so two with different hosts can stand side by side.
package run

import (
	"cmp"
	"maps"
	"time"

	"rubble/engine/field"
	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
)

// Host is what a run takes place on. It stays the same through restarts.
type Host struct {
	Sim        *sim.Sim
	Machine    machine.Machine
	MostBodies int
	Shown      bool             // something will draw the run, so it keeps flashes
	Curves     bool             // it keeps curves, to be drawn or saved
	Window     bool             // the run goes on after a lesson has concluded
	Adding     func(bodies int) // may be nil
	User       *User
	WarnOnce   func(string) // tells the user, unless it has said the same before
}

// Run is the state of a run, apart from the bodies, which are in Host.Sim. Package saved copies it for a Moment.
type Run struct {
	host Host `saved:"shared"`
	load.Program
	InForce api.Settings
	Camera  Camera
	Plots   load.Plots
	Charts  display.Charts  `saved:"-"`
	Flashes display.Flashes `saved:"-"`
	Sketch  display.Sketch
	Asked   map[string]api.Value // params that hooks have set, and that have yet to change
	Findings
	Left Unfinished

	ToldSlow bool `saved:"shared"` // a notice has said why a frame is slow
	// What the script has asked for, at the end of the frame.
	Quitting   bool `saved:"-"`
	Restarting bool
	Rewinding  *api.Rewind `saved:"-"`

	Started bool // init has succeeded
	Reloads int
	FrameMs float64 `saved:"shared"` // of the last frame

	random       sandbox.Random     // the hooks' stream
	fieldCopies  map[field.Spec]int // how often hooks have asked for each field since the last step
	fields       int                // and for all of them
	materials    load.Materials
	origins      origins
	hud, lastHUD []string      // of the frame to come, and of the last
	began        time.Duration `saved:"shared"` // on the simulation's clock
}

// Findings is what a lesson has measured since the start.
type Findings struct {
	Outcomes  []frame.Outcome // the latest value of each, in the order of their first
	Caveats   load.Caveats
	concluded bool
}

// New returns a run that has no script yet.
func New(host Host) *Run {
	return &Run{
		host: host, InForce: api.Settings{}, Camera: newCamera(host.Sim), Plots: load.Plots{},
		random: *sandbox.NewRandom(0), fieldCopies: map[field.Spec]int{}, materials: load.Materials{},
	}
}

// Base returns what a load needs to know of the run.
func (r *Run) Base(fresh bool) load.Base {
	if !fresh {
		return load.Base{Program: r.Program, Settings: r.InForce, Materials: r.materials, Stats: r.Stats}
	}
	unstarted := api.Stats{Reloads: r.Reloads, Cores: world.Cores()}
	unstarted.Threads.Collisions.CPU, unstarted.Threads.Movement.CPU = -1, -1 // 0 would be the first core
	return load.Base{Program: r.Program, Settings: r.InForce, Stats: func() api.Stats { return r.host.Machine.Stats(unstarted) }}
}

// Successor ends the run and returns an empty one. The user's view is kept, unless another scenario is to begin.
func (r *Run) Successor(another bool) *Run {
	r.Close()
	r.host.Sim.Reset()
	next := New(r.host)
	next.Camera, next.began = r.Camera, r.host.Sim.Now()
	next.Camera.restart(another)
	next.Quitting, next.Restarting, next.Reloads, next.FrameMs = r.Quitting, r.Restarting, r.Reloads, r.FrameMs
	return next
}

// Commit puts a load in the running script's place, and returns warnings of what could not be kept from that one.
// The simulation must already have the load's settings.
func (r *Run) Commit(loaded *load.Result) (warnings []string, err error) {
	wasEmpty := r.host.Sim.Len() == 0
	if r.Script == nil || loaded.Settings.Seed() != r.InForce.Seed() {
		r.reseed(loaded.Settings.Seed())
	}
	maps.Copy(r.materials, loaded.Materials)
	err = cmp.Or(loaded.UpdateBodies(r.host.Sim, r.add), loaded.UpdateLinks(r.host.Sim), loaded.UpdateWalls(r.host.Sim))
	loaded.EachCall(r.origins.add)
	r.Close()
	r.Program, r.InForce = loaded.Program, loaded.Settings
	r.Left.Step = false // the new script's forces may read what its update sets
	warnings = r.Script.Start(r, &r.random)
	maps.Copy(r.Plots, loaded.Plots)
	if r.host.Curves {
		r.Charts.Adopt(&loaded.Charts)
	}
	for _, text := range loaded.Caveats {
		_ = r.Caveats.Add(text) // there are enough on screen
	}
	r.Quitting = r.Quitting || loaded.Quit
	r.Camera.configure(loaded.Changes, r.InForce)
	if wasEmpty {
		r.Camera.frameBodies()
	}
	return warnings, err
}

// reseed restarts the hooks' random stream, which differs from the top level's.
func (r *Run) reseed(seed int64) { r.random.Seed(^uint64(seed)) }

// Close frees the script.
func (r *Run) Close() {
	if r.Script != nil {
		r.Script.Close()
	}
}
