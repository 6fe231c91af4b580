package scenario

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"rubble/engine/frame"
)

func TestPlotsKeepEveryFrameThatNoWindowSaw(t *testing.T) {
	r := open(t, `world { dt = 1 } spawn { vel = { 2, 0, 0 }, mass = 3 }
		function update() local n = stats().frame plot("z", -1) plot("z", n) if n % 2 == 1 then plot("odd", n) end end`, pictured)
	r.step(4)
	f := r.drawn()
	want(t, "plots", plotsOf(f), "[{z  [{1 0} {2 1} {3 2} {4 3}] { false false}} {odd  [{2 1} {4 3}] { false false}}]")
	want(t, "energy", fmt.Sprint(f.KineticEnergy, f.Energy.Samples), "6 [{1 6} {2 6} {3 6} {4 6}]")
	want(t, "frame times", len(f.FrameTimes.Samples), 4)
	r.send(frame.Restart{})
	r.step(1)
	want(t, "after a restart", plotsOf(r.drawn()), "[{z  [{1 0}] { false false}}]")
}

func TestHistogramsCount(t *testing.T) {
	r := open(t, `function init()
		histogram("given", { -1, 0, 0.5, 1, 4, 4.5 }, { bins = 4, range = { 0, 4 }, theory = function(x) return 3 * x * x / 64 end })
		histogram("listed", { 9 })
		histogram("listed", { 1, 2, 3, 5 }, { theory = { 0.25, 0.75 } })
		histogram("equal", { 2, 2 }, { bins = 3 })
		histogram("empty", {}, { bins = 2 })
	end`, Options{})
	for i, wanted := range []string{
		"given 0..4 [2 1 0 1] [0.09375 0.65625 1.78125 3.46875] 6 1.5", "listed 1..5 [2 2] [1.00000 3.00000] 4 2.75", "equal 1..3 [0 2 0] [] 2 2", "empty 0..1 [0 0] [] 0 0",
	} {
		h := r.drawn().Histograms[i]
		want(t, "histogram", fmt.Sprintf("%s %g..%g %v %.5f %d %g", h.Name, h.Min, h.Max, h.Counts, h.Theory, h.Total, h.Mean), wanted)
	}
}

func TestAHitFlashesAndFades(t *testing.T) {
	r := open(t, `spawn { pos = { -1, 3, 0 }, vel = { 30, 0, 0 } } spawn { pos = { 0, 3, 0 }, radius = 0.25, fixed = true }`, pictured)
	r.step(1)
	want(t, "flashes", fmt.Sprint(r.drawn().Flashes), "[{[-0.25 3 0] 0.25 1 0}]")
	r.step(frame.FlashSteps / 2)
	want(t, "age", r.drawn().Flashes[0].Age, 0.5)
	r.step(frame.FlashSteps / 2)
	want(t, "flashes left", len(r.drawn().Flashes), 0)
}

func TestShowingARunChangesNothingAndIsBounded(t *testing.T) {
	const gas = `world { size = 20 } field { count = 1500, dispersion = 10 } function update() plot("a", 1) print("b") end`
	shown, blind := open(t, gas, pictured), open(t, gas, Options{})
	shown.step(30)
	blind.step(30)
	want(t, "hash", shown.Sim().Hash(), blind.Sim().Hash())
	flashes := shown.drawn().Flashes
	want(t, "flashes", len(flashes), frame.MostFlashes)
	hardest := 0.0
	for _, hit := range shown.Sim().Hits() {
		hardest = max(hardest, hit.Speed)
	}
	newest := flashes[slices.IndexFunc(flashes, func(f frame.Flash) bool { return f.Age == 0 })]
	want(t, "the hardest hit is among them", math.Abs(float64(newest.Strength)-hardest/shown.stage.Run.Flashes.Peak) < 1e-6, true)
	f := blind.drawn()
	want(t, "kept without a picture", len(blind.Sim().Hits())+len(f.Flashes)+len(f.Plots)+len(f.Console)+len(f.Energy.Samples), 0)
}

func TestPlotsAgainstX(t *testing.T) {
	const script = `for x = 1, 2 do plot("theory", %d * x, { x = x, x_name = "volume", log = "xy" }) end
		function update()
			local n = stats().frame
			plot("growing", n, { x = n %% 2, log = true })
			for x = 1, 3 do plot("redrawn", n, { x = x }) end
		end`
	r := open(t, fmt.Sprintf(script, 1), pictured)
	r.step(4)
	r.save(fmt.Sprintf(script, 5))
	want(t, "plots", plotsOf(r.drawn()), "[{theory  [{1 5} {2 10}] {volume true true}} "+
		"{growing  [{0 0} {1 1} {0 2} {1 3}] {x false true}} {redrawn  [{1 3} {2 3} {3 3}] {x false false}}]")
}

// plotsOf writes what the run itself has plotted.
func plotsOf(f *frame.Frame) string {
	var plots []string
	for _, plot := range f.Plots {
		plots = append(plots, fmt.Sprintf("{%s %s %v %v}", plot.Name, plot.Unit, plot.Samples, plot.Axes))
	}
	return fmt.Sprint(plots)
}
