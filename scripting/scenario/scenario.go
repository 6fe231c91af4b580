package scenario

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"runtime"
	"sync/atomic"
	"time"

	"rubble/engine/field"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

// origin is which scenario runs, and how it has been tuned. Opening another replaces all of it.
type origin struct {
	options    Options
	plugins    []Source // of Options.Use
	paramsFile paramsFile
	overrides  api.Settings         // from outside the script, and not yet overruled by a save
	params     map[string]api.Param // also those of earlier loads, so a slip of the editor loses no tuning
}

// Scenario is a loaded scenario and its simulation.
type Scenario struct {
	origin
	sim *sim.Sim

	// What the last good load left. Script is nil until there has been one.
	script   *api.Script
	busy     atomic.Pointer[api.Script] // the script to interrupt: a draft's while that loads
	folder   *folder
	groups   []*group
	declared api.Settings

	// What outlives a load.
	settings   api.Settings       // in force
	random     *sandbox.Random    // the hooks' stream
	hookFields map[field.Spec]int // how often hooks have asked for each field since the last step
	materials  materials          // named since the start
	camera     camera
	plots      map[string]float64
	charts     charts
	findings   findings
	began      time.Duration // the start, on the simulation's clock

	// What comes from outside.
	sources, threadSettings watch
	pending                 changes
	held                    map[string]bool // keys, as the script was last told
	released                []string        // keys, that the script is yet to be told of

	// What only a window needs.
	console  console
	flashes  flashes
	hand     hand
	selected world.ID
	opened   int

	// The loop.
	timeScale                  float64
	started                    bool // init has succeeded
	paused, quit, restartAsked bool
	stepsAsked                 int
	faults                     [faultKinds]string
	frames, reloads            int
	lastDue                    time.Time
	stepTimes, frameTimes      series
	hud, shownHUD              []string // of the frame to come, and of the last
	stepRefusal                string   // why a worker could not be stepped by key, last time
	unpublished, muted         bool
}

// Open loads a scenario and calls its init. With Options.Watch a script's error is shown, not returned,
// and the run starts at the next good save. A wrong flag or --set is a *UsageError.
func Open(options Options) (*Scenario, error) {
	if err := options.beginTape(); err != nil {
		return nil, err
	}
	s, err := newScenario(options)
	if err != nil {
		return nil, err
	}
	if err = s.open(); err == nil && options.Record != nil && s.isAsync() {
		err = errAsyncRecording
	}
	if err != nil {
		s.endTape(err)
		s.Close()
		return nil, err
	}
	return s, nil
}

func newScenario(options Options) (*Scenario, error) {
	options.Limits = options.Limits.OrDefault()
	options.Console, options.Errors = cmp.Or(options.Console, io.Discard), cmp.Or(options.Errors, io.Discard)
	flags, err := flagSettings(options)
	if err != nil {
		return nil, err
	}
	file, err := openParamsFile(&options)
	if err != nil {
		return nil, err
	}
	overrides := maps.Clone(file.settings)
	maps.Copy(overrides, flags)
	plugins, err := findPlugins(options.Use, options.tape)
	if err != nil {
		return nil, err
	}
	simulation, err := sim.New(world.DefaultSettings())
	if err != nil {
		return nil, err
	}
	s := &Scenario{
		origin: origin{options: options, plugins: plugins, paramsFile: file, overrides: overrides, params: map[string]api.Param{}},
		sim:    simulation, camera: newCamera(simulation), random: sandbox.NewRandom(0),
		hookFields: map[field.Spec]int{}, plots: map[string]float64{}, held: map[string]bool{},
		materials: materials{}, timeScale: 1, unpublished: true,
	}
	s.folder = s.newFolder()
	return s, nil
}

func (s *Scenario) open() error {
	if s.watchesFiles() && (s.options.Source.Path != "" || len(s.plugins) > 0) {
		if err := s.sources.start(s.notice); err != nil {
			return err
		}
	}
	if path := s.options.ThreadSettings; path != "" {
		if err := s.threadSettings.start(s.notice); err != nil {
			return err
		}
		s.threadSettings.add(path)
		if err := s.retuneThreads(false); err != nil {
			return err
		}
	}
	defer s.passOnNotices()
	err := s.load(load{fresh: true})
	if _, isMisuse := errors.AsType[*UsageError](err); isMisuse {
		return err
	}
	if err != nil {
		return s.survive(saveFault, err)
	}
	return s.start()
}

func (s *Scenario) watchesFiles() bool { return s.options.Watch && s.options.Replay == nil }

func (s *Scenario) warnOfMisspeltHooks() {
	for _, warning := range s.script.MisspeltHooks() {
		s.notice(warning)
	}
}

// Check loads a scenario and calls its init, but runs no frame. It warns of misspelt hooks.
func Check(source Source, options Options) (warnings []string, err error) {
	options.Source, options.Watch, options.Link = source, false, nil
	s, err := Open(options)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.script.MisspeltHooks(), nil
}

// Close stops the workers and frees the script.
func (s *Scenario) Close() {
	s.rescueRecording()
	s.sources.close()
	s.threadSettings.close()
	s.StopWorkers()
	if s.script != nil {
		s.script.Close()
	}
}

// StopWorkers joins the workers of a run that has ended, and tells of a join that hung. Twice is harmless.
func (s *Scenario) StopWorkers() {
	s.sim.Close()
	s.passOnNotices()
}

// Quit reports whether the script called quit().
func (s *Scenario) Quit() bool { return s.quit }

// Sim returns the simulation, for reading.
func (s *Scenario) Sim() *sim.Sim { return s.sim }

// Seed returns the world's seed.
func (s *Scenario) Seed() int64 { return s.settings.Seed() }

// Stats returns what stats() gives a script.
func (s *Scenario) Stats() api.Stats {
	return api.Stats{
		Stats: s.sim.Stats(), Reloads: s.reloads, FrameMs: s.frameTimes.last, Cores: cores, RealTime: (s.sim.Now() - s.began).Seconds(),
	}
}

// cores heeds a container's CPU quota, which GOMAXPROCS follows until the first worker raises it.
var cores = min(runtime.NumCPU(), runtime.GOMAXPROCS(0))

// Params returns the params in order of declaration.
func (s *Scenario) Params() []api.Param {
	if s.script == nil {
		return nil
	}
	return s.script.Params()
}

// Plots returns the last value of each plot.
func (s *Scenario) Plots() map[string]float64 { return maps.Clone(s.plots) }

// Timing sums up the frames so far.
func (s *Scenario) Timing() Timing { return Timing{s.stepTimes.spread(), s.frameTimes.spread()} }
