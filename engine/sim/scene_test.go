package sim_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"rubble/engine/sim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func v(x, y, z float64) sim.Vec3 { return sim.Vec3{X: x, Y: y, Z: z} }

func cube(side float64) sim.Vec3 { return v(side, side, side) }

var earth = v(0, -9.81, 0)

// scene is a Sim whose errors fail the test.
type scene struct {
	*sim.Sim
	t testing.TB
}

// newScene returns an inline world, with the default settings as change leaves them.
func newScene(t testing.TB, change func(*sim.Settings)) scene {
	t.Helper()
	settings := sim.DefaultSettings()
	settings.Threads.Mode = sim.Inline
	if change != nil {
		change(&settings)
	}
	refuseThreadsUnlessRaced(t, settings)
	s, err := sim.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return scene{s, t}
}

func (s scene) configure(change func(*sim.Settings)) {
	s.t.Helper()
	settings := s.Settings()
	change(&settings)
	refuseThreadsUnlessRaced(s.t, settings)
	if err := s.Configure(settings); err != nil {
		s.t.Fatal(err)
	}
}

// bin/test runs a test whose name ends in _NoRace without the race detector.
func refuseThreadsUnlessRaced(t testing.TB, settings sim.Settings) {
	if settings.Threads.Mode != sim.Inline && strings.Contains(t.Name(), "_NoRace") {
		t.Fatal("this test starts threads, so take _NoRace off its name")
	}
}

// add fills in a radius of 0.5 and a mass of 1.
func (s scene) add(body sim.Body) sim.ID {
	s.t.Helper()
	if body.Radius == 0 {
		body.Radius = 0.5
	}
	if body.Mass == 0 {
		body.Mass = 1
	}
	id, err := s.Add(body)
	if err != nil {
		s.t.Fatal(err)
	}
	return id
}

func (s scene) run(steps int) {
	s.t.Helper()
	for range steps {
		if err := s.Step(); err != nil {
			s.t.Fatal(err)
		}
	}
}

func (s scene) runFor(time float64) {
	s.t.Helper()
	s.run(int(math.Round(time / s.Settings().Space.Dt)))
}

func (s scene) get(id sim.ID) sim.Body {
	s.t.Helper()
	body, alive := s.Body(id)
	if !alive {
		s.t.Fatalf("body %d is gone", id)
	}
	return body
}

func (s scene) bodies() (all []sim.Body) {
	for body := range s.All() {
		all = append(all, body)
	}
	return all
}

// energy is kinetic, and potential in uniform gravity.
func (s scene) energy() float64 {
	energy, gravity := s.Stats().KineticEnergy, s.Settings().Space.Gravity
	for body := range s.All() {
		energy -= body.Mass * gravity.Dot(body.Pos)
	}
	return energy
}

func (s scene) angularMomentum() (total sim.Vec3) {
	for b := range s.All() {
		total = total.AddScaled(b.Pos.Cross(b.Vel), b.Mass).AddScaled(b.Spin, 0.4*b.Mass*b.Radius*b.Radius)
	}
	return total
}

func offset(space sim.Space, from, to sim.Vec3) sim.Vec3 {
	d := to.Sub(from)
	if space.Boundary == sim.Wrap {
		d = v(math.Remainder(d.X, space.Size.X), math.Remainder(d.Y, space.Size.Y), math.Remainder(d.Z, space.Size.Z))
	}
	return d
}

// deepestOverlap is in units of the smaller radius, between bodies or with a wall.
func (s scene) deepestOverlap() (deepest float64) {
	all, space := s.bodies(), s.Settings().Space
	for i, a := range all {
		for _, b := range all[:i] {
			deepest = max(deepest, (a.Radius+b.Radius-offset(space, a.Pos, b.Pos).Length())/min(a.Radius, b.Radius))
		}
		for axis := range 3 {
			if space.Boundary == sim.Reflect && !a.Fixed {
				deepest = max(deepest, (math.Abs(a.Pos.At(axis))+a.Radius-space.Size.At(axis)/2)/a.Radius)
			}
		}
	}
	return deepest
}

func normal(random *rand.Rand, scale float64) sim.Vec3 {
	return v(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Scale(scale)
}

// scatter adds up to count bodies that overlap nothing, within the box. shape gives each one all but its position.
func (s scene) scatter(random *rand.Rand, count int, shape func() sim.Body) {
	space, placed := s.Settings().Space, s.bodies()
	for range count {
		body := shape()
		for range 30 {
			for axis := range 3 {
				body.Pos = body.Pos.With(axis, (random.Float64()-0.5)*(space.Size.At(axis)-2*body.Radius))
			}
			if fits(space, body, placed) {
				s.add(body)
				placed = append(placed, body)
				break
			}
		}
	}
}

func fits(space sim.Space, body sim.Body, placed []sim.Body) bool {
	for i := range placed {
		if d, reach := offset(space, body.Pos, placed[i].Pos), body.Radius+placed[i].Radius; d.Dot(d) < reach*reach {
			return false
		}
	}
	return 2*body.Radius < min(space.Size.X, space.Size.Y, space.Size.Z)
}

// lattice adds side³ bodies of radius 0.5, a spacing apart, with random velocities.
func (s scene) lattice(side int, spacing, dispersion float64) {
	random, middle := rand.New(rand.NewPCG(1, 2)), float64(side-1)/2
	for i := range side * side * side {
		pos := v(float64(i%side)-middle, float64(i/side%side)-middle, float64(i/side/side)-middle).Scale(spacing)
		s.add(sim.Body{Pos: pos, Vel: normal(random, dispersion)})
	}
}

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.12g, want %.12g within %g", what, got, want, tolerance)
	}
}

func nearVec(t testing.TB, what string, got, want sim.Vec3, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Length() <= tolerance) {
		t.Errorf("%s is %v, want %v within %g", what, got, want, tolerance)
	}
}

func below(t testing.TB, what string, got, limit float64) {
	t.Helper()
	if !(got <= limit) {
		t.Errorf("%s is %.6g, want at most %.6g", what, got, limit)
	}
}

// runUntil asks after each few steps whether it is done, and fails if that takes too many.
func (s scene) runUntil(few, most int, done func() bool) {
	s.t.Helper()
	for steps := 0; !done(); steps += few {
		if steps > most {
			s.t.Fatalf("not done after %d steps", most)
		}
		s.run(few)
	}
}
