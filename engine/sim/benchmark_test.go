package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"rubble/engine/field"
	"rubble/engine/sim"
)

func onTwoCores(c *sim.Settings) { c.Threads.Mode, c.Threads.Workers = sim.Lockstep, 2 }

func (s scene) fill(spec field.Spec) {
	s.t.Helper()
	spec.RadiusLo, spec.RadiusHi, spec.Mass = 0.5, 0.5, 1
	placed, err := field.Place(spec, s.Settings().Space, nil, 1)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Reserve(placed.Len())
	for i := range placed.Len() {
		s.add(placed.Body(i))
	}
}

// gas fills a fifth of its box.
func gas(b *testing.B, count int, change func(*sim.Settings)) scene {
	b.Helper()
	s := newScene(b, func(c *sim.Settings) {
		c.Space.Size = cube(math.Cbrt(float64(count) * math.Pi / 6 / 0.2))
		change(c)
	})
	s.fill(field.Spec{Count: count, Dispersion: 1})
	return s
}

func (s scene) timed(steps int) time.Duration {
	start := time.Now()
	s.run(steps)
	return time.Since(start)
}

// byTurns steps two scenes in turn, so that both meet the same noise, and returns the time of a step of each in ms.
func byTurns(b *testing.B, first, second scene, steps int) (firstMs, secondMs float64) {
	b.Helper()
	for b.Loop() {
		firstMs += first.timed(steps).Seconds() * 1000
		secondMs += second.timed(steps).Seconds() * 1000
	}
	return firstMs / float64(b.N*steps), secondMs / float64(b.N*steps)
}

func reportSteps(b *testing.B, s scene) {
	b.Helper()
	for b.Loop() {
		s.run(1)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/step")
}

func BenchmarkGas(b *testing.B) {
	s := gas(b, 100_000, onTwoCores)
	s.run(60)
	reportSteps(b, s)
}

func BenchmarkRestingPile(b *testing.B) {
	s := newScene(b, func(c *sim.Settings) {
		onTwoCores(c)
		c.Space.Size, c.Space.Gravity = v(20, 30, 20), earth
		c.Responses.Default.Restitution, c.Responses.WallRestitution = 0.2, 0.2
	})
	s.fill(field.Spec{Count: 5000, Dispersion: 1})
	s.runFor(12)
	reportSteps(b, s)
	b.ReportMetric(s.deepestOverlap(), "overlap/radius")
}

var roughGrains = sim.Response{Restitution: 0.2, Friction: 0.5}

// BenchmarkSettling pours 1,000 frictionless grains, of which every other may be heavier.
func BenchmarkSettling(b *testing.B) {
	for _, ratio := range []float64{1, 1000} {
		b.Run(fmt.Sprint(ratio), func(b *testing.B) {
			for b.Loop() {
				s := pour(b, 1000, 10, sim.Response{Restitution: 0.2})
				for i, body := range s.bodies() {
					s.edit(body.ID, func(body *sim.Body) { body.Mass = math.Pow(ratio, float64(i%2)) })
				}
				b.ReportMetric(s.comeToRest(120, 0.001), "s-to-rest")
			}
		})
	}
}

// BenchmarkPourToSleep compares the tenth second of a pour with the first after nearly all of it has fallen asleep.
func BenchmarkPourToSleep(b *testing.B) {
	for b.Loop() {
		s := pour(b, 10_000, 10, roughGrains)
		s.configure(onTwoCores)
		second := func() float64 {
			start := time.Now()
			s.runFor(1)
			return time.Since(start).Seconds()
		}
		s.runFor(9)
		awake := second()
		for s.moving() > 100 && s.Time() < 120 {
			s.run(6)
		}
		b.ReportMetric(s.Time(), "s-to-sleep")
		b.ReportMetric(second()/awake, "asleep/awake")
	}
}

func BenchmarkTenfoldPour(b *testing.B) {
	tenfold(b, 5000, func(count int) func() {
		s := pour(b, count, 10, roughGrains)
		s.configure(onTwoCores)
		return func() { s.runFor(5) }
	})
}

// The pile is stacked and not poured, which would take minutes. As in a pour, neighbours are of all ages.
func BenchmarkHundredThousandAtRest(b *testing.B) {
	inOrder := stacked(b, 101, 10, roughGrains)
	s, bodies := newPit(b, inOrder.Space().Size, roughGrains), inOrder.bodies()
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(bodies)) {
		s.add(bodies[i])
	}
	s.configure(onTwoCores)
	s.runUntilAsleep(200)
	settling := s.Frame()
	reportSteps(b, s)
	b.ReportMetric(float64(settling), "steps-to-sleep")
	b.ReportMetric(s.fastest(), "radii/s")
}

func BenchmarkSelfGravitatingCloud(b *testing.B) {
	s := newScene(b, func(c *sim.Settings) {
		onTwoCores(c)
		c.Space.Boundary, c.Space.SelfGravity, c.Space.G = sim.Open, true, 0.05
	})
	s.fill(field.Spec{Count: 5000, Shape: field.Sphere, Dispersion: 1})
	s.run(60)
	reportSteps(b, s)
}

func BenchmarkGasBesideAGiant(b *testing.B) {
	open := func(c *sim.Settings) { onTwoCores(c); c.Space.Boundary = sim.Open }
	alone, beside := gas(b, 100_000, open), gas(b, 100_000, open)
	beside.add(sim.Body{Pos: v(500+beside.Settings().Space.Size.X/2, 0, 0), Radius: 500, Fixed: true})
	aloneMs, besideMs := byTurns(b, alone, beside, 30)
	b.ReportMetric(besideMs/aloneMs, "beside/alone")
}

// The collision pass is all pairs on enough bodies to take 200 ms or more.
func BenchmarkFramesBesideASlowAsyncPass(b *testing.B) {
	s := gas(b, 20_000, func(c *sim.Settings) { inAsync(c); c.Collisions.Search = sim.AllPairs })
	frames := time.NewTicker(time.Second / 60)
	defer frames.Stop()
	for b.Loop() {
		<-frames.C
		s.run(1)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(s.Stats().Threads.Collisions.PassMs, "ms/pass")
}
