package scenario

import (
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/history"
)

// BenchmarkHistory reports what keeping the past adds to a frame, how much of the budget it takes, how far back it
// reaches, and the longest jump.
func BenchmarkHistory(b *testing.B) {
	for _, c := range []struct {
		name, script string
		frames       int
	}{{"default", "", 8000}, {"million", "world { size = 400 } field { count = 1e6, dispersion = 3 }", 80}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				r := newRig(b)
				if c.script != "" {
					r.must(r.open(c.script, Options{}))
				} else {
					source, err := catalog.Find("asteroids")
					r.must(err)
					r.Scenario, err = Open(Options{Source: source})
					r.must(err)
					b.Cleanup(r.Close)
				}
				r.send(frame.Evaluate{Line: "world { history = 1e9 }"})
				measureHistory(b, r, c.frames)
			}
		})
	}
}

func measureHistory(b *testing.B, r *rig, frames int) {
	var keeping, longest time.Duration
	began := time.Now()
	for range frames {
		start := time.Now()
		r.main.session.travel.BeforeFrame() // which leaves the frame nothing to keep
		keeping += time.Since(start)
		r.step(1)
	}
	b.ReportMetric(100*keeping.Seconds()/(time.Since(began)-keeping).Seconds(), "%-added")
	end := r.Sim().Time()
	r.must(r.main.session.travel.Seek(history.AtFrame(0)))
	b.ReportMetric(end-r.Sim().Time(), "s-kept")
	for at := range 20 {
		start := time.Now()
		r.must(r.main.session.travel.Seek(history.AtTime(end - float64(at)*r.Sim().Space().Dt)))
		longest = max(longest, time.Since(start))
		if r.Sim().Len() > 100_000 {
			break
		}
	}
	b.ReportMetric(longest.Seconds()*1000, "ms-jump")
	held := liveBytes()
	r.main.session.travel.BeforeRestart()
	b.ReportMetric(100*float64(held-liveBytes())/history.Budget, "%-of-budget")
}
