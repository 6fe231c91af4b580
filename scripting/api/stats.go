package api

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/thread"
	"rubble/scripting/api/vec3"
	"rubble/scripting/sandbox"
)

var statsEntries = []Entry{
	{Name: "stats", Help: "Measures the run as it is now.", Results: []Key{{Name: "stats", Type: Table, Class: "stats"}}},
	{Name: "stats", Kind: Class, Help: "What stats() returns: a table that does not change afterwards.", Fields: statsKeys},
}

var statsKeys = []Key{
	{Name: "frame", Type: Integer, Help: "Steps completed, so 0 in the first update."},
	{Name: "time", Type: Number, Help: "Time in the world."},
	{Name: "bodies", Type: Integer, Help: "How many there are."},
	{Name: "collisions", Type: Integer, Help: "Hits between bodies since the start."},
	{Name: "wall_hits", Type: Integer, Help: "Bounces off the box and the walls since the start."},
	{Name: "kinetic_energy", Type: Number, Help: "Of all bodies."},
	{Name: "momentum", Type: Vector, Help: "Of all bodies."},
	{Name: "center_of_mass", Type: Vector, Help: "Of all bodies."},
	{Name: "virial", Type: Number, Help: "Sum over all hits of impulse times centre distance."},
	{Name: "reloads", Type: Integer, Help: "Reloads that succeeded."},
	{Name: "step_ms", Type: Number, Help: "How long the last step took."},
	{Name: "frame_ms", Type: Number, Help: "How long the last frame took, hooks included and waiting left out."},
	{Name: "threads", Type: Table, Help: "The two workers.", Keys: []Key{
		{Name: "collisions", Type: Table, Keys: workerStatsKeys, Help: "The collision worker."},
		{Name: "movement", Type: Table, Keys: workerStatsKeys, Help: "The movement worker."},
	}},
	{Name: "races", Type: Table, Help: "What has gone wrong between threads since the start.", Keys: []Key{
		{Name: "torn_reads", Type: Integer, Help: "Velocities read half old and half new."},
		{Name: "lost_updates", Type: Integer, Help: "Velocities overwritten by a thread that had not seen them."},
		{Name: "lock_waits", Type: Integer, Help: "How often a thread found a lock taken."},
		{Name: "deadlocks", Type: Integer, Help: "Deadlocks and hung joins that the watchdog broke, and deadlocks of the script's own threads."},
		{Name: "data_races", Type: Integer, Help: "Pairs of lines between which the script's own threads have had a data race."},
		{Name: "missed_hits", Type: Integer, Help: "Pairs that passed through each other; counted only under threads { audit = true }."},
	}},
	{Name: "cores", Type: Integer, Help: "How many threads can run at once."},
	{Name: "real_time", Type: Number, Help: "Seconds on the clock since the start."},
}

var workerStatsKeys = []Key{
	{Name: "signals", Type: Integer, Help: "How often it was signalled."},
	{Name: "passes", Type: Integer, Help: "How many passes it finished."},
	{Name: "pass_ms", Type: Number, Help: "How long its last pass took."},
	{Name: "wait_ms", Type: Number, Help: "How long it waited."},
	{Name: "priority", Type: Integer, Help: "The priority that the OS granted."},
	{Name: "cpu", Type: Integer, Help: "The core that the OS granted."},
	{Name: "lost_signals", Type: Integer, Help: "Signals that came during a pass."},
	{Name: "pair_tests", Type: Integer, Help: "Pairs that its last pass looked at."},
	{Name: "cpu_ms", Type: Number, Help: "CPU time of all its threads. A restart does not clear it."},
	{Name: "threads", Type: Table, Annotation: "{ name: string, busy_ms: number, cpu_ms: number }[]", Help: "A list of { name, busy_ms, cpu_ms }: its own thread, then its helpers."},
}

// statistics implements stats().
type statistics struct {
	stage   Stage
	threads *thread.Group
	vectors *vec3.Class
	meta    *lua.LTable // makes a misspelt field an error, where a plain table would give nil
}

func newStatistics(b *bind.Binder, stage Stage, vectors *vec3.Class) *statistics {
	return &statistics{stage: stage, vectors: vectors, meta: b.Metatable(declared("stats"), map[string]bind.Func{"__index": func(c call) {
		if c.L.Get(2).Type() == lua.LTString {
			c.Raise("%s", schema.UnknownName("stats()", "field", c.L.Get(2), schema.KeyNames(statsKeys)))
		}
		c.Return(lua.LNil)
	}})}
}

func (s *statistics) measure(c call) {
	now, state, own := s.stage.Stats(), c.Sandbox, s.threads.Findings()
	t := record(state,
		number("frame", now.Frame), number("time", now.Time), number("bodies", now.Bodies),
		number("collisions", now.Collisions), number("wall_hits", now.WallHits),
		number("kinetic_energy", now.KineticEnergy), named{"momentum", s.vectors.New(now.Momentum)},
		named{"center_of_mass", s.vectors.New(now.CenterOfMass)}, number("virial", now.Virial),
		number("reloads", now.Reloads), number("step_ms", now.StepMs), number("frame_ms", now.FrameMs),
		named{"threads", record(state,
			named{"collisions", workerStats(state, now.Threads.Collisions)},
			named{"movement", workerStats(state, now.Threads.Movement)},
		)},
		named{"races", record(state,
			number("torn_reads", now.Races.TornReads), number("lost_updates", now.Races.LostUpdates),
			number("lock_waits", now.Races.LockWaits), number("deadlocks", now.Races.Deadlocks+own.Deadlocks),
			number("data_races", own.DataRaces), number("missed_hits", now.Races.MissedHits),
		)},
		number("cores", now.Cores), number("real_time", now.RealTime),
	)
	t.Metatable = s.meta
	c.Return(t)
}

func workerStats(state *sandbox.State, w sim.WorkerStats) *lua.LTable {
	threads := state.L.CreateTable(len(w.Threads), 0)
	for _, t := range w.Threads {
		threads.Append(record(state, named{"name", lua.LString(t.Name)}, number("busy_ms", t.BusyMs), number("cpu_ms", t.CPUMs)))
	}
	return record(state,
		number("signals", w.Signals), number("passes", w.Passes), number("pass_ms", w.PassMs), number("wait_ms", w.WaitMs),
		number("priority", w.Priority), number("cpu", w.CPU), number("lost_signals", w.LostSignals),
		number("pair_tests", w.PairTests), number("cpu_ms", w.CPUMs), named{"threads", threads},
	)
}

func number[N int | int64 | uint64 | float64](name string, n N) named {
	return named{name, lua.LNumber(n)}
}

type named struct {
	name  string
	value lua.LValue
}

// record returns a table that pairs() visits in the order given.
func record(state *sandbox.State, fields ...named) *lua.LTable {
	t := state.NewRecord(len(fields))
	for _, field := range fields {
		t.RawSetString(field.name, field.value)
	}
	return t
}
