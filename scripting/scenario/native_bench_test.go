package scenario

import (
	"slices"
	"testing"
	"time"
)

// BenchmarkDrag steps 100,000 bodies without a force, with a native drag and with the same drag in Lua, in turns.
// The drag is too weak to change the work of the rest of the step. The aim is a lua/native of 50 or more.
func BenchmarkDrag(b *testing.B) {
	const scene = `world { size = 400 } field { count = 100000, dispersion = 1 } local touched `
	rigs := [...]*rig{
		openUnwatched(b, scene, Options{}),
		openUnwatched(b, scene+`force(function(b) return -1e-9 * b.vel end)`, Options{}),
		openUnwatched(b, scene+`force(function(b) touched = true return -1e-9 * b.vel end)`, Options{}),
	}
	var native, inLua []float64
	for b.Loop() {
		var ms [len(rigs)]float64
		for i, r := range rigs {
			r.must(r.main.advance()) // to fill the caches
			began := time.Now()
			r.must(r.main.advance())
			ms[i] = time.Since(began).Seconds() * 1000
		}
		native, inLua = append(native, ms[1]-ms[0]), append(inLua, ms[2]-ms[0])
	}
	slices.Sort(native)
	slices.Sort(inLua)
	middle := len(native) / 2
	b.ReportMetric(native[middle], "native-ms")
	b.ReportMetric(inLua[middle], "lua-ms")
	b.ReportMetric(inLua[middle]/native[middle], "lua/native")
}

// BenchmarkTranslatingDrag is a step of an empty world, which is little but the translation.
func BenchmarkTranslatingDrag(b *testing.B) {
	for name, script := range map[string]string{"without": "", "with": `force(function(b) return -0.1 * b.vel end)`} {
		b.Run(name, func(b *testing.B) {
			r := openUnwatched(b, `threads { mode = "inline" } `+script, Options{})
			for b.Loop() {
				r.must(r.main.advance())
			}
		})
	}
}
