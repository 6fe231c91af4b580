package scenario

import (
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// BenchmarkShown compares the frames of a run that keeps flashes and curves, and of one with a body in hand,
// with those of a run that nobody sees.
func BenchmarkShown(b *testing.B) {
	const gas = `world { size = 120 } field { count = 100000, dispersion = 3 } function update() plot("a", 1) end`
	rigs := []*rig{open(b, gas, Options{}), open(b, gas, pictured), open(b, gas, pictured)}
	rigs[2].send(frame.Grab{Body: 1}, frame.Drag{To: world.Vec3{X: 30}})
	var spent [3]time.Duration
	for b.Loop() {
		for i, r := range rigs {
			began := time.Now()
			r.step(10)
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "shown/unseen")
	b.ReportMetric(spent[2].Seconds()/spent[0].Seconds(), "dragged/unseen")
}
