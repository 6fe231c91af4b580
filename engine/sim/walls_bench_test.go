package sim_test

import (
	"math"
	"testing"
	"time"

	"rubble/engine/field"
	"rubble/engine/sim"
)

// BenchmarkGasInAMesh compares a gas in a ball of 100,352 triangles with as dense a one in a box.
func BenchmarkGasInAMesh(b *testing.B) {
	const count = 100_000
	inBox := gas(b, count, onTwoCores)
	reach := inBox.Settings().Space.Size.X * math.Cbrt(3/(4*math.Pi))
	triangles := octahedron(1, 112)
	for i := range triangles {
		for corner, p := range triangles[i] {
			triangles[i][corner] = p.Normalize().Scale(1.001 * reach)
		}
	}
	inMesh := newScene(b, func(c *sim.Settings) { onTwoCores(c); open(c) })
	inMesh.wall(sim.Wall{Shape: must(sim.Mesh(triangles))})
	inMesh.fill(field.Spec{Count: count, Dispersion: 1, Shape: field.Sphere, Size: cube(2 * reach)})
	inBox.run(20)
	inMesh.run(20)
	boxMs, meshMs := byTurns(b, inBox, inMesh, 10)
	b.ReportMetric(meshMs, "ms/step")
	b.ReportMetric(meshMs/boxMs, "mesh/box")
}

// BenchmarkHourglass runs 5,000 grains through a throat of five.
func BenchmarkHourglass(b *testing.B) {
	s := newPit(b, cube(100), sim.Response{Restitution: 0.1, Friction: 0.4, Rolling: 0.05})
	s.configure(func(c *sim.Settings) { onTwoCores(c); open(c) })
	profile := []sim.ProfilePoint{{R: 0, Y: -31}, {R: 14, Y: -31}, {R: 14, Y: -14}, {R: 2.5, Y: -1}, {R: 2.5, Y: 1}, {R: 14, Y: 14}, {R: 14, Y: 31}}
	s.wall(sim.Wall{Shape: must(sim.Lathe(profile))})
	s.fill(field.Spec{Count: 5000, Shape: field.Ring, Center: v(0, 21, 0), Size: v(28, 14, 28)})
	s.runFor(3)
	reportSteps(b, s)
}

// BenchmarkCrush has a wall come down through 500 grains that lie in a box.
func BenchmarkCrush(b *testing.B) {
	var slowest, all time.Duration
	const steps = 180
	for b.Loop() {
		s := newPit(b, cube(10), sim.Response{Restitution: 0.2, Friction: 0.3})
		s.fill(field.Spec{Count: 500, Dispersion: 1})
		s.wall(sim.Wall{Shape: must(sim.Plane(v(0, -1, 0))), Pos: v(0, 5, 0), Vel: v(0, -4, 0)})
		for range steps {
			taken := s.timed(1)
			slowest, all = max(slowest, taken), all+taken
		}
	}
	b.ReportMetric(all.Seconds()*1000/float64(b.N*steps), "ms/step")
	b.ReportMetric(slowest.Seconds()*1000, "ms/slowest")
}
