package api

import (
	"runtime"

	"rubble/engine/world"
)

// largestWhole is the last whole number up to which Lua's numbers have no gaps.
const largestWhole = 1 << 53

var engineDefaults = world.DefaultSettings()

var settingEntries = []Entry{
	setting("world", "The box, the fields in it, the step and the seed.",
		Key{Name: "size", Type: Number | Vector, Min: world.Smallest, Max: world.Largest, Default: VectorValue(engineDefaults.Space.Size), Help: "Full extent of a box centred on the origin."},
		words("boundary", "What the faces of the box do; open has no walls.", world.Reflect, world.Wrap, world.Open),
		Key{Name: "gravity", Type: Vector, Default: VectorValue(engineDefaults.Space.Gravity), Help: "Uniform acceleration."},
		Key{Name: "G", Type: Number, Default: NumberValue(engineDefaults.Space.G), Help: "Gravitational constant of the bodies that attract."},
		flag("self_gravity", "Every body attracts."),
		positive("dt", engineDefaults.Space.Dt, "Length of a step."),
		Key{Name: "seed", Type: Integer, Min: -largestWhole, Max: largestWhole, Usual: [2]float64{1, 100}, Default: NumberValue(1), Help: "Seeds math.random and the fields."},
	),
	setting("response", "What bodies do when they meet.",
		words("kind", "Whether they bounce, become one or pass through each other.", world.Bounce, world.Merge, world.Ignore),
		Key{Name: "restitution", Type: Number | Function, Annotation: "number|fun(speed: number): number", Max: 1, Default: NumberValue(engineDefaults.Responses.Default.Restitution), Help: "Rebound speed over closing speed, or a function of the closing speed, clamped to 0..1."},
		notNegative("friction", "Coulomb's coefficient, walls included."),
		Key{Name: "wall_restitution", Type: Number, Max: 1, Default: NumberValue(engineDefaults.Responses.WallRestitution), Help: "Restitution at the walls."},
		Key{Name: "between", Type: Pair, Help: "Two materials: the other keys then hold for that pair only."},
	),
	setting("collisions", "Which pairs are tested, and how.",
		words("search", "How pairs are found.", world.Grid, world.AllPairs),
		words("rule", "Swept finds the moment of impact; classic tests for overlap once a pass.", world.Swept, world.Classic),
		flag("visible_only", "Pass over bodies behind the camera."),
		Key{Name: "range", Type: Number, Min: world.Smallest, Max: world.Largest, Usual: [2]float64{1, 200}, Help: "Test only a cube of this half-width around the camera."},
	),
	setting("threads", "Who does the work, and when.",
		words("mode", "Whether a frame waits for the workers, runs beside them, or does their work itself.", world.Lockstep, world.Async, world.Inline),
		Key{Name: "workers", Type: Integer, Min: 1, Max: world.MostWorkers, Usual: [2]float64{1, float64(max(8, min(runtime.NumCPU(), world.MostWorkers)))}, Help: "Threads that share one pass: by default the CPU count in lockstep, else 1."},
		words("sync", "What guards the bodies in async mode.", world.NoSync, world.Mutex, world.PerBody, world.Snapshot),
		Key{Name: "fault", Type: String, Help: "A real defect to switch on in the workers, to teach from.", Words: wordsOf(
			world.TornWrite, world.LockOrder, world.SignalFirst, world.CheckBeforeReset, world.SpinWait, world.StaticSplit, world.FalseSharing,
		)},
		flag("audit", "Count the hits that an exact pass finds and the workers miss."),
		Key{Name: "collisions", Type: Table, Keys: workerKeys, Help: "The collision worker."},
		Key{Name: "movement", Type: Table, Keys: workerKeys, Help: "The movement worker."},
	),
}

var workerKeys = []Key{
	{Name: "skip", Type: Integer, Max: 1e9, Usual: [2]float64{0, 30}, Default: NumberValue(0), Help: "Frames left out between two signals."},
	{Name: "priority", Type: Integer, Min: world.LowestPriority, Max: world.HighestPriority, Default: NumberValue(0), Help: "Priority of the worker's OS thread."},
	{Name: "cpu", Type: Integer, Min: -1e9, Max: 1e9, Usual: [2]float64{-1, float64(runtime.NumCPU() - 1)}, Default: NumberValue(-1), Help: "A core, or below 0 to leave it to the OS."},
}

// words declares a choice, of which the first is the default.
func words[Word ~string](name, help string, choices ...Word) Key {
	return Key{Name: name, Type: String, Words: wordsOf(choices...), Default: StringValue(string(choices[0])), Help: help}
}

func wordsOf[Word ~string](choices ...Word) (words []string) {
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return words
}

func flag(name, help string) Key {
	return Key{Name: name, Type: Boolean, Default: booleanValue(false), Help: help}
}

func positive(name string, byDefault float64, help string) Key {
	return Key{Name: name, Type: Number, Min: world.Smallest, Max: world.Largest, Default: NumberValue(byDefault), Help: help}
}

func notNegative(name, help string) Key {
	return Key{Name: name, Type: Number, Max: world.Largest, Default: NumberValue(0), Help: help}
}

// Engine returns the settings as the simulation takes them. Any functions among them must be this script's.
func (s *Script) Engine(settings Settings) (world.Settings, error) {
	s.curveFns = nil
	engine := world.Settings{
		Space: world.Space{
			Size:        settings.Get("world.size").Vector,
			Boundary:    world.Boundary(settings.Get("world.boundary").Text),
			Gravity:     settings.Get("world.gravity").Vector,
			G:           settings.Get("world.G").Number,
			SelfGravity: settings.Get("world.self_gravity").Bool,
			Dt:          settings.Get("world.dt").Number,
		},
		Responses: world.Responses{
			Default:         s.response(settings, Path{}),
			WallRestitution: settings.Get("response.wall_restitution").Number,
		},
		Collisions: world.Collisions{
			Search:      world.Search(settings.Get("collisions.search").Text),
			Rule:        world.Rule(settings.Get("collisions.rule").Text),
			VisibleOnly: settings.Get("collisions.visible_only").Bool,
			Range:       settings.Get("collisions.range").Number,
		},
		Threads: settings.threads(),
	}
	for path := range settings {
		if path.Paired {
			if engine.Responses.Between == nil {
				engine.Responses.Between = map[world.MaterialPair]world.Response{}
			}
			engine.Responses.Between[path.Between] = s.response(settings, path)
		}
	}
	if err := engine.Validate(); err != nil {
		return engine, err
	}
	return engine, s.checkCurves(settings)
}

// response returns the response for the pair of materials in path, if any.
func (s *Script) response(settings Settings, path Path) world.Response {
	get := func(name string) Value {
		path.Name = name
		return settings.of(path)
	}
	restitution := get("response.restitution")
	response := world.Response{Kind: world.Kind(get("response.kind").Text), Restitution: restitution.Number, Friction: get("response.friction").Number}
	if restitution.Type == Function {
		response.Curve = s.curve(restitution)
	}
	return response
}

func (s Settings) threads() world.Threads {
	worker := func(name string) world.Worker {
		whole := func(key string) int { return int(s.Get("threads." + name + "." + key).Number) }
		return world.Worker{Skip: whole("skip"), Priority: whole("priority"), CPU: whole("cpu")}
	}
	return world.Threads{
		Mode:       world.Mode(s.Get("threads.mode").Text),
		Workers:    int(s.Get("threads.workers").Number),
		Sync:       world.Sync(s.Get("threads.sync").Text),
		Fault:      world.Fault(s.Get("threads.fault").Text),
		Audit:      s.Get("threads.audit").Bool,
		Collisions: worker("collisions"),
		Movement:   worker("movement"),
	}
}
