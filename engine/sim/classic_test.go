package sim_test

import (
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"rubble/engine/sim"
)

func waitUntil(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); runtime.Gosched() {
		if time.Since(start) > time.Minute {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func inAsync(c *sim.Settings) { c.Threads.Mode = sim.Async }

// runAwaited steps in async mode, and after each frame lets the mover and then the collision worker do one whole pass.
func (s scene) runAwaited(steps int) {
	s.t.Helper()
	workers := []sim.WorkerName{sim.MovementWorker, sim.CollisionWorker}
	for range steps {
		for _, name := range workers {
			if _, err := s.Hold(name); err != nil {
				s.t.Fatal(err)
			}
		}
		s.run(1)
		for _, name := range workers {
			s.advance(name, "wait")
		}
	}
}

func headOn(s scene, gap, closing float64) sim.ID {
	s.add(sim.Body{Pos: v(gap/2, 0, 0), Vel: v(-closing/2, 0, 0), Radius: 1})
	return s.add(sim.Body{Pos: v(-gap/2, 0, 0), Vel: v(closing/2, 0, 0), Radius: 1})
}

func TestClassicRuleHasItsFaults(t *testing.T) {
	classic := func(c *sim.Settings) { c.Collisions.Rule, c.Collisions.Search = sim.Classic, sim.AllPairs }
	for name, test := range map[string]struct {
		change       func(*sim.Settings)
		gap, closing float64
		hits         float64
	}{
		"a slow pair is found":            {func(c *sim.Settings) { c.Threads.Collisions.Skip = 5 }, 6, 10, 1},
		"a throttled fast pair tunnels":   {func(c *sim.Settings) { c.Threads.Collisions.Skip = 5 }, 4.6, 30, 0},
		"the look-ahead rejects a pair":   {func(c *sim.Settings) { c.Space.Dt = 1.0 / 30 }, 1.5, 120, 0},
		"the same at a shorter step hits": {func(c *sim.Settings) { c.Space.Dt = 1.0 / 120 }, 1.5, 120, 1},
	} {
		s := newScene(t, func(c *sim.Settings) { classic(c); test.change(c); c.Space.Boundary = sim.Open })
		headOn(s, test.gap, test.closing)
		s.runFor(1)
		near(t, name+": hits", float64(s.Stats().Collisions), test.hits, 0)
	}
}

func TestCameraChangesThePhysics(t *testing.T) {
	for _, rule := range []sim.Collisions{{Search: sim.Grid, Rule: sim.Swept}, {Search: sim.AllPairs, Rule: sim.Classic}, {Search: sim.Grid, Rule: sim.Classic}} {
		for name, test := range map[string]struct {
			visibleOnly bool
			within      float64
			view        sim.Viewpoint
			hits        float64
		}{
			"looked at":        {true, 0, sim.Viewpoint{Position: v(0, 0, 30), Direction: v(0, 0, -1)}, 1},
			"looked away from": {true, 0, sim.Viewpoint{Position: v(0, 0, 30), Direction: v(0, 0, 1)}, 0},
			"within range":     {false, 31, sim.Viewpoint{Position: v(0, 30, 30)}, 1},
			"out of range":     {false, 29, sim.Viewpoint{Position: v(0, 0, 30)}, 0},
		} {
			s := newScene(t, func(c *sim.Settings) {
				c.Collisions = rule
				c.Collisions.VisibleOnly, c.Collisions.Range = test.visibleOnly, test.within
			})
			headOn(s, 4, 5)
			s.SetViewpoint(sim.Viewpoint{Position: v(0, 0, 1e3), Direction: v(0, 0, 1)})
			s.run(5)
			s.SetViewpoint(test.view)
			s.runFor(1)
			near(t, string(rule.Rule)+", "+name+": hits", float64(s.Stats().Collisions), test.hits, 0)
		}
	}
}

func TestThrottleHoldsInEveryMode(t *testing.T) {
	for _, mode := range []sim.Mode{sim.Inline, sim.Lockstep, sim.Async} {
		s := newScene(t, func(c *sim.Settings) {
			c.Space.Size, c.Threads.Mode, c.Threads.Collisions.Skip, c.Threads.Movement.Skip = cube(4), mode, 5, 2
		})
		probe := s.add(sim.Body{Vel: v(6, 0, 0)})
		s.run(18)
		if stats := s.Stats().Threads; stats.Collisions.Signals != 3 || stats.Movement.Signals != 6 {
			t.Errorf("%s: %+v", mode, stats)
		}
		s.Close()
		nearVec(t, string(mode)+": position after a wall", s.get(probe).Pos, v(1.2, 0, 0), 1e-12)
	}
}

func TestAsyncModeRespondsAndReportsHits(t *testing.T) {
	for _, collisions := range []sim.Collisions{{Search: sim.Grid, Rule: sim.Swept}, {Search: sim.AllPairs, Rule: sim.Classic}} {
		s := newScene(t, func(c *sim.Settings) { inAsync(c); c.Collisions = collisions })
		s.Record(true, true)
		id := headOn(s, 2.05, 1)
		var hits []sim.Hit
		for len(hits) == 0 && s.Frame() < 100 {
			s.runAwaited(1)
			hits = append(hits, s.Hits()...)
		}
		near(t, "velocity", s.get(id).Vel.X, -0.5, 1e-12)
		if len(hits) != 1 || hits[0].B != id || hits[0].Speed != 1 {
			t.Errorf("the hits are %+v", hits)
		}
	}
}

func TestAsyncModeMergesFallsAndRests(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		inAsync(c)
		c.Space.Size, c.Space.Gravity, c.Responses.Default.Kind, c.Responses.WallRestitution = cube(6), earth, sim.Merge, 0.3
	})
	headOn(s, 1.9, 0)
	s.runAwaited(150)
	if s.Len() != 1 {
		t.Fatalf("%d bodies are left", s.Len())
	}
	body := s.bodies()[0]
	near(t, "mass", body.Mass, 2, 0)
	near(t, "height", body.Pos.Y, body.Radius-3, 1e-9)
	nearVec(t, "velocity", body.Vel, sim.Vec3{}, 1e-9)
}

// The pass is held for as long as the test likes, which stands for any slow one.
func TestSlowAsyncPassLeavesTheFramesAlone(t *testing.T) {
	var entered atomic.Bool
	release := make(chan struct{})
	s := newScene(t, func(c *sim.Settings) {
		inAsync(c)
		c.Responses.Default.Curve = &sim.Curve{Concurrent: true, At: func(float64) (float64, error) {
			entered.Store(true)
			<-release
			return 1, nil
		}}
	})
	defer close(release)
	headOn(s, 1.9, 0.001)
	probe := s.add(sim.Body{Pos: v(0, 9, 0), Vel: v(0, 0, 0.001)})
	s.run(1)
	waitUntil(t, "the pass is under way", entered.Load)
	s.run(120)
	// Not even replacing the busy worker waits for it.
	s.configure(func(c *sim.Settings) { c.Threads.Collisions.Priority, c.Threads.Workers = -1, 2 })
	waitUntil(t, "the mover has kept pace", func() bool {
		s.run(1)
		return s.get(probe).Pos.Z > 0.002
	})
	if stats := s.Stats().Threads.Collisions; stats.Passes != 0 || stats.Signals < 122 {
		t.Errorf("the held worker shows %+v", stats)
	}
}

func TestEverySettingChangesInARunningField(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Space.Boundary = cube(18), sim.Wrap })
	s.lattice(12, 1.5, 1)
	modes := []sim.Mode{sim.Async, sim.Async, sim.Lockstep, sim.Inline, sim.Async}
	for i := range 40 {
		s.configure(func(c *sim.Settings) {
			c.Threads.Mode, c.Threads.Workers = modes[i%len(modes)], 1+i%3
			c.Threads.Collisions, c.Threads.Movement = sim.Worker{Skip: i % 2, Priority: -(i % 3), CPU: -1}, sim.Worker{Skip: i % 3, CPU: -1}
		})
		id := s.add(sim.Body{Pos: v(0, 0, 0), Radius: 0.1})
		s.run(3)
		s.Remove(id)
	}
	if stats := s.Stats(); stats.Bodies != 12*12*12 || stats.Frame != 120 || stats.Collisions == 0 || !stats.Momentum.InRange() {
		t.Errorf("after all the changes: %+v", stats)
	}
}

func TestResetRepeatsTheRun(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Threads.Mode = cube(8), sim.Lockstep })
	var hashes [2]string
	for i := range hashes {
		s.Reset()
		s.lattice(5, 1.5, 1)
		s.run(30)
		hashes[i] = s.Hash()
	}
	if stats := s.Stats(); hashes[0] != hashes[1] || stats.Frame != 30 || stats.Threads.Movement.Passes != 30 || s.NextID() != 251 {
		t.Errorf("hashes %v, next id %d, %+v", hashes, s.NextID(), stats)
	}
}
