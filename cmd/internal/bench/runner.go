package bench

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"

	"rubble/engine/world"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// turns is how many batches the timed steps are split into. Compared runs alternate, so that all meet the same noise.
const turns = 4

// trial is a workload as a user would run it: a Lua scenario, headless.
type trial struct {
	workload Workload
	bodies   int
	mode     world.Mode
	workers  int
	hooks    string // more Lua
	repeats  int    // of the timed steps, where those are too short to time

	beforeAdding func(bodies int)
}

// runner is a trial that runs a frame each time it is asked.
type runner struct {
	trial
	scenario *scenario.Scenario
	next     func() (error, bool)
	stop     func()

	opening, elapsed time.Duration
	steps            int
	hits             uint64
}

func (t trial) script() string {
	w := t.workload
	return fmt.Sprintf("world { size = %v }\nfield { count = %d, radius = { %v, %v }, density = 6 / math.pi, dispersion = 1 }\n%s\n",
		w.side(t.bodies), t.bodies, w.radiusLo, w.radiusHi, t.hooks)
}

var errStopped = errors.New("the benchmark has all its frames")

// open loads the trial and warms it up.
func (t trial) open(ctx context.Context) (*runner, error) {
	r, err := t.load(ctx, t.script())
	if err != nil {
		return nil, err
	}
	if err := r.run(warmUpSteps); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

// load opens a script with the trial's threads, and runs no frame.
func (t trial) load(ctx context.Context, script string) (*runner, error) {
	folder, err := os.MkdirTemp("", "rubble-bench-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // the script is read once
	source := catalog.Source{Name: t.workload.Name, Path: filepath.Join(folder, t.workload.Name+".lua")}
	if err := os.WriteFile(source.Path, []byte(script), 0o600); err != nil {
		return nil, err
	}
	r, limits := &runner{trial: t}, sandbox.DefaultLimits()
	limits.Bodies = max(limits.Bodies, t.bodies)
	var frameDone func(error) bool
	start := time.Now()
	r.scenario, err = scenario.Open(scenario.Options{
		Source: source, Mode: t.mode, Workers: t.workers, Limits: limits, BeforeAdding: t.beforeAdding,
		AfterFrame: func(*scenario.Scenario) error {
			if !frameDone(nil) {
				return errStopped
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	r.opening = time.Since(start)
	r.next, r.stop = iter.Pull(func(yield func(error) bool) {
		frameDone = yield
		if err := r.scenario.Run(ctx); !errors.Is(err, errStopped) {
			yield(errors.Join(err, ctx.Err()))
		}
	})
	return r, nil
}

func (r *runner) run(steps int) error {
	for range steps {
		if err, _ := r.next(); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) takeTurn() error {
	steps := max(r.repeats, 1) * timedSteps / turns
	before, start := r.scenario.Sim().Stats().Collisions, time.Now()
	err := r.run(steps)
	r.elapsed, r.steps = r.elapsed+time.Since(start), r.steps+steps
	r.hits += r.scenario.Sim().Stats().Collisions - before
	return err
}

func (r *runner) close() {
	r.stop()
	r.scenario.Close()
}

func (r *runner) nsPerStep() float64 { return float64(r.elapsed) / float64(r.steps) }

func (r *runner) nsPerBodyStep() float64 { return r.nsPerStep() / float64(r.bodies) }

// compare times the trials by turns. It calls opened, if not nil, when the first has warmed up and is alone in memory.
func compare(ctx context.Context, trials []trial, opened func()) ([]*runner, error) {
	var runners []*runner
	for i, each := range trials {
		r, err := each.open(ctx)
		if err != nil {
			return nil, err
		}
		defer r.close()
		runners = append(runners, r)
		if i == 0 && opened != nil {
			opened()
		}
	}
	for range turns {
		for _, r := range runners {
			if err := r.takeTurn(); err != nil {
				return nil, err
			}
		}
	}
	return runners, nil
}
