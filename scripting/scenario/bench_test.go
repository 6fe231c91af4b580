package scenario

import (
	"fmt"
	"testing"
	"time"
)

const gas = `world { size = 64 } field { count = 100000, dispersion = 1 }`

func BenchmarkReloadWith100000Bodies(b *testing.B) {
	r := open(b, gas, Options{})
	for b.Loop() {
		r.save(gas)
	}
}

// BenchmarkHit reports what it costs to tell an empty hook of one hit.
func BenchmarkHit(b *testing.B) {
	r := open(b, gas+` function on_collision() end`, Options{})
	r.step(20)
	hits := len(r.Sim().Hits())
	began := time.Now()
	for b.Loop() {
		_, err := r.stage.Run.Script.ReportHits(r.Sim().Hits(), func() bool { return true })
		r.must(err)
	}
	b.ReportMetric(float64(time.Since(began))/float64(b.N*hits), "ns/hit")
}

func BenchmarkReloadWith10000Spawns(b *testing.B) {
	const script = `for i = 1, 10000 do spawn { pos = { i % 97, i % 89, i % 83 }, radius = 0.1 } end`
	r := open(b, script, Options{})
	for b.Loop() {
		r.save(script)
	}
}

// BenchmarkSaveToEffectWith100000Bodies times a running scenario from the write of its file to the end of the first frame under the new code.
func BenchmarkSaveToEffectWith100000Bodies(b *testing.B) {
	script := func(i int) string { return fmt.Sprintf(`%s function update() plot("version", %d) end`, gas, i) }
	r := open(b, script(0), Options{RealTime: true})
	var times []float64
	for version := 1; b.Loop(); version++ {
		began := time.Now()
		r.write("main.lua", script(version))
		for r.stage.Run.Plots["version"] != float64(version) {
			r.await(b.Context())
			_, err := r.turn()
			r.must(err)
		}
		times = append(times, time.Since(began).Seconds()*1000)
	}
	b.ReportMetric(SpreadOf(times).P50, "p50-ms")
	b.ReportMetric(SpreadOf(times).P99, "p99-ms")
	b.ReportMetric(r.Timing().StepMs.P50, "step-ms")
}

func BenchmarkStatsCall(b *testing.B) {
	r := open(b, "function update() stats() end", Options{})
	b.ReportAllocs()
	for b.Loop() {
		r.must(r.stage.Run.Script.Update(0))
	}
}
