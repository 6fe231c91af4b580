package api

import (
	"runtime"

	"rubble/engine/world"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/thread"
)

// largestWhole is the limit up to which a Lua number can hold every whole number.
const largestWhole = 1 << 53

var engineDefaults = world.DefaultSettings()

var settingEntries = []Entry{
	setting("world", "The box, the fields in it, the step and the seed.",
		Key{Name: "size", Type: Number | Vector, Min: world.Smallest, Max: world.Largest, Default: VectorValue(engineDefaults.Space.Size), Help: "Full extent of a box centred on the origin."},
		schema.Flag("flat", "Bodies stay at z = 0, a vector may have two numbers, and the camera looks straight on."),
		schema.Choice("boundary", "What the faces of the box do; open has no walls.", world.Reflect, world.Wrap, world.Open),
		Key{Name: "gravity", Type: Vector, Default: VectorValue(engineDefaults.Space.Gravity), Help: "Uniform acceleration."},
		Key{Name: "G", Type: Number, Default: NumberValue(engineDefaults.Space.G), Help: "Gravitational constant of the bodies that attract."},
		schema.Flag("self_gravity", "Every body attracts."),
		schema.Positive("dt", engineDefaults.Space.Dt, "Length of a step."),
		paceKey,
		historyKey,
		Key{Name: "seed", Type: Integer, Min: -largestWhole, Max: largestWhole, Usual: [2]float64{1, 100}, Default: NumberValue(1), Help: "Seeds math.random and the fields."},
	),
	setting("response", "What bodies do when they meet.",
		schema.Choice("kind", "Whether they bounce, become one or pass through each other.", world.Bounce, world.Merge, world.Ignore),
		Key{Name: "restitution", Type: Number | Function, Annotation: "number|fun(speed: number): number", Max: 1, Default: NumberValue(engineDefaults.Responses.Default.Restitution), Help: "Rebound speed over closing speed, or a function of the closing speed, clamped to 0..1."},
		schema.NotNegative("friction", "Coulomb's coefficient, walls included."),
		schema.NotNegative("rolling", "Rolling resistance: a torque of up to this times the smaller radius and the normal force, walls included."),
		Key{Name: "wall_restitution", Type: Number, Max: 1, Default: NumberValue(engineDefaults.Responses.WallRestitution), Help: "Restitution at the walls."},
		Key{Name: "between", Type: Pair, Help: "Two materials: the other keys then hold for that pair only."},
	),
	setting("collisions", "Which pairs are tested, and how.",
		schema.Choice("search", "How pairs are found.", world.Grid, world.AllPairs),
		schema.Choice("rule", "Swept finds the moment of impact; classic tests for overlap once a pass.", world.Swept, world.Classic),
		schema.Flag("visible_only", "Skip the bodies that are behind the camera."),
		Key{Name: "range", Type: Number, Min: world.Smallest, Max: world.Largest, Usual: [2]float64{1, 200}, Help: "Test only a cube of this half-width around the camera."},
	),
	setting("threads", "Which threads do the work, and how they are scheduled.",
		schema.Choice("mode", "Whether a frame waits for the workers, runs beside them, or does their work itself.", world.Lockstep, world.Async, world.Inline),
		Key{Name: "workers", Type: Integer, Min: 1, Max: world.MostWorkers, Usual: [2]float64{1, float64(max(8, min(runtime.NumCPU(), world.MostWorkers)))}, Help: "Threads that share one pass: by default the CPU count in lockstep, else 1."},
		schema.Choice("sync", "How the workers synchronise their use of the bodies in async mode.", world.NoSync, world.Mutex, world.PerBody, world.Snapshot),
		Key{Name: "fault", Type: String, Help: "Switches on a real defect in the workers, for teaching.", Words: schema.Words(
			world.TornWrite, world.LockOrder, world.SignalFirst, world.CheckBeforeReset, world.SpinWait, world.StaticSplit, world.FalseSharing,
			world.SameLockOrder, world.PaddedCounters,
		)},
		schema.Flag("audit", "Count the hits that an exact pass finds and the workers miss."),
		thread.ScheduleKey,
		Key{Name: "collisions", Type: Table, Keys: workerKeys, Help: "The collision worker."},
		Key{Name: "movement", Type: Table, Keys: workerKeys, Help: "The movement worker."},
	),
}

var workerKeys = []Key{
	{Name: "skip", Type: Integer, Max: 1e9, Usual: [2]float64{0, 30}, Default: NumberValue(0), Help: "Frames left out between two signals."},
	{Name: "priority", Type: Integer, Min: world.LowestPriority, Max: world.HighestPriority, Default: NumberValue(0), Help: "Priority of the worker's OS thread."},
	{Name: "cpu", Type: Integer, Min: -1e9, Max: 1e9, Usual: [2]float64{-1, float64(runtime.NumCPU() - 1)}, Default: NumberValue(-1), Help: "A core, or below 0 to leave it to the OS."},
}
