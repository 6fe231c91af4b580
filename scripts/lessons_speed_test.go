package scripts_test

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"rubble/engine/sim"
	"rubble/engine/worker"
	"rubble/engine/worker/lab"
	"rubble/engine/worker/osthread"
	"rubble/engine/world"
	"rubble/scripting/scenario"
)

// The lessons on speed are tested by what they count. What they time is in BenchmarkLessons.

func TestOnlyAWorkerLetsFramesGoOnDuringAPass(t *testing.T) {
	const tested = "frames with a collision pass"
	play(t, "01-worker", "mode=inline", "count=200").want(tested, 100)

	endless := write(t, "endless.lua", `return function() return { update = function()
		hold("collisions")
		if stats().frame == 1 then advance("collisions", "reset") end
	end } end`)
	r := open(t, "01-worker", scenario.Options{FPS: hurried, Use: []string{endless}}, "mode=async", "count=200").toTheEnd()
	r.want(tested, 100.0/40)
}

// The machine is made up here: the threads have been on their cores for a given share of the time.
func TestABusyMachineIsOwnedUpTo(t *testing.T) {
	const machine = `local real_stats = stats
		function stats()
			local now = real_stats()
			local worker = now.threads.collisions
			worker.pass_ms, worker.cpu_ms = 1, %v * worker.passes
			for _, own in ipairs(worker.threads) do own.busy_ms, own.cpu_ms = worker.passes, worker.cpu_ms end
			return now
		end
		`
	for _, lesson := range [][2]string{{"01-worker", "mode=inline"}, {"01-worker", "mode=async"}, {"03-amdahl", "workers=1"}} {
		for share, busy := range map[float64]bool{1: false, 0.5: true} {
			path := write(t, "main.lua", fmt.Sprintf(machine, share)+read(t, "lessons/"+lesson[0]+".lua"))
			if r := play(t, path, lesson[1], "count=100"); r.hasCaveat("busy") != busy {
				t.Errorf("%v with %v of a core has the caveats %q", lesson, share, r.Caveats())
			}
		}
	}
}

func TestGridFindsTheSameHitsWithFewTests(t *testing.T) {
	const tests, hits, all = "pair tests in a pass", "hits in 30 frames", 500 * 499 / 2
	grid := play(t, "02-algorithm", "search=grid", "count=500")
	grid.wantBetween(tests, 1, all/50)
	grid.wantAtLeast(hits, 50)
	for search, threads := range map[string]int{"all_pairs": 1, "all_pairs_every_core": runtime.NumCPU()} {
		r := play(t, "02-algorithm", "search="+search, "count=500")
		r.want(tests, all)
		r.want("threads", float64(threads))
		r.want(hits, grid.number(hits))
	}
}

func TestAmdahlCountsCoresAndNotThreads(t *testing.T) {
	cores, hashes := runtime.NumCPU(), map[string]bool{}
	for _, workers := range []int{1, 2, min(cores+1, 64)} {
		r := play(t, "03-amdahl", fmt.Sprint("workers=", workers), "count=200", "painted=100")
		r.wantBetween("share that threads can split", 1e-6, 100-1e-6)
		shared := r.number("share that threads can split") / 100
		r.want("speed-up, by Amdahl's law", 1/(1-shared+shared/float64(min(workers, cores))))
		r.wantBetween("speed-up, by Amdahl's law", 1-1e-9, r.number("limit with endless cores"))
		if r.hasCaveat("can have a core") != (workers > cores) {
			t.Errorf("%d threads on %d cores: the caveats are %q", workers, cores, r.Caveats())
		}
		hashes[r.Sim().Hash()] = true
	}
	if len(hashes) != 1 {
		t.Errorf("the teams did different work: %v", hashes)
	}
}

// shareRows runs a triangle of pair tests on a team like the lesson's, and returns how many the worker's own thread did.
// If stall is set, that thread is kept in its first row until its helper has done all the others.
func shareRows(r run, rows int, stall bool) (own int64) {
	threads := r.Sim().Settings().Threads
	options := worker.Options{Threads: threads.TeamSize(), Fault: worker.Fault(threads.Fault), Placement: osthread.Placement{CPU: -1}}
	var byHelper atomic.Int64
	w := worker.New(worker.NewRole(lab.New(), "rows"), options, func(team *worker.Team) {
		team.Share(rows, func(thread *lab.Thread, row int) {
			if thread != team.Leader() {
				byHelper.Add(1)
				return
			}
			own += int64(rows - 1 - row)
			if stall {
				waitUntil(r, "the helper has taken the other rows", func() bool { return byHelper.Load() == int64(rows-1) })
			}
		})
	})
	w.Start(nil)
	w.RunPass()
	w.Stop()
	w.Join()
	return own
}

func TestStaticSplitGivesOneThreadThreeQuarters(t *testing.T) {
	const rows, all = 200, 200 * 199 / 2
	static, dynamic := play(t, "04-imbalance", "split=static", "count=200"), play(t, "04-imbalance", "split=dynamic", "count=200")
	static.want("pair tests in a pass", all)
	dynamic.want("pair tests in a pass", all)
	if own, want := shareRows(static, rows, false), int64(all-100*99/2); own != want {
		t.Errorf("split statically, the first thread did %d of %d tests; want %d", own, all, want)
	}
	if own := shareRows(dynamic, rows, true); own >= rows {
		t.Errorf("split dynamically, a stalled thread did %d tests, which is more than a row", own)
	}
}

func TestOnlySpinningUsesCPUBetweenSignals(t *testing.T) {
	sleeping, spinning := play(t, "06-spinning", "idle=sleep"), play(t, "06-spinning", "idle=spin")
	if _, err := sleeping.Sim().Advance(sim.MovementWorker, "wait"); err != nil {
		t.Fatal(err)
	}
	sleeping.Sim().Release(sim.MovementWorker)
	used := func(r run) float64 { return r.Stats().Threads.Movement.CPUMs }
	if used(spinning) == 0 && spinning.hasCaveat("does not tell") {
		t.Skip("this system does not count a thread's CPU time")
	}
	slept, spun := used(sleeping), used(spinning)
	waitUntil(t, "the spinning worker has burnt 20 ms without a signal", func() bool { return used(spinning) > spun+20 })
	if more := used(sleeping) - slept; more > 5 {
		t.Errorf("meanwhile the sleeping worker used %v ms", more)
	}
}

func TestPriorityIsGrantedOrOwnedUpTo(t *testing.T) {
	for _, priority := range []int{-2, 2} {
		r := play(t, "12-priority", fmt.Sprint("priority=", priority), "count=100")
		granted := r.Stats().Threads
		r.want("priority granted", float64(granted.Collisions.Priority))
		if r.hasCaveat("refused priority") == (granted.Collisions.Priority == priority) {
			t.Errorf("priority %d became %d, and the caveats are %q", priority, granted.Collisions.Priority, r.Caveats())
		}
		if r.hasCaveat("refused a core") == (granted.Collisions.CPU == 0 && granted.Movement.CPU == 0) {
			t.Errorf("the cores are %d and %d, and the caveats %q", granted.Collisions.CPU, granted.Movement.CPU, r.Caveats())
		}
	}
}

func TestFalseSharingChangesNoCountAndARefusedCoreIsOwnedUpTo(t *testing.T) {
	shared, private := play(t, "13-false-sharing", "counting=each_test", "count=100"), play(t, "13-false-sharing", "counting=once_a_row", "count=100", "core=63")
	padded := play(t, "13-false-sharing", "counting=padded", "count=100")
	for r, fault := range map[run]world.Fault{shared: sim.FalseSharing, padded: world.PaddedCounters, private: ""} {
		r.want("pair tests in a pass", 4950)
		if got := r.Sim().Settings().Threads.Fault; got != fault {
			t.Errorf("the fault is %q, want %q", got, fault)
		}
		if core := r.Stats().Threads.Collisions.CPU; r.hasCaveat("refused core") != (core < 0) {
			t.Errorf("the core is %d, and the caveats are %q", core, r.Caveats())
		}
	}
	if hash := shared.Sim().Hash(); hash != private.Sim().Hash() || hash != padded.Sim().Hash() {
		t.Error("the way of counting changed the physics")
	}
}

// BenchmarkLessons reports each claim about time as a ratio: an outcome in one variant over the same in another.
func BenchmarkLessons(b *testing.B) {
	for _, claim := range []struct{ lesson, outcome, over, under string }{
		{"01-worker", "main loop's time in a step", "mode=inline", "mode=async"},
		{"02-algorithm", "fastest pass", "search=all_pairs", "search=grid"},
		{"03-amdahl", "speed-up, measured", "workers=2", "workers=1"},
		{"04-imbalance", "fastest pass", "split=static", "split=dynamic"},
		{"06-spinning", "CPU used by the workers", "idle=spin", "idle=sleep"},
		{"09-granularity", "running: mean frame", "sync=mutex", "sync=per_body"},
		{"12-priority", "collision passes", "priority=0", "priority=-2"},
		{"13-false-sharing", "speed-up from the second core", "counting=once_a_row", "counting=each_test"},
		{"13-false-sharing", "speed-up from the second core", "counting=padded", "counting=each_test"},
	} {
		b.Run(claim.lesson, func(b *testing.B) {
			measure := func(variant string) float64 {
				r := open(b, claim.lesson, scenario.Options{}, variant).toTheEnd()
				defer r.Close()
				for _, caveat := range r.Caveats() {
					b.Logf("%s: %s", variant, caveat)
				}
				return r.number(claim.outcome)
			}
			var ratios []float64
			for b.Loop() {
				ratios = append(ratios, measure(claim.over)/measure(claim.under))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(scenario.SpreadOf(ratios).P50, "ratio")
		})
	}
}
