package sim_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rubble/engine/sim"
)

func openWorld(t testing.TB, gravity sim.Vec3) scene {
	t.Helper()
	return newScene(t, func(s *sim.Settings) { s.Space.Boundary, s.Space.Gravity = sim.Open, gravity })
}

// link fills in a rod, as long as its ends are apart.
func (s scene) link(l sim.Link) sim.LinkID {
	s.t.Helper()
	if l.Kind == "" {
		l.Kind = sim.Rod
	}
	if l.Length == 0 {
		l.Length = s.distance(l)
	}
	id, err := s.AddLink(l)
	if err != nil {
		s.t.Fatal(err)
	}
	return id
}

func (s scene) distance(l sim.Link) float64 {
	if l.B != 0 {
		l.Point = s.get(l.B).Pos
	}
	return offset(s.Settings().Space, s.get(l.A).Pos, l.Point).Length()
}

func (s scene) tension(id sim.LinkID) float64 {
	s.t.Helper()
	l, alive := s.Link(id)
	if !alive {
		s.t.Fatalf("link %d is gone", id)
	}
	return l.Tension
}

// worstStretch is the largest share of its length by which a rod or a rope is off.
func (s scene) worstStretch() (worst float64) {
	for l := range s.LinksAfter(0) {
		if off := s.distance(l)/l.Length - 1; l.Kind == sim.Rod || l.Kind == sim.Rope && off > 0 {
			worst = max(worst, math.Abs(off))
		}
	}
	return worst
}

func (s scene) totalEnergy() float64 {
	s.t.Helper()
	potential, _, err := s.PotentialEnergy()
	if err != nil {
		s.t.Fatal(err)
	}
	return s.Stats().KineticEnergy + potential
}

// chain hangs beads from the origin, each a stride from the last, and returns the last.
func (s scene) chain(count int, stride sim.Vec3, lastMass float64, like sim.Link) (last sim.ID) {
	for i := 1; i <= count; i++ {
		bead := sim.Body{Pos: stride.Scale(float64(i)), Radius: 0.2 * stride.Length()}
		if i == count {
			bead.Mass = lastMass
		}
		like.A, like.B = s.add(bead), last
		last = like.A
		s.link(like)
	}
	return last
}

// cloth lays side² beads level, a unit apart, and fixes those that pinned picks.
func (s scene) cloth(side int, like sim.Link, pinned func(x, z int) bool) {
	first, middle := s.NextID(), float64(side-1)/2
	for i := range side * side {
		x, z := i%side, i/side
		like.A = s.add(sim.Body{Pos: v(float64(x)-middle, 0, float64(z)-middle), Radius: 0.3, Fixed: pinned(x, z)})
		like.B = like.A - 1
		if x > 0 {
			s.link(like)
		}
		like.B = first + sim.ID(i-side)
		if z > 0 {
			s.link(like)
		}
	}
}

// watch runs some steps, and returns the least and the most change of the energy, and the worst stretch.
func (s scene) watch(steps int) (least, most, stretch float64) {
	s.t.Helper()
	start := s.totalEnergy()
	for range steps {
		s.run(1)
		change := s.totalEnergy() - start
		least, most, stretch = min(least, change), max(most, change), max(stretch, s.worstStretch())
	}
	return least, most, stretch
}

func TestAPendulumKeepsItsEnergyAndItsTensionIsRight(t *testing.T) {
	for _, kind := range []sim.LinkKind{sim.Rod, sim.Rope} {
		s := openWorld(t, earth)
		bob := s.add(sim.Body{Pos: v(3, -1, 0), Mass: 2})
		id := s.link(sim.Link{A: bob, Kind: kind})
		least, most, stretch := s.watch(6000)
		below(t, "the change of the energy, of 42", max(-least, most), 0.03)
		below(t, "the stretch", stretch, 1e-9)
		before := s.get(bob)
		s.run(1)
		pull := func(b sim.Body) float64 { return b.Mass * (b.Vel.Dot(b.Vel) + earth.Dot(b.Pos)) / b.Pos.Length() }
		near(t, "the tension", s.tension(id), (pull(before)+pull(s.get(bob)))/2, 0.05)
	}
}

func TestAChainNeitherStretchesNorGainsEnergy_NoRace(t *testing.T) {
	for _, c := range []struct {
		beads int
		mass  float64
	}{{2, 1}, {2, 1e3}, {10, 1}, {20, 1e3}, {100, 1}} {
		t.Run(fmt.Sprint(c.beads, "x", c.mass), func(t *testing.T) {
			s := openWorld(t, earth)
			s.chain(c.beads, v(1, 0, 0), c.mass, sim.Link{})
			scale := 9.81 * float64(c.beads) * (c.mass + float64(c.beads-1)/2)
			least, most, stretch := s.watch(300)
			below(t, "the change of the energy", max(-least, most)/scale, 0.002)
			below(t, "the stretch", stretch, 1e-4)
		})
	}
}

func TestNoLinkMakesAStepBlowUp_NoRace(t *testing.T) {
	for _, like := range []sim.Link{
		{Kind: sim.Spring, Stiffness: 1e3}, {Kind: sim.Spring, Stiffness: 1e5}, {Kind: sim.Spring, Stiffness: 1e6},
		{Kind: sim.Spring, Stiffness: 1e7}, {Kind: sim.Spring, Stiffness: 1e12}, {Kind: sim.Spring, Stiffness: 1e50},
		{Kind: sim.Spring, Stiffness: 1e3, Damping: 1e4}, {Kind: sim.Spring, Damping: 1e50}, {Kind: sim.Rod}, {Kind: sim.Rope},
	} {
		for name, build := range map[string]func(s scene){
			"whip":   func(s scene) { s.chain(8, v(1, 0, 0), 1, like) },
			"anvil":  func(s scene) { s.chain(5, v(0.6, -0.8, 0), 1e9, like) },
			"bridge": func(s scene) { _ = s.Edit(s.chain(8, v(1, 0, 0), 1, like), func(b *sim.Body) { b.Fixed = true }) },
			"net":    func(s scene) { s.cloth(4, like, func(x, z int) bool { return z == 0 && x%3 == 0 }) },
		} {
			t.Run(fmt.Sprint(name, like.Kind, like.Stiffness, "+", like.Damping), func(t *testing.T) {
				s, fastest := openWorld(t, earth), 0.0
				build(s)
				start, gain := s.totalEnergy(), 0.0
				for range 80 {
					s.run(1)
					gain = max(gain, (s.totalEnergy()-start)/s.get(s.NextID()-1).Mass)
					for body := range s.All() {
						fastest = max(fastest, body.Vel.Length())
					}
				}
				below(t, "the gain of energy, over the last body's mass", gain, 0.5)
				below(t, "the top speed", fastest, 25)
			})
		}
	}
}

func TestASpringFollowsItsClosedForm(t *testing.T) {
	const stiffness, damping = 40.0, 0.8
	s := openWorld(t, sim.Vec3{})
	a := s.add(sim.Body{Pos: v(5, 0, 0), Mass: 2})
	id := s.link(sim.Link{A: a, Kind: sim.Spring, Length: 4, Stiffness: stiffness, Damping: damping})
	near(t, "the energy", s.totalEnergy(), stiffness/2, 1e-12)
	s.runFor(3)
	decay := damping / 4
	rate := math.Sqrt(stiffness/2 - decay*decay)
	end := s.get(a)
	near(t, "the stretch", end.Pos.X-4, math.Exp(-3*decay)*(math.Cos(3*rate)+decay/rate*math.Sin(3*rate)), 0.003)
	near(t, "the tension", s.tension(id), stiffness*(end.Pos.X-4)+damping*end.Vel.X, 0.1)
}

func TestAHangingSpringStretchesByItsLoadAtAnyStiffness(t *testing.T) {
	for _, stiffness := range []float64{100, 1e5, 1e8, 1e11} {
		s := openWorld(t, earth)
		a := s.add(sim.Body{Pos: v(0, -2, 0)})
		id := s.link(sim.Link{A: a, Kind: sim.Spring, Stiffness: stiffness, Damping: 2 * math.Sqrt(stiffness)})
		s.runFor(3)
		near(t, "the stretch times the stiffness", (-2-s.get(a).Pos.Y)*stiffness, 9.81, 0.01)
		near(t, "the tension", s.tension(id), 9.81, 0.01)
	}
}

func TestARodPassesAHitOn(t *testing.T) {
	for _, restitution := range []float64{1, 0.5, 0} {
		s := openWorld(t, sim.Vec3{})
		s.configure(func(s *sim.Settings) { s.Responses.Default.Restitution = restitution })
		ball, first, far := s.add(sim.Body{Pos: v(-2.03, 0, 0), Vel: v(6, 0, 0)}), s.add(sim.Body{}), s.add(sim.Body{Pos: v(3, 0, 0)})
		s.link(sim.Link{A: first, B: far})
		s.Record(true, false)
		s.runUntil(1, 60, func() bool { return len(s.Hits()) > 0 })
		near(t, "the impulse", s.Hits()[0].Impulse, 4*(1+restitution), 1e-9)
		near(t, "the ball's speed", s.get(ball).Vel.X, 2-4*restitution, 1e-9)
		near(t, "the far end's speed", s.get(far).Vel.X, 2+2*restitution, 1e-9)
		below(t, "the stretch", s.worstStretch(), 1e-12)
	}
}

func TestABallBouncesOffAHangingBobAsOffTheGround(t *testing.T) {
	s := openWorld(t, earth)
	s.link(sim.Link{A: s.add(sim.Body{}), Point: v(0, -4, 0)})
	s.add(sim.Body{Pos: v(0, 3, 0), Mass: 5})
	least, most, stretch := s.watch(300)
	below(t, "the change of the energy, of 98", max(-least, most), 0.1)
	below(t, "the stretch", stretch, 1e-3)
	near(t, "the hits", float64(s.Stats().Collisions), 4, 0)
}

// The two of each dumbbell touch.
func TestAGasOfDumbbellsKeepsItsEnergy_NoRace(t *testing.T) {
	for _, boundary := range []sim.Boundary{sim.Reflect, sim.Wrap} {
		s := newScene(t, func(s *sim.Settings) { s.Space.Size, s.Space.Boundary = cube(10), boundary })
		random := rand.New(rand.NewPCG(1, 1))
		for i := range 27 {
			pos, vel := v(float64(i%3-1), float64(i/3%3-1), float64(i/9-1)).Scale(3), normal(random, 2)
			s.link(sim.Link{A: s.add(sim.Body{Pos: pos, Vel: vel}), B: s.add(sim.Body{Pos: pos.Add(v(1, 0, 0)), Vel: vel})})
		}
		start := s.totalEnergy()
		least, most, stretch := s.watch(600)
		below(t, "the change of the energy", max(-least, most)/start, 0.002)
		below(t, "the stretch", stretch, 0.01)
		below(t, "100 over the hits", 100/float64(s.Stats().Collisions), 1)
	}
}

func TestAWeakRopeBreaksAndTakesLittleFromTheBall(t *testing.T) {
	s := openWorld(t, sim.Vec3{})
	ball := s.add(sim.Body{Pos: v(1, 0, 0), Vel: v(10, 0, 0)})
	id := s.link(sim.Link{A: ball, Kind: sim.Rope, Length: 2.1, Breaks: 6})
	var broken []sim.Link
	for range 30 {
		s.run(1)
		broken = append(broken, s.Broken()...)
	}
	if _, alive := s.Link(id); alive || len(broken) != 1 || broken[0].ID != id || broken[0].Tension <= 6 {
		t.Errorf("the links that broke are %v", broken)
	}
	near(t, "the speed", s.get(ball).Vel.X, 9.9, 1e-6)
}

func (s scene) editLink(id sim.LinkID, change func(*sim.Link)) {
	s.t.Helper()
	if err := s.EditLink(id, change); err != nil {
		s.t.Fatal(err)
	}
}

func TestAWinchNeedsOnlyTheStrengthForItsLoad(t *testing.T) {
	s := openWorld(t, earth)
	load := s.add(sim.Body{Pos: v(0, -20, 0)})
	id := s.link(sim.Link{A: load, Kind: sim.Rope, Breaks: 12})
	for range 100 {
		s.editLink(id, func(l *sim.Link) { l.Length -= 0.05 })
		s.run(1)
	}
	near(t, "the height", s.get(load).Pos.Y, -15, 1e-6)
	near(t, "the tension", s.tension(id), 9.81, 1e-6)
}

func TestAWinchLiftsAChainThatCanBreak(t *testing.T) {
	s := openWorld(t, earth)
	load := s.chain(4, v(0, -1, 0), 1, sim.Link{Breaks: 50})
	for range 100 {
		s.editLink(1, func(l *sim.Link) { l.Point.Y += 0.03 })
		s.run(1)
	}
	near(t, "the height", s.get(load).Pos.Y, -1, 1e-3)
}

func TestPinsThatMoveApartTearAChain(t *testing.T) {
	for _, like := range []sim.Link{{Kind: sim.Rod}, {Kind: sim.Rope}, {Kind: sim.Spring, Stiffness: 1e4}, {Kind: sim.Spring, Stiffness: 1e15}} {
		s := openWorld(t, sim.Vec3{})
		like.Breaks = 100
		like.A, like.Point = s.chain(5, v(2, 0, 0), 1, like), v(12, 0, 0)
		pinned, broken := s.link(like), 0
		for step := 0; step < 20 && broken == 0; step++ {
			s.editLink(pinned, func(l *sim.Link) { l.Point.X += 0.02 })
			s.run(1)
			broken = len(s.Broken())
		}
		if broken == 0 {
			t.Errorf("a chain of %+v stretches by 3%% and holds", like)
		}
	}
}

func TestASpringBetweenFixedEndsPullsAndBreaks(t *testing.T) {
	s := openWorld(t, earth)
	id := s.link(sim.Link{A: s.add(sim.Body{Pos: v(5, 0, 0), Fixed: true}), Kind: sim.Spring, Length: 1, Stiffness: 2, Breaks: 9})
	s.run(1)
	near(t, "the tension", s.tension(id), 8, 0)
	s.editLink(id, func(l *sim.Link) { l.Length = 0 })
	s.run(1)
	near(t, "the links that broke", float64(len(s.Broken())), 1, 0)
}

func TestARodKeepsItsBodiesFromMergingUnderTheClassicRule(t *testing.T) {
	s := openWorld(t, sim.Vec3{})
	s.configure(func(s *sim.Settings) { s.Collisions.Rule, s.Responses.Default.Kind = sim.Classic, sim.Merge })
	id := s.link(sim.Link{A: s.add(sim.Body{}), B: s.add(sim.Body{Pos: v(0.8, 0, 0)})})
	s.run(3)
	near(t, "the hits with the rod", float64(s.Stats().Collisions), 0, 0)
	s.RemoveLink(id)
	s.run(3)
	near(t, "the hits without it", float64(s.Stats().Collisions), 1, 0)
}

func TestALinkEndsWithEitherBody(t *testing.T) {
	s := openWorld(t, sim.Vec3{})
	s.configure(func(s *sim.Settings) { s.Responses.Default.Kind = sim.Merge })
	small, large := s.add(sim.Body{Pos: v(3, 0, 0)}), s.add(sim.Body{Pos: v(3, 2, 0), Vel: v(0, -3, 0), Mass: 4})
	lost, kept := s.link(sim.Link{A: small}), s.link(sim.Link{A: large, Kind: sim.Rope, Length: 4})
	s.run(120)
	if _, alive := s.Link(lost); alive || s.Has(small) {
		t.Error("the link has outlived the merge")
	}
	near(t, "the survivor's distance", s.get(large).Pos.Length(), 4, 1e-6)
	s.Remove(large)
	if err := s.EditLink(kept, func(*sim.Link) {}); !errors.Is(err, sim.ErrNoLink) {
		t.Errorf("an edit gives %v", err)
	}
}

func TestALinkWakesAPile(t *testing.T) {
	s := newScene(t, func(s *sim.Settings) {
		s.Space.Size, s.Space.Gravity, s.Responses.Default.Restitution, s.Responses.WallRestitution = cube(10), earth, 0, 0
	})
	s.add(sim.Body{Pos: v(0, -4.5, 0)})
	top := s.add(sim.Body{Pos: v(0, -3.5, 0)})
	s.runFor(2)
	id := s.link(sim.Link{A: top, Kind: sim.Spring, Length: 3, Stiffness: 8, Damping: 4})
	s.runFor(2)
	near(t, "the height under a weak pull", s.get(top).Pos.Y, -3.5, 0.01)
	near(t, "the tension", s.tension(id), 4, 0.1)
	s.editLink(id, func(l *sim.Link) { l.Length = 1 })
	s.runFor(6)
	near(t, "the height under a strong pull", s.get(top).Pos.Y, -1-9.81/8, 0.001)
}

func TestBodiesOnSpringsBounceWithoutGainOrLoss(t *testing.T) {
	s := newScene(t, func(s *sim.Settings) { s.Space.Size = cube(20) })
	s.link(sim.Link{A: s.add(sim.Body{Pos: v(0, -8, 0)}), Point: v(0, -20, 0), Kind: sim.Spring, Length: 2, Stiffness: 20})
	s.link(sim.Link{A: s.add(sim.Body{}), B: s.add(sim.Body{Pos: v(3, 0, 0)}), Kind: sim.Spring, Length: 0.1, Stiffness: 100})
	least, most, _ := s.watch(3000)
	below(t, "the change of the energy, of 660 that is free", max(-least, most), 7)
}

func TestChainsOfSpringsThatHitEachOtherHardlyWarmUp_NoRace(t *testing.T) {
	s := newScene(t, func(s *sim.Settings) { s.Space.Size = cube(11) })
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 54 {
		id := s.add(sim.Body{Pos: v(float64(i%6)*1.5-3.75, float64(i/6%3-1)*3, float64(i/18-1)*3), Vel: normal(random, 1.2)})
		if i%6 > 0 {
			s.link(sim.Link{A: id, B: id - 1, Kind: sim.Spring, Length: 1.3, Stiffness: 200})
		}
	}
	start := s.totalEnergy()
	least, most, _ := s.watch(3000)
	below(t, "the change of the energy", max(-least, most)/start, 0.02)
	below(t, "1,000 over the hits", 1000/float64(s.Stats().Collisions), 1)
}

func TestARodPassesAWallsImpulseOn(t *testing.T) {
	s := openWorld(t, sim.Vec3{})
	wall := s.floor()
	falling := v(0, -3, 0)
	s.link(sim.Link{A: s.add(sim.Body{Pos: v(0, 1.02, 0), Vel: falling}), B: s.add(sim.Body{Pos: v(0, 4, 0), Vel: falling, Mass: 4})})
	s.run(30)
	hit, _ := s.Wall(wall)
	nearVec(t, "the wall's impulse", hit.Impulse, v(0, -30, 0), 1e-9)
	nearVec(t, "the momentum", s.Stats().Momentum, v(0, 15, 0), 1e-9)
}

func TestWhatALinkPressesTogetherComesToRest(t *testing.T) {
	s := newScene(t, func(s *sim.Settings) {
		s.Space.Size, s.Responses.Default.Restitution, s.Responses.WallRestitution = cube(20), 0.3, 0.3
	})
	low := s.add(sim.Body{Pos: v(0, -8, 0)})
	s.link(sim.Link{A: low, Point: v(0, -20, 0), Kind: sim.Spring, Length: 2, Stiffness: 20})
	s.link(sim.Link{A: s.add(sim.Body{}), B: s.add(sim.Body{Pos: v(3, 0, 0)}), Kind: sim.Spring, Length: 0.1, Stiffness: 100})
	s.runFor(2)
	before := s.Stats()
	s.runFor(1)
	after := s.Stats()
	near(t, "the hits since", float64(after.Collisions+after.WallHits-before.Collisions-before.WallHits), 0, 0)
	below(t, "the kinetic energy", after.KineticEnergy, 1e-9)
	below(t, "the overlap", s.deepestOverlap(), 0.02)
}

func TestANetCarriesAHeavyBall_NoRace(t *testing.T) {
	s := openWorld(t, earth)
	s.configure(func(s *sim.Settings) { s.Responses.Default.Restitution, s.Responses.Default.Friction = 0.2, 0.3 })
	s.cloth(9, sim.Link{Kind: sim.Spring, Stiffness: 4000, Damping: 600}, func(x, z int) bool { return x%8 == 0 || z%8 == 0 })
	ball := s.add(sim.Body{Pos: v(0.1, 4, 0.2), Radius: 1.5, Mass: 100})
	s.runFor(8)
	var carried float64
	for l := range s.LinksAfter(0) {
		if a, b := s.get(l.A), s.get(l.B); a.Fixed != b.Fixed {
			carried += l.Tension * math.Abs(a.Pos.Sub(b.Pos).Normalize().Y)
		}
	}
	near(t, "the load on the frame", carried/9.81, 149, 3)
	below(t, "the ball's speed", s.get(ball).Vel.Length(), 0.2)
	below(t, "the overlap", s.deepestOverlap(), 0.03)
}

func TestAHeavyChainComesToRestOnAPile_NoRace(t *testing.T) {
	s := newScene(t, func(s *sim.Settings) {
		s.Space.Size, s.Space.Gravity, s.Responses.WallRestitution = v(5, 12, 3), earth, 0.2
		s.Responses.Default.Restitution, s.Responses.Default.Friction = 0.2, 0.5
	})
	for i := range 24 {
		s.add(sim.Body{Pos: v(float64(i%4)*1.1-1.7+0.01*float64(i), float64(i/8)*1.1-5.4, float64(i/4%2)*1.2-0.6)})
	}
	for i := range 6 {
		if id := s.add(sim.Body{Pos: v(0.7*float64(i)-1.75, -1, 0.05*float64(i)), Radius: 0.35, Mass: 10}); i > 0 {
			s.link(sim.Link{A: id, B: id - 1})
		}
	}
	_, gain, _ := s.watch(600)
	below(t, "the gain of energy", gain, 0.1)
	below(t, "the kinetic energy", s.Stats().KineticEnergy, 0.05)
	below(t, "the overlap", s.deepestOverlap(), 0.03)
	below(t, "the stretch", s.worstStretch(), 1e-3)
}

func TestASpringMayReachRoundAWrappingBox(t *testing.T) {
	s := newScene(t, func(s *sim.Settings) { s.Space.Size, s.Space.Boundary = cube(10), sim.Wrap })
	a := s.add(sim.Body{Pos: v(4, 0, 0), Vel: v(-12, 0, 0)})
	s.link(sim.Link{A: a, Point: v(-4, 0, 0), Kind: sim.Spring, Stiffness: 1})
	s.runFor(1.5)
	pos, _ := s.Unwrapped(a)
	near(t, "the position", pos.X, 4-12*math.Sin(1.5), 0.01)
	near(t, "the energy", s.totalEnergy(), 72, 0.01)
}

func TestLinksThatCannotHoldAreToldOfOnce(t *testing.T) {
	s := openWorld(t, sim.Vec3{})
	a := s.add(sim.Body{Pos: v(2, 0.1, 0)})
	s.link(sim.Link{A: a, Length: 1})
	s.link(sim.Link{A: a, Point: v(4, 0, 0), Length: 1})
	s.run(100)
	if notices := s.Notices(); len(notices) != 1 || !strings.Contains(notices[0], "cannot keep its length of 1") {
		t.Errorf("the notices are %q", notices)
	}
	below(t, "the speed", s.get(a).Vel.Length(), 1)
}

func TestAsyncModeRefusesLinks(t *testing.T) {
	s := openWorld(t, earth)
	values := sim.Link{A: s.add(sim.Body{}), Kind: sim.Rod, Length: 1}
	id, settings := s.link(values), s.Settings()
	settings.Threads.Mode = sim.Async
	refusal := s.Configure(settings)
	s.RemoveLink(id)
	s.configure(func(s *sim.Settings) { *s = settings })
	if _, err := s.AddLink(values); !errors.Is(err, sim.ErrLinkInAsync) || !errors.Is(refusal, sim.ErrLinkInAsync) {
		t.Errorf("the errors are %v and %v", refusal, err)
	}
}

func TestTheHashCoversLinks(t *testing.T) {
	s := openWorld(t, earth)
	a := s.add(sim.Body{})
	bare := s.Hash()
	id := s.link(sim.Link{A: a, Length: 1})
	hashes := []string{bare, s.Hash()}
	_ = s.EditLink(id, func(l *sim.Link) { l.Kind = sim.Rope })
	hashes = append(hashes, s.Hash())
	s.RemoveLink(id)
	slices.Sort(hashes)
	if len(slices.Compact(hashes)) != 3 || s.Hash() != bare {
		t.Errorf("the hashes are %q, and then %s", hashes, s.Hash())
	}
}

func BenchmarkCloth(b *testing.B) {
	for _, like := range []sim.Link{{Kind: sim.Rod}, {Kind: sim.Rope}, {Kind: sim.Spring, Stiffness: 1e4, Damping: 10}} {
		b.Run(string(like.Kind), func(b *testing.B) {
			s := openWorld(b, earth)
			s.configure(func(s *sim.Settings) {
				s.Threads.Mode, s.Threads.Workers, s.Responses.Default.Restitution = sim.Lockstep, 2, 0.2
			})
			s.cloth(50, like, func(x, z int) bool { return z == 0 && x%7 == 0 })
			s.run(120)
			for b.Loop() {
				s.run(1)
			}
			b.ReportMetric(100*s.worstStretch(), "%stretch")
		})
	}
}
