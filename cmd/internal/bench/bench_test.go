package bench

import (
	"context"
	"errors"
	"flag"
	"math"
	"runtime/debug"
	"slices"
	"testing"
)

var (
	count = flag.Int("bodies", 100_000, "bodies in each workload of BenchmarkBesideLAMMPS")
	cores = flag.Int("cores", 2, "Rubble's workers and LAMMPS's ranks in BenchmarkBesideLAMMPS")
)

func sceneOf(tb testing.TB, w Workload, count int) *Scene {
	tb.Helper()
	scene, err := w.Scene(count)
	if err != nil {
		tb.Fatal(err)
	}
	return scene
}

// BenchmarkBesideLAMMPS runs the two in turn, so that both meet the same noise:
//
//	go test ./cmd/internal/bench -run '^$' -bench BesideLAMMPS -benchtime 3x
func BenchmarkBesideLAMMPS(b *testing.B) {
	for _, w := range Workloads() {
		b.Run(w.Name, func(b *testing.B) {
			scene := sceneOf(b, w, *count)
			var ours, theirs Result
			var oursNs, theirsNs float64
			for b.Loop() {
				var err error
				if ours, err = scene.Rubble(b.Context(), *cores); err != nil {
					b.Fatal(err)
				}
				if theirs, err = scene.LAMMPS(b.Context(), *cores); errors.Is(err, ErrNoLAMMPS) {
					b.Log(err)
				} else if err != nil {
					b.Fatal(err)
				}
				oursNs, theirsNs = oursNs+ours.NsPerBodyStep, theirsNs+theirs.NsPerBodyStep
			}
			b.ReportMetric(0, "ns/op") // it would count the set-up of both
			b.ReportMetric(oursNs/float64(b.N), "rubble-ns/body-step")
			b.ReportMetric(ours.EnergyDrift*1e15, "rubble-drift/1e-15")
			if theirsNs > 0 {
				b.ReportMetric(theirsNs/float64(b.N), "lammps-ns/body-step")
				b.ReportMetric(theirs.EnergyDrift, "lammps-drift")
				b.ReportMetric(theirsNs/oursNs, "times-as-fast")
			}
		})
	}
}

func TestWorkloadsFillTheirShareOfTheBox(t *testing.T) {
	for i, want := range []float64{0.20, 0.05} {
		scene := sceneOf(t, Workloads()[i], 1000)
		volume, size := 0.0, scene.space.Size
		for i := range scene.bodies.Len() {
			volume += scene.bodies.Body(i).Mass * math.Pi / 6
		}
		if got := volume / (size.X * size.Y * size.Z); math.Abs(got/want-1) > 1e-3 {
			t.Errorf("%s fills %g, want %g", scene.workload.Name, got, want)
		}
	}
}

func TestRubbleKeepsTheEnergy(t *testing.T) {
	for _, w := range Workloads() {
		if got, err := sceneOf(t, w, 300).Rubble(t.Context(), 2); err != nil || !(got.NsPerBodyStep > 0 && got.EnergyDrift < 1e-12) {
			t.Errorf("%s: %+v, %v", w.Name, got, err)
		}
	}
}

// Springs that were too soft or a step that was too long would show as drift, and no contact at all as none.
func TestLAMMPSKeepsTheEnergyRoughly(t *testing.T) {
	for _, w := range Workloads() {
		got, err := sceneOf(t, w, 1000).LAMMPS(t.Context(), 2)
		if errors.Is(err, ErrNoLAMMPS) {
			t.Skip(err)
		}
		if err != nil || !(got.NsPerBodyStep > 0 && got.EnergyDrift > 1e-9 && got.EnergyDrift < 0.1) {
			t.Errorf("%s: %+v, %v", w.Name, got, err)
		}
	}
}

func TestALogWithLostBodiesGivesNoFigure(t *testing.T) {
	scene := sceneOf(t, Workloads()[0], 100)
	log := func(atoms string) []byte {
		return []byte("Loop time of 9 on 2 procs for 180 steps with 100 atoms\nkinetic energy 200\n" +
			"Loop time of 0.012 on 2 procs for 360 steps with " + atoms + " atoms\nkinetic energy 150\n")
	}
	if got, err := scene.readLog(log("100")); err != nil || got != (Result{NsPerBodyStep: 1000, EnergyDrift: 0.25}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := scene.readLog(log("99")); err == nil {
		t.Error("a lost body went unnoticed")
	}
}

func TestRubblesTimeIsTheMeanOfItsRunsRoundThePeers(t *testing.T) {
	var order string
	run := func(name string, times ...float64) func(context.Context, int) (float64, error) {
		return func(context.Context, int) (took float64, _ error) {
			order, took, times = order+name, times[0], times[1:]
			return took, nil
		}
	}
	ours, theirs, ratio, err := besidePeer(t.Context(), 1, true, run("R", 1, 3), run("L", 10), func(r *float64) *float64 { return r })
	if err != nil || order != "RLR" || ours != 2 || *theirs != 10 || ratio != 5 {
		t.Errorf("the runs %s give %v, which is %v times as fast, and %v", order, ours, ratio, err)
	}
}

// The two start from the same atoms and differ only in the order of drift and kick, so their energies drift alike.
func TestTheMeltIsTheSameInLAMMPS(t *testing.T) {
	row, err := measureMelt(t.Context(), 256, 2, FindLAMMPS() == nil)
	if err != nil || !(row.Seconds > 0 && row.EnergyDrift > 0 && row.EnergyDrift < 0.005) {
		t.Fatalf("got %+v, %v", row, err)
	}
	if row.LAMMPS != nil && math.Abs(row.EnergyDrift-row.LAMMPS.EnergyDrift) > 0.002 {
		t.Errorf("the drift is %g, and in LAMMPS %g", row.EnergyDrift, row.LAMMPS.EnergyDrift)
	}
}

func TestEachMeasureStartsWithTheUsualGarbageCollection(t *testing.T) {
	const usual = 123
	defer debug.SetGCPercent(debug.SetGCPercent(usual))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var found []int
	_, err := Measure(ctx, Options{Bodies: 1000, Workers: 1, Progress: func(string) {
		if found = append(found, debug.SetGCPercent(8)); len(found) == 2 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !slices.Equal(found, []int{usual, usual}) {
		t.Errorf("the measures began with %v percent, and ended with %v", found, err)
	}
}

// BenchmarkScripts is for profiles of the three workloads that run a script's function.
func BenchmarkScripts(b *testing.B) {
	loop := `world { size = 200, boundary = "wrap" } response { kind = "ignore" } field { count = 10000 } ` + plainLoop
	for name, script := range map[string]string{"melt": (&melt{cells: 20}).script(), "flock": flockScript(5000, ""), "loop": loop} {
		b.Run(name, func(b *testing.B) {
			r, err := trial{workload: Workload{Name: name}, workers: *cores}.load(b.Context(), script)
			if err != nil {
				b.Fatal(err)
			}
			defer r.close()
			for b.Loop() {
				if err := r.run(1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
