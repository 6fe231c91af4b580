package scenario

import (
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
	hits := len(r.sim.Hits())
	began := time.Now()
	for b.Loop() {
		r.must(r.script.AfterStep(r.sim.Hits()))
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
