package api

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
)

var statsEntries = []Entry{
	{Name: "stats", Help: "Measures the run as it is now.", Results: []Key{{Name: "stats", Type: Table, Class: "stats"}}, run: stats},
	{Name: "stats", Kind: Class, Help: "What stats() returns: a table that does not change afterwards.", Fields: statsKeys},
}

var statsKeys = []Key{
	{Name: "frame", Type: Integer, Help: "Steps completed, so 0 in the first update."},
	{Name: "time", Type: Number, Help: "Time in the world."},
	{Name: "bodies", Type: Integer, Help: "How many there are."},
	{Name: "collisions", Type: Integer, Help: "Hits between bodies since the start."},
	{Name: "wall_hits", Type: Integer, Help: "Bounces off the box since the start."},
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
		{Name: "deadlocks", Type: Integer, Help: "Deadlocks and hung joins that the watchdog broke."},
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
	{Name: "priority", Type: Integer, Help: "As the OS granted it."},
	{Name: "cpu", Type: Integer, Help: "As the OS granted it."},
	{Name: "lost_signals", Type: Integer, Help: "Signals that came during a pass."},
	{Name: "pair_tests", Type: Integer, Help: "Pairs that its last pass looked at."},
	{Name: "cpu_ms", Type: Number, Help: "CPU time of all its threads. A restart does not clear it."},
	{Name: "threads", Type: Table, Annotation: "{ name: string, busy_ms: number, cpu_ms: number }[]", Help: "A list of { name, busy_ms, cpu_ms }: its own thread, then its helpers."},
}

func stats(c call) int {
	now := c.stage.Stats()
	t := c.record(
		named{"frame", lua.LNumber(now.Frame)}, named{"time", lua.LNumber(now.Time)}, named{"bodies", lua.LNumber(now.Bodies)},
		named{"collisions", lua.LNumber(now.Collisions)}, named{"wall_hits", lua.LNumber(now.WallHits)},
		named{"kinetic_energy", lua.LNumber(now.KineticEnergy)}, named{"momentum", c.newVec3(now.Momentum)},
		named{"center_of_mass", c.newVec3(now.CenterOfMass)}, named{"virial", lua.LNumber(now.Virial)},
		named{"reloads", lua.LNumber(now.Reloads)}, named{"step_ms", lua.LNumber(now.StepMs)}, named{"frame_ms", lua.LNumber(now.FrameMs)},
		named{"threads", c.record(
			named{"collisions", c.workerStats(now.Threads.Collisions)}, named{"movement", c.workerStats(now.Threads.Movement)},
		)},
		named{"races", c.races(now.Races)}, named{"cores", lua.LNumber(now.Cores)}, named{"real_time", lua.LNumber(now.RealTime)},
	)
	t.Metatable = c.statsMeta
	return c.result(t)
}

func (s *Script) races(races sim.Races) *lua.LTable {
	return s.record(
		named{"torn_reads", lua.LNumber(races.TornReads)}, named{"lost_updates", lua.LNumber(races.LostUpdates)},
		named{"lock_waits", lua.LNumber(races.LockWaits)}, named{"deadlocks", lua.LNumber(races.Deadlocks)},
		named{"missed_hits", lua.LNumber(races.MissedHits)},
	)
}

func (s *Script) workerStats(worker sim.WorkerStats) *lua.LTable {
	threads := s.box.L.CreateTable(len(worker.Threads), 0)
	for _, thread := range worker.Threads {
		threads.Append(s.record(
			named{"name", lua.LString(thread.Name)}, named{"busy_ms", lua.LNumber(thread.BusyMs)}, named{"cpu_ms", lua.LNumber(thread.CPUMs)},
		))
	}
	return s.record(
		named{"signals", lua.LNumber(worker.Signals)}, named{"passes", lua.LNumber(worker.Passes)},
		named{"pass_ms", lua.LNumber(worker.PassMs)}, named{"wait_ms", lua.LNumber(worker.WaitMs)},
		named{"priority", lua.LNumber(worker.Priority)}, named{"cpu", lua.LNumber(worker.CPU)},
		named{"lost_signals", lua.LNumber(worker.LostSignals)}, named{"pair_tests", lua.LNumber(worker.PairTests)},
		named{"cpu_ms", lua.LNumber(worker.CPUMs)}, named{"threads", threads},
	)
}

type named struct {
	name  string
	value lua.LValue
}

// record returns a table that pairs() visits in the order given.
func (s *Script) record(fields ...named) *lua.LTable {
	t := s.box.NewRecord(len(fields))
	for _, field := range fields {
		t.RawSetString(field.name, field.value)
	}
	return t
}

// newStatsMeta turns a misspelt field into an error, where a plain table would give nil.
func (s *Script) newStatsMeta() *lua.LTable {
	return s.newMeta(classOf("stats"), map[string]func(call) int{"__index": func(c call) int {
		if c.L.Get(2).Type() == lua.LTString {
			c.raise("%s", unknownName("stats()", "field", c.L.Get(2), keyNames(statsKeys)))
		}
		return 0
	}})
}
