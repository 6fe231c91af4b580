package sim_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/worker/lab"
)

var guards = []sim.Sync{sim.NoSync, sim.Mutex, sim.PerBody, sim.Snapshot}

// bench is two bodies that touch and approach, with both workers held and signalled.
type bench struct {
	scene
	a, b sim.ID
}

func newBench(t *testing.T, sync sim.Sync, fault sim.Fault) bench {
	t.Helper()
	s := newScene(t, func(c *sim.Settings) { inAsync(c); c.Threads.Sync, c.Threads.Fault = sync, fault })
	b := bench{s, s.add(sim.Body{Vel: v(1, 1, 1)}), s.add(sim.Body{Pos: v(0.55, 0.55, 0.55)})}
	for _, name := range []sim.WorkerName{sim.CollisionWorker, sim.MovementWorker} {
		if _, err := s.Hold(name); err != nil {
			t.Fatal(err)
		}
	}
	s.run(1)
	if sync == sim.Snapshot {
		b.advance(sim.MovementWorker, frame.PointWait) // makes the first snapshot
		s.run(1)
	}
	return b
}

func (s scene) advance(name sim.WorkerName, until sim.Point) sim.Hold {
	s.t.Helper()
	place, err := s.Advance(name, until)
	if err != nil {
		s.t.Fatal(err)
	}
	return place
}

func TestHeldWorkerVisitsEachPoint(t *testing.T) {
	b := newBench(t, sim.PerBody, sim.TornWrite)
	var visited []sim.Point
	for range 8 {
		visited = append(visited, b.advance(sim.CollisionWorker, "").Point)
	}
	if want := []sim.Point{"lock", "read", "write_back", "half_written", "half_written", "reset", "check_stop", "wait"}; !slices.Equal(visited, want) {
		t.Errorf("visited %v, want %v", visited, want)
	}
	b.configure(func(c *sim.Settings) { c.Threads.Mode = sim.Lockstep })
	if _, err := b.Hold(sim.CollisionWorker); !errors.Is(err, sim.ErrNotAsync) {
		t.Errorf("holding in lockstep gave %v", err)
	}
	b.run(1)
}

func TestUpdateIsLostOnlyWithoutAGuard(t *testing.T) {
	for _, sync := range guards {
		b := newBench(t, sync, "")
		b.advance(sim.CollisionWorker, frame.PointWriteBack)
		err := b.Push(b.a, v(0, 0, -5))
		if locks := sync == sim.Mutex || sync == sim.PerBody; locks != errors.Is(err, lab.ErrHolderPaused) {
			t.Fatalf("%s: the push gave %v", sync, err)
		}
		b.advance(sim.CollisionWorker, frame.PointWait)
		if err != nil {
			if err := b.Push(b.a, v(0, 0, -5)); err != nil {
				t.Fatal(err)
			}
		}
		b.advance(sim.MovementWorker, frame.PointWait)
		stats, lost, momentum := b.Stats(), 0.0, v(1, 1, -4)
		if sync == sim.NoSync {
			lost, momentum = 1, v(1, 1, 1)
		}
		near(t, string(sync)+": lost updates", float64(stats.Races.LostUpdates), lost, 0)
		nearVec(t, string(sync)+": momentum", stats.Momentum, momentum, 1e-12)
		nearVec(t, string(sync)+": the second body's velocity", b.get(b.b).Vel, v(1, 1, 1), 1e-12)
	}
}

func TestReadIsTornOnlyWithoutAGuard(t *testing.T) {
	for _, sync := range guards[:3] {
		b := newBench(t, sync, sim.TornWrite)
		b.advance(sim.CollisionWorker, frame.PointHalfWritten)
		mover := b.advance(sim.MovementWorker, frame.PointWait)
		if blocked := mover.Blocked.From == "collisions"; blocked == (sync == sim.NoSync) {
			t.Errorf("%s: the mover is at %+v", sync, mover)
		}
		b.advance(sim.CollisionWorker, frame.PointWait)
		if sync == sim.NoSync {
			// The new x, and the old y and z.
			nearVec(t, "the way that the body went", b.get(b.a).Pos.Scale(60), v(0, 1, 1), 1e-12)
		}
		if races := b.Stats().Races; (races.TornReads == 1) != (sync == sim.NoSync) || (races.LockWaits == 1) == (sync == sim.NoSync) {
			t.Errorf("%s: %+v", sync, races)
		}
	}
}

func TestOppositeLockOrderDeadlocks(t *testing.T) {
	for _, fault := range []sim.Fault{sim.LockOrder, ""} {
		b := newBench(t, sim.PerBody, fault)
		b.advance(sim.CollisionWorker, frame.PointLock)
		b.advance(sim.MovementWorker, frame.PointWait)
		b.advance(sim.CollisionWorker, frame.PointWait)
		notices := strings.Join(b.Notices(), "\n")
		if fault == "" {
			near(t, "deadlocks in the right order", float64(b.Stats().Races.Deadlocks), 0, 0)
			continue
		}
		want := "collisions waits for the lock of body 2 from movement; movement waits for the lock of body 1 from collisions"
		if b.Stats().Races.Deadlocks != 1 || !strings.Contains(notices, want) {
			t.Errorf("%+v, and the notices are %q", b.Stats().Races, notices)
		}
		b.configure(func(c *sim.Settings) { c.Threads.Fault = "" })
		b.Release(sim.CollisionWorker)
		b.Release(sim.MovementWorker)
		waitUntil(t, "the new workers answer the pair", func() bool {
			b.configure(func(c *sim.Settings) { c.Space.Dt = 1e-9 })
			b.run(1)
			return b.Stats().Collisions > 0
		})
		nearVec(t, "the second body's velocity after the recovery", b.get(b.b).Vel, v(1, 1, 1), 1e-12)
	}
}

func TestStopIsLostOnlyWithAFault(t *testing.T) {
	for fault, want := range map[sim.Fault]float64{"": 0, sim.CheckBeforeReset: 1} {
		b := newBench(t, sim.NoSync, fault)
		b.advance(sim.CollisionWorker, frame.PointReset)
		if err := b.Replace(sim.CollisionWorker); err != nil {
			t.Fatal(err)
		}
		b.advance(sim.CollisionWorker, frame.PointWait)
		near(t, "hung joins with fault "+string(fault), float64(b.Stats().Races.Deadlocks), want, 0)
	}
	// The dawdle in Stop makes the hang likely, not certain.
	s := newScene(t, func(c *sim.Settings) { inAsync(c); c.Threads.Fault = sim.SignalFirst })
	waitUntil(t, "a join hangs", func() bool {
		if err := s.Replace(sim.MovementWorker); err != nil {
			t.Fatal(err)
		}
		return s.Stats().Races.Deadlocks > 0
	})
	if got := s.LatestDeadlock().String(); !strings.Contains(got, "waits for an exit from movement") {
		t.Errorf("the report is %q", got)
	}
}

func crowded(t *testing.T, threads func(*sim.Threads)) scene {
	t.Helper()
	s := newScene(t, func(c *sim.Settings) {
		c.Space.Size, c.Space.Boundary, c.Threads.Mode = cube(11*1.05), sim.Wrap, sim.Async
		threads(&c.Threads)
	})
	s.lattice(11, 1.05, 2)
	return s
}

func TestGuardsKeepMomentumAgainstASecondWriter(t *testing.T) {
	for _, sync := range guards[1:] {
		for _, workers := range []int{1, 3} {
			s := crowded(t, func(c *sim.Threads) { c.Sync, c.Workers, c.Fault = sync, workers, sim.TornWrite })
			want := s.Stats().Momentum
			for frame := 0; s.Stats().Threads.Collisions.Passes < 4 || s.Stats().Collisions == 0; frame++ {
				for id := sim.ID(1 + frame%7); id <= 1331; id += 7 {
					if err := s.Push(id, v(0.001, 0, 0)); err != nil {
						t.Fatal(err)
					}
					want.X += 0.001
				}
				s.run(1)
			}
			s.Close()
			stats := s.Stats()
			nearVec(t, string(sync)+": momentum", stats.Momentum, want, 1e-7)
			if stats.Races.LostUpdates+stats.Races.TornReads+stats.Races.Deadlocks > 0 {
				t.Errorf("%s with %d workers: %d hits, %+v", sync, workers, stats.Collisions, stats.Races)
			}
		}
	}
}

func TestNoFaultHangsTheProgram(t *testing.T) {
	s := crowded(t, func(*sim.Threads) {})
	faults := []sim.Fault{sim.TornWrite, sim.LockOrder, sim.SignalFirst, sim.CheckBeforeReset, sim.SpinWait, sim.StaticSplit, sim.FalseSharing}
	for i := range 2 * len(faults) * len(guards) {
		s.configure(func(c *sim.Settings) {
			c.Threads.Fault, c.Threads.Sync, c.Threads.Workers = faults[i%len(faults)], guards[i%len(guards)], 1+i%3
			c.Threads.Mode = []sim.Mode{sim.Async, sim.Async, sim.Async, sim.Lockstep, sim.Async}[i%5]
		})
		id := s.add(sim.Body{Radius: 0.1})
		s.run(2)
		if err := s.Push(id, v(1, 0, 0)); err != nil {
			t.Fatal(err)
		}
		s.Remove(id)
	}
	s.Close()
	if math.IsNaN(s.Stats().KineticEnergy) || s.Len() != 1331 {
		t.Errorf("afterwards: %+v", s.Stats())
	}
}

func TestFaultsOfSpeedChangeNoResult(t *testing.T) {
	var want string
	for _, fault := range []sim.Fault{"", sim.SpinWait, sim.StaticSplit, sim.FalseSharing} {
		s := crowded(t, func(c *sim.Threads) { c.Mode, c.Workers, c.Fault = sim.Lockstep, 3, fault })
		s.configure(func(c *sim.Settings) { c.Collisions.Search, c.Collisions.Rule = sim.AllPairs, sim.Classic })
		s.run(3)
		if fault == "" {
			want = s.Hash()
		}
		if tests := s.Stats().Threads.Collisions.PairTests; s.Hash() != want || tests != 1331*1330/2 {
			t.Errorf("%s: hash %s, want %s; %d pair tests", fault, s.Hash(), want, tests)
		}
		s.Close()
	}
}

func TestNoFaultChangesALockstepResult(t *testing.T) {
	var want string
	for _, fault := range []sim.Fault{"", sim.TornWrite, sim.LockOrder, sim.SignalFirst, sim.CheckBeforeReset} {
		s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Threads.Mode, c.Threads.Fault = cube(6), sim.Lockstep, fault })
		s.Reset() // stops workers that have never had a pass
		s.lattice(4, 1.2, 2)
		for workers := range 3 {
			s.configure(func(c *sim.Settings) { c.Threads.Workers = 1 + workers })
			s.run(3)
		}
		s.Close()
		if fault == "" {
			want = s.Hash()
		} else if s.Hash() != want {
			t.Errorf("%s changes the hash", fault)
		}
	}
}

func TestSpinningThreadsUseCPUWhileIdle(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { inAsync(c); c.Threads.Fault = sim.SpinWait })
	waitUntil(t, "the idle worker has burnt 20 ms", func() bool { return s.Stats().Threads.Movement.CPUMs > 20 })
	near(t, "busy time", s.Stats().Threads.Movement.Threads[0].BusyMs, 0, 0)
}

func TestAuditCountsOnlyRealMisses(t *testing.T) {
	for name, test := range map[string]struct {
		change  func(*sim.Settings)
		closing float64
		missed  float64
	}{
		"swept":            {func(*sim.Settings) {}, 30, 0},
		"late but found":   {func(c *sim.Settings) { c.Collisions.Rule, c.Threads.Collisions.Skip = sim.Classic, 5 }, 10, 0},
		"tunnelled":        {func(c *sim.Settings) { c.Collisions.Rule, c.Threads.Collisions.Skip = sim.Classic, 5 }, 30, 1},
		"within one frame": {func(c *sim.Settings) { c.Collisions.Rule = sim.Classic }, 1000, 1},
		"ignored":          {func(c *sim.Settings) { c.Responses.Default.Kind = sim.Ignore }, 30, 0},
	} {
		s := newScene(t, func(c *sim.Settings) { c.Space.Boundary, c.Threads.Audit = sim.Open, true; test.change(c) })
		headOn(s, max(4.6, test.closing/40), test.closing)
		s.run(60)
		near(t, name+": missed hits", float64(s.Stats().Races.MissedHits), test.missed, 0)
	}
	gas := crowded(t, func(c *sim.Threads) { c.Mode, c.Audit = sim.Inline, true })
	gas.run(10)
	if stats := gas.Stats(); stats.Races.MissedHits != 0 || len(gas.Hits()) != 0 {
		t.Errorf("an exact gas missed %d of %d hits, and kept %d unasked", stats.Races.MissedHits, stats.Collisions, len(gas.Hits()))
	}
}

func TestTimelineShowsPassesBlocksAndLostSignals(t *testing.T) {
	b := newBench(t, sim.Mutex, "")
	b.advance(sim.CollisionWorker, frame.PointRead)
	b.advance(sim.MovementWorker, "")
	b.run(1)
	lanes := b.Timeline(nil, 0)
	last := func(marks []frame.Mark) frame.Activity { return marks[len(marks)-1].Activity }
	if len(lanes) != 3 || lanes[1].Name != "collisions" || last(lanes[1].Marks) != frame.Held || last(lanes[2].Marks) != frame.Blocked {
		t.Fatalf("the lanes are %+v", lanes)
	}
	if !slices.ContainsFunc(lanes[0].Marks, func(m frame.Mark) bool { return m.Activity == frame.Waiting }) {
		t.Errorf("the main loop never waited for the workers that it stepped: %+v", lanes[0].Marks)
	}
	if signals := lanes[1].Signals; len(signals) != 2 || last(signals) != frame.SignalLost || b.Stats().Threads.Collisions.LostSignals != 1 {
		t.Errorf("the signals are %+v", signals)
	}
	if later := b.Timeline(lanes, b.Now()); len(later[1].Marks) != 1 || len(later[1].Signals) != 0 {
		t.Errorf("since now there is %+v", later[1])
	}
}

func TestAHelperThatHasLeftKeepsItsLaneAndItsCPUTime(t *testing.T) {
	s := crowded(t, func(c *sim.Threads) { c.Mode, c.Workers = sim.Lockstep, 2 })
	s.run(5)
	before, settings := s.Stats().Threads.Collisions, s.Settings()
	settings.Threads.Mode = sim.Inline
	if err := s.Configure(settings); err != nil {
		t.Fatal(err)
	}
	if after := s.Stats().Threads.Collisions; after.CPUMs < before.CPUMs || len(after.Threads) != 0 {
		t.Errorf("the CPU time went from %v to %v ms, with the threads %v", before.CPUMs, after.CPUMs, after.Threads)
	}
	if past, present := len(s.Timeline(nil, 0)), len(s.Timeline(nil, s.Now())); past != 5 || present != 1 {
		t.Errorf("there are %d lanes since the start, and %d since now", past, present)
	}
}

func TestPanicOnAWorkerIsAnError(t *testing.T) {
	s := crowded(t, func(c *sim.Threads) { c.Mode, c.Workers = sim.Lockstep, 2 })
	s.SetForces([]sim.Force{{Concurrent: true, Apply: func(*sim.Batch) error { panic("broken force") }}})
	if err := s.Step(); err == nil || !strings.Contains(err.Error(), "broken force") {
		t.Errorf("Step gave %v", err)
	}
}
