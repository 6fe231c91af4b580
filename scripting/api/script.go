package api

import (
	"cmp"
	"maps"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/clone"
	"rubble/scripting/api/link"
	"rubble/scripting/api/thread"
	"rubble/scripting/api/vec3"
	"rubble/scripting/api/wall"
	"rubble/scripting/native"
	"rubble/scripting/sandbox"
)

// Script is one load of a scenario: a Lua state with Rubble's names in it. It builds the parts and connects them.
// Its methods are called in this order: New, Inherit if it replaces another, Load, Use, Start, the hooks, Close.
type Script struct {
	*hooks
	*params
	*prompt
	*keeper
	*threadControl
	*colorBy

	binder    *bind.Binder
	host      *host
	values    clone.Target
	modules   *modules
	plugins   *plugins
	functions *functions
	stats     *statistics
	listening *listening
	lesson    lesson
	exercise  exercise
}

// New returns a script that has not run yet.
func New(options sandbox.Options, simulation *sim.Sim, folder Folder) *Script {
	b := &bind.Binder{Sandbox: sandbox.New(options)}
	s := &Script{binder: b, host: &host{}, modules: newModules(b, folder)}
	b.Flat = s.IsFlat
	L, vectors := b.Sandbox.L, vec3.Open(b)
	bodies := body.Open(b, vectors, simulation, s.host)
	walls := wall.Open(b, vectors, simulation, s.host, func(name string) (string, string, error) { return s.modules.read(folder, name) })
	s.values = clone.Target{State: L, Vectors: vectors, Hits: body.OpenHits(b, vectors, walls.Get), Bodies: bodies, Walls: walls}
	s.values.Links = link.Open(b, vectors, bodies, simulation, s.host)
	params := &params{binder: b, host: s.host}
	s.params, s.stats = params, newStatistics(b, s.host, vectors)
	s.plugins = newPlugins(b, s.modules, params)
	s.hooks = &hooks{sandbox: b.Sandbox, sim: simulation, values: s.values, plugins: s.plugins, absorbed: map[world.ID]*lua.LUserData{}}
	s.functions = newFunctions(b, simulation, bodies, s.host)
	all := &allBodies{functions: s.functions, host: s.host, vectors: vectors}

	s.colorBy = &colorBy{binder: b, params: params, bodies: bodies}
	s.exercise = exercise{binder: b, hooks: s.hooks}
	s.listening = &listening{host: s.host, vectors: vectors, params: params}
	s.prompt = &prompt{b.Sandbox, simulation, s.values, s.modules, s.plugins, params}
	s.keeper = &keeper{
		sandbox: b.Sandbox, host: s.host, values: s.values, modules: s.modules, plugins: s.plugins, params: params,
		listening: s.listening, statsMeta: s.stats.meta,
	}

	settings, workers := settingCalls{s.host, vectors, bodies, s.colorBy}, workers{simulation, bodies}
	calls := map[string]bind.Func{
		"spawn": bodies.Spawn, "bodies": bodies.All, "bodies_near": bodies.Near, "raycast": walls.Raycast(bodies.Raycast),
		"field": fields{s.host, bodies, s.modules}.add, "vec3": vectors.Make, "force": s.functions.addForce,
		"stats": s.stats.measure, "plot": s.host.plot, "hud": s.host.hud, "histogram": s.host.histogram,
		"quit": s.host.quit, "restart": s.host.restart,
		"lesson": s.lesson.declare, "outcome": s.host.outcome, "caveat": s.host.caveat, "conclude": s.host.conclude,
		"hold": workers.hold, "advance": workers.advance, "release": workers.release, "replace": workers.replace,
		"deadlock": workers.deadlock, "exercise": s.exercise.declare, "check": s.exercise.addCheck,
		"link": s.values.Links.Link, "links": s.values.Links.All, "wall": walls.Add, "walls": walls.All,
		"attribute": bodies.DeclareAttribute, "attributes": bodies.ListAttributes, "each": all.each, "sum": all.sum,
		"potential": s.functions.potentials.add, "potential_energy": s.functions.potentials.energy,
	}
	maps.Copy(calls, s.plugins.scopedCalls("", folder, nil))
	maps.Copy(calls, s.openThreads(simulation))
	maps.Copy(calls, s.listening.calls())
	maps.Copy(calls, drawing{s.host, bodies}.calls())
	calls["rewind"] = s.rewind
	calls["help"] = help{options.Print, L.G.Global}.show
	draw := L.NewTable()
	b.Sandbox.Offer("draw", draw)
	for i := range Reference {
		switch entry := &Reference[i]; {
		case entry.Kind == Setting:
			L.SetGlobal(entry.Name, b.Function(entry, settings.configure))
		case strings.HasPrefix(entry.Name, "draw."):
			draw.RawSetString(strings.TrimPrefix(entry.Name, "draw."), b.Function(entry, calls[entry.Name]))
		case entry.Kind == Call && entry.Yields:
			b.Sandbox.Offer(entry.Name, b.Function(entry, calls[entry.Name]))
		case entry.Kind == Call:
			L.SetGlobal(entry.Name, b.Function(entry, calls[entry.Name]))
		}
	}
	L.SetGlobal("params", params.addTable(""))
	L.SetGlobal("state", L.NewTable())
	// These remember the built-in functions, so they come last.
	s.functions.translator = native.New(b.Sandbox, native.Host{Vector: b.ToVector, Flat: b.IsFlat, OnlyReads: params.isIndex, Bodies: bodies})
	s.plugins.rememberBuiltIns()
	s.threads.RememberBuiltIns()
	return s
}

// openThreads connects the script's own threads to its other parts, and returns their calls.
func (s *Script) openThreads(simulation *sim.Sim) (calls map[string]bind.Func) {
	s.threads, calls = thread.Open(s.binder, s.values, thread.Host{
		Schedule: func() (string, int64) {
			settings := s.host.Settings()
			return settings.Get("threads.schedule").Text, settings.Seed()
		},
		Params: s.snapshot, Modules: s.modules.loaded, Sim: simulation,
		Source: func(file string) string { return s.modules.sources[file] },
	})
	s.stats.threads = s.threads
	s.threadControl = &threadControl{binder: s.binder, modules: s.modules, plugins: s.plugins, group: s.threads}
	return calls
}

// Inherit takes over from the script that this one is to replace. It only reads that script, which runs on if the
// reload fails.
func (s *Script) Inherit(old *Script) {
	s.threads.Inherit(old.threads.Findings())
	s.inherit(old.keeper)
}

// Load runs the top level of the named file against a draft. It changes nothing else.
func (s *Script) Load(name string, draft Draft) error {
	chunk, err := s.modules.compileMain(name)
	if err != nil {
		return err
	}
	s.host.Stage, s.host.draft, s.binder.TopLevel = draft, draft, true
	s.returned, err = s.binder.Sandbox.Call(chunk)
	s.binder.TopLevel = false
	if err := cmp.Or(s.threads.Failure(), err); err != nil {
		return s.plugins.attribute(err)
	}
	return s.lesson.resolve(s.binder, s.params)
}

// Use adds a plugin after Load, against the same draft, unless the scenario has added it already.
func (s *Script) Use(file PluginFile) error {
	if s.plugins.find(file.Path) != nil {
		return nil
	}
	s.binder.TopLevel = true
	_, err := s.plugins.add(file, s.values.State.NewTable())
	s.binder.TopLevel = false
	return s.plugins.attribute(err)
}

// Grade loads a hand-in after Load, against the same draft, and gives it to one of the exercise's checks.
func (s *Script) Grade(handIn HandIn) error { return s.exercise.grade(handIn) }

// Start ends the load, once the draft's bodies exist. From then on the script acts on the run, and math.random
// draws from the stream given. It returns warnings about what could not be kept from the script before.
func (s *Script) Start(run Run, random *sandbox.Random) (warnings []string) {
	*s.host = host{Stage: run, run: run}
	s.binder.Sandbox.SetRandom(random)
	s.functions.start()
	s.values.Bodies.EndTopLevel()
	s.values.Links.EndTopLevel()
	s.values.Walls.EndTopLevel()
	return s.finishInheriting()
}

// Step runs a step of the simulation, whose settings are those given. Notice is told once about each force or
// restitution function that has to run in Lua. Proceed is asked before each call of such a function, and may refuse
// only once the simulation's stop flag is set.
func (s *Script) Step(settings Settings, notice func(string), proceed func() bool) error {
	s.functions.proceed = proceed
	return s.plugins.attribute(s.functions.step(settings, notice))
}

// Engine returns the settings as the simulation takes them. Any functions among them must be this script's.
func (s *Script) Engine(settings Settings) (world.Settings, error) {
	return s.functions.engine(settings)
}

// SetResponse gives the simulation the response that a pair of materials has after changes to the settings in force.
func (s *Script) SetResponse(pair world.MaterialPair, inForce, changes Settings) error {
	return s.functions.setResponse(pair, inForce, changes)
}

// IsFlat reports whether the script's world is flat.
func (s *Script) IsFlat() bool { return s.host.IsFlat() }

// Input returns what the script wants of the window.
func (s *Script) Input() frame.Input { return s.listening.Input }

// Exercise returns what the top level declared of one.
func (s *Script) Exercise() Exercise { return s.exercise.Exercise }

// Warnings tells of slips that Lua lets pass, such as a function that looks meant as a hook and that nothing calls.
func (s *Script) Warnings() []string {
	return (&proofreader{s.values.State.G.Global, s.modules, s.plugins, s.functions.sim}).warnings()
}

// Attributes returns those that the top level has declared. The simulation must have them before Start.
func (s *Script) Attributes() []world.Attribute { return s.values.Bodies.Attributes() }

// Remove takes a body out of the simulation. A handle to it keeps its last values.
func (s *Script) Remove(id world.ID) { s.values.Bodies.Remove(id) }

// RemoveWall is Remove for a wall.
func (s *Script) RemoveWall(id world.WallID) { s.values.Walls.Remove(id) }

// Lesson returns what the top level gave to lesson{}, if anything.
func (s *Script) Lesson() frame.Lesson { return s.lesson.Lesson }

// ErrorAt returns err as an error of that line.
func (s *Script) ErrorAt(site Site, err error) error { return s.binder.ErrorAt(site, "%v", err) }

// Interrupt ends the running call. It is safe to call concurrently.
func (s *Script) Interrupt() { s.binder.Sandbox.Interrupt() }

// Stopped reports whether long work that the engine does for the script must end.
func (s *Script) Stopped() bool { return s.binder.Sandbox.Stopped() }

// Close stops the script's threads, and frees its state.
func (s *Script) Close() {
	s.threads.Stop()
	s.binder.Sandbox.Close()
}
