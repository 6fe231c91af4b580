package sim_test

import (
	"errors"
	"math"
	"sync/atomic"
	"testing"

	"rubble/engine/field"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/wall"
	"rubble/engine/sim"
)

func newYard(t testing.TB, friction float64) scene {
	s := newPit(t, cube(100), sim.Response{Friction: friction})
	s.configure(open)
	return s
}

func (s scene) floor() sim.WallID { return s.wall(sim.Wall{Shape: must(sim.Plane(v(0, 1, 0)))}) }

func (s scene) editWall(id sim.WallID, change func(*sim.Wall)) {
	s.t.Helper()
	if err := s.EditWall(id, change); err != nil {
		s.t.Fatal(err)
	}
}

// force returns the mean force on a wall over the next second.
func (s scene) force(id sim.WallID) sim.Vec3 {
	before, _ := s.Wall(id)
	s.runFor(1)
	after, _ := s.Wall(id)
	return after.Impulse.Sub(before.Impulse)
}

func TestABallRollsOverFlatSeamsWithoutAHop(t *testing.T) {
	var tiles []sim.Triangle
	for x := -3.0; x < 40; x += 0.25 {
		for z := -2.0; z < 10; z += 0.5 {
			a, b, c, d := v(x, 0, z), v(x+0.25, 0, z), v(x+0.25, 0, z+0.5), v(x, 0, z+0.5)
			tiles = append(tiles, sim.Triangle{a, b, c}, sim.Triangle{a, d, c})
		}
	}
	rings := []sim.ProfilePoint{{R: 0}, {R: 1}, {R: 1.1}, {R: 3}, {R: 50}}
	for name, shape := range map[string]*sim.Shape{"mesh": must(sim.Mesh(tiles)), "lathe": must(sim.Lathe(rings))} {
		for _, vel := range []sim.Vec3{v(7, 0, 0), v(7, 0, 1.3), v(0.3, 0, 0.6)} {
			s := newYard(t, 0.5)
			floor, ball := s.wall(sim.Wall{Shape: shape}), s.add(sim.Body{Pos: v(0, 0.5, 0), Vel: vel})
			for range 180 {
				s.run(1)
				near(t, name+": the height", s.get(ball).Pos.Y, 0.5, 1e-9)
			}
			nearVec(t, name+": the rolling speed", s.get(ball).Vel, vel.Scale(5.0/7), 1e-6)
			nearVec(t, name+": the load", s.force(floor), earth, 1e-6)
			near(t, name+": the wall hits", float64(s.Stats().WallHits), 0, 0)
		}
	}
}

func TestABallRollsOverWallsThatAreLaidEndToEnd(t *testing.T) {
	for name, tile := range map[string]sim.Wall{
		"boxes":    {Shape: must(sim.Box(cube(1))), Pos: v(0, -0.5, 0)},
		"lines":    {Shape: must(sim.Line(v(-0.5, 0, 0), v(0.5, 0, 0), 0))},
		"capsules": {Shape: must(sim.Line(v(-0.5, 0, 0), v(0.5, 0, 0), 0.2)), Pos: v(0, -0.2, 0)},
		"meshes":   {Shape: must(sim.Mesh([]sim.Triangle{{v(-0.5, 0, 0), v(0.5, 0, -1), v(0.5, 0, 1)}}))},
	} {
		s := newYard(t, 0.5)
		s.configure(func(c *sim.Settings) { c.Space.Flat = name != "boxes" && name != "meshes" })
		for ; tile.Pos.X < 20; tile.Pos.X++ {
			s.wall(tile)
		}
		ball := s.add(sim.Body{Pos: v(0, 0.5, 0), Vel: v(7, 0, 0)})
		for range 180 {
			s.run(1)
			near(t, name+": the height", s.get(ball).Pos.Y, 0.5, 1e-9)
		}
		nearVec(t, name+": the rolling speed", s.get(ball).Vel, v(5, 0, 0), 1e-6)
	}
}

func TestABallRestsWhereItTouchesOneWallInSeveralPlaces(t *testing.T) {
	for name, c := range map[string]struct {
		shape  *sim.Shape
		height float64
	}{
		"corner": {must(sim.Mesh(octahedron(5, 4))), -5 + 0.5*math.Sqrt(3)},
		"cone":   {must(sim.Lathe([]sim.ProfilePoint{{R: 0, Y: -5}, {R: 5, Y: 0}})), -5 + 0.5*math.Sqrt2},
		"throat": {must(sim.Lathe([]sim.ProfilePoint{{R: 0.4, Y: -9}, {R: 0.4, Y: -5}, {R: 3, Y: 0}})), -5 + 0.4*5/2.6*-1 + 0.5*math.Hypot(5, 2.6)/2.6},
	} {
		s := newYard(t, 0.4)
		s.configure(func(c *sim.Settings) { c.Responses.Default.Rolling = 0.05 })
		id, ball := s.wall(sim.Wall{Shape: c.shape}), s.add(sim.Body{Pos: v(0.7, -1, 0.3)})
		s.runFor(8)
		nearVec(t, name+": the place", s.get(ball).Pos, v(0, c.height, 0), 0.02)
		below(t, name+": the speed", s.fastest(), 1e-3)
		nearVec(t, name+": the load", s.force(id), earth, 1e-3)
	}
}

func TestASleepingPileWeighsOnItsWallAndWakesWithIt(t *testing.T) {
	slab := must(sim.Box(v(1, 0.2, 1)))
	for name, change := range map[string]func(scene, sim.WallID){
		"removed": func(s scene, id sim.WallID) { s.RemoveWall(id) },
		"lowered": func(s scene, id sim.WallID) { s.editWall(id, func(w *sim.Wall) { w.Pos.Y-- }) },
		"sinking": func(s scene, id sim.WallID) { s.editWall(id, func(w *sim.Wall) { w.Vel.Y = -0.01 }) },
		"sliding": func(s scene, id sim.WallID) { s.editWall(id, func(w *sim.Wall) { w.Vel.X = 0.1 }) },
		"tilted":  func(s scene, id sim.WallID) { s.editWall(id, func(w *sim.Wall) { w.Rotation.Z = 1 }) },
		"pushed":  func(s scene, _ sim.WallID) { s.wall(sim.Wall{Shape: slab, Pos: v(-1.001, 0.5, 0), Vel: v(0.02, 0, 0)}) },
		"wedged":  func(s scene, _ sim.WallID) { s.wall(sim.Wall{Shape: slab, Pos: v(-0.8, 0.5, 0)}) },
	} {
		s := newYard(t, 0.5)
		floor, ball := s.floor(), s.add(sim.Body{Pos: v(0, 0.5, 0)})
		s.add(sim.Body{Pos: v(0, 1.5, 0), Mass: 2})
		s.runFor(3)
		before := s.get(ball)
		s.editWall(floor, func(w *sim.Wall) { w.Tag = "floor" })
		nearVec(t, "the weight", s.force(floor), earth.Scale(3), 1e-4)
		if s.get(ball).Pos != before.Pos || s.fastest() != 0 {
			t.Fatal("the pile is not asleep")
		}
		change(s, floor)
		s.runFor(1)
		if moved := s.get(ball).Pos.Sub(before.Pos).Length(); moved < 0.005 {
			t.Errorf("%s: the ball has moved by only %g", name, moved)
		}
	}
}

func TestMovingSurfacesCarryWhatLiesOnThem(t *testing.T) {
	s := newYard(t, 0.5)
	s.wall(sim.Wall{Shape: must(sim.Plane(v(0, 1, 0))), Vel: v(7, 1, 0)})
	ball := s.add(sim.Body{Pos: v(0, 0.5, 0), Vel: v(0, 1, 0)})
	s.runFor(2)
	nearVec(t, "the velocity on a rising belt", s.get(ball).Vel, v(2, 1, 0), 1e-6)

	// On a turntable a ball goes round a circle at 2/7 of the table's rate.
	s = newYard(t, 1)
	s.wall(sim.Wall{Shape: must(sim.Lathe([]sim.ProfilePoint{{R: 0}, {R: 20}})), Spin: v(0, 3.5*math.Pi/4, 0)})
	ball = s.add(sim.Body{Pos: v(0, 0.5, 0), Vel: v(0.5, 0, 0), Spin: v(0, 0, -1)})
	s.runFor(4)
	nearVec(t, "the velocity after half a circle", s.get(ball).Vel, v(-0.5, 0, 0), 0.02)
}

func TestATurningPaddleHitsWithItsSpeedThere(t *testing.T) {
	s := newScene(t, open)
	id := s.wall(sim.Wall{Shape: must(sim.Line(v(0, 0, 0), v(10, 0, 0), 0)), Spin: v(0, 0, 100)})
	ball := s.add(sim.Body{Pos: v(0, 5, 0), Radius: 0.1})
	s.run(1)
	near(t, "the speed", s.get(ball).Vel.Length(), 2*100*math.Sqrt(25-0.01), 1e-6)
	w, _ := s.Wall(id)
	nearVec(t, "the rotation", w.Rotation, v(0, 0, 100.0/60*180/math.Pi), 1e-9)
}

func TestACrushedBodyStaysInTheWorld(t *testing.T) {
	for _, mode := range []sim.Mode{sim.Inline, sim.Async} {
		for _, e := range []float64{1, 0.5, 0} {
			for _, speed := range []float64{1, 200} {
				for _, count := range []int{1, 12} {
					s := newPit(t, cube(4), sim.Response{Restitution: e, Friction: 0.3 * (1 - e)})
					s.fill(field.Spec{Count: count, Dispersion: 1, Size: cube(3.9)})
					room := func(p sim.Vec3) float64 { return 2 - max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) }
					if count == 1 {
						s.configure(open)
						s.wall(sim.Wall{Shape: must(sim.Mesh(must(sim.Box(cube(4))).Triangles()))})
					}
					s.configure(func(c *sim.Settings) { c.Threads.Mode = mode })
					s.wall(sim.Wall{Shape: must(sim.Plane(v(0, -1, 0))), Pos: v(0, 2, 0), Vel: v(0, -speed, 0)})
					s.runFor(1 + 4/speed)
					s.configure(func(c *sim.Settings) { c.Threads.Mode = sim.Inline })
					s.run(1)
					for b := range s.All() {
						below(t, "a body's depth in the walls", 1-room(b.Pos)/b.Radius, 0.1)
					}
					below(t, "the hits of a body", float64(s.Stats().WallHits+s.Stats().Collisions)/float64(count), 1e4)
				}
			}
		}
	}
}

func TestAWallPassesOverACrowdThatItHasSqueezedSolid_NoRace(t *testing.T) {
	for _, e := range []float64{1, 0.2} {
		s := newPit(t, v(4, 8, 4), sim.Response{Restitution: e, Friction: 0.4 * (1 - e)})
		s.fill(field.Spec{Count: 50, Dispersion: 3})
		s.wall(sim.Wall{Shape: must(sim.Plane(v(0, -1, 0))), Pos: v(0, 4, 0), Vel: v(0, -4, 0)})
		s.runFor(2.2)
		below(t, "the hits of a body in a step", float64(s.Stats().WallHits+s.Stats().Collisions)/50/float64(s.Frame()), 200)
		for b := range s.All() {
			below(t, "a body's depth in the floor", -3.5-b.Pos.Y, 0.05)
		}
	}
}

func TestASavedCrowdIsCrushedAsTheOriginal(t *testing.T) {
	press := func(restores bool) string {
		s := newPit(t, v(3, 4, 3), sim.Response{Restitution: 0.2, Friction: 0.3})
		s.fill(field.Spec{Count: 12, Dispersion: 3})
		s.wall(sim.Wall{Shape: must(sim.Plane(v(0, -1, 0))), Pos: v(0, 2, 0), Vel: v(0, -4, 0)})
		hashes := ""
		for range 60 {
			s.runFor(s.Space().Dt)
			if restores {
				if err := s.Restore(s.Save(), s.Settings()); err != nil {
					t.Fatal(err)
				}
			}
			hashes += s.Hash()
		}
		return hashes
	}
	if press(true) != press(false) {
		t.Error("going on from a saved state gave another future")
	}
}

func TestACrushedCrowdCoolsAndStaysWhenTheWallStops(t *testing.T) {
	s := newPit(t, cube(4), sim.Response{Restitution: 1})
	s.fill(field.Spec{Count: 20, Dispersion: 3, Size: cube(3.9)})
	s.configure(open)
	s.wall(sim.Wall{Shape: must(sim.Mesh(must(sim.Box(cube(4))).Triangles()))})
	piston := s.wall(sim.Wall{Shape: must(sim.Plane(v(0, -1, 0))), Pos: v(0, 2, 0), Vel: v(0, -7.6, 0)})
	s.runFor(0.5)
	s.editWall(piston, func(w *sim.Wall) { w.Vel.Y = 0 })
	for range 60 {
		s.run(1)
		for b := range s.All() {
			below(t, "a body's depth in the floor", -1.5-b.Pos.Y, 0.05)
		}
	}
	below(t, "the mean speed, in radii a step", math.Sqrt(2*s.Stats().KineticEnergy/20)/0.5/60, 1.1)
}

func TestWallsInAWrappingAndAFlatWorld(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Space.Boundary, c.Space.Flat = cube(10), sim.Wrap, true })
	s.wall(sim.Wall{Shape: must(sim.Sphere(1)), Pos: v(-3.9, 0, 0.6)})
	ball := s.add(sim.Body{Pos: v(0, 0, 0), Vel: v(600, 0, 0)})
	s.run(1)
	nearVec(t, "the velocity", s.get(ball).Vel, v(-600, 0, 0), 1e-9)
	near(t, "the place", s.get(ball).Pos.X, 2*(6.1-math.Sqrt(1.5*1.5-0.6*0.6))-10, 1e-9)
}

func TestAWallThatFitsInAWrappingBoxWraps_NoRace(t *testing.T) {
	for name, w := range map[string]sim.Wall{
		"across a corner": {Shape: must(sim.Sphere(2)), Pos: v(4.5, -4, 5)},
		"far outside":     {Shape: must(sim.Sphere(2)), Pos: v(74.5, -24, 0)},
		"moving":          {Shape: must(sim.Sphere(2)), Vel: v(37, 11, 0)},
		"fast":            {Shape: must(sim.Sphere(2)), Vel: v(2500, 0, 90)},
		"turning":         {Shape: must(sim.Line(v(2, 0, 0), v(2, 0, 0), 2)), Pos: v(5, 4, 0), Spin: v(0, 0, 0.5)},
	} {
		s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Space.Boundary = cube(12), sim.Wrap })
		s.fill(field.Spec{Count: 20, Dispersion: 20})
		id, box := s.wall(w), geom.NewBox(s.Settings().Space)
		own, _, _ := w.Shape.Wire()
		for range 30 {
			s.run(1)
			now, _ := s.Wall(id)
			turn := wall.TurnOf(now.Rotation)
			center := box.Nearest(now.Pos.Add(turn.Out(own)))
			for b := range s.All() {
				below(t, name+": a body's depth", 2+b.Radius-box.Nearest(b.Pos.Sub(center)).Length(), 0.05)
			}
			_, distance, _ := s.RaycastWalls(center.Add(v(0, 3, 0)), v(0, -1, 0))
			near(t, name+": the distance along a ray", distance, 1, 1e-9)
		}
		if s.Stats().WallHits < 3 {
			t.Errorf("%s: only %d hits", name, s.Stats().WallHits)
		}
	}
}

func TestAWallsMaterialChoosesItsResponse(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		c.Responses.WallRestitution = 0.5
		c.Responses.Between = map[sim.MaterialPair]sim.Response{
			{"clay", "net"}: {Kind: sim.Bounce, Restitution: 0.1}, {"sand", "net"}: {Kind: sim.Ignore},
			{"wood", "net"}: {Kind: sim.Ignore, WallKeepsKind: true, WallKeepsRestitution: true},
		}
	})
	s.Record(false, true)
	net := s.wall(sim.Wall{Shape: must(sim.Plane(v(0, 1, 0))), Material: "net"})
	for material, want := range map[string]float64{"": 30, "clay": 6, "sand": -60, "wood": 30} {
		id := s.add(sim.Body{Pos: v(0, 1, 0), Vel: v(0, -60, 0), Material: material})
		s.run(1)
		near(t, "the rebound of "+material, s.get(id).Vel.Y, want, 1e-12)
		if want > 0 && s.Hits()[0].Wall != net {
			t.Errorf("the hit names wall %d", s.Hits()[0].Wall)
		}
		s.Remove(id)
	}
}

func TestWallsOutlastTheRemovalOfMostBodies(t *testing.T) {
	s := newScene(t, nil)
	s.floor()
	s.fill(field.Spec{Count: 3000, Dispersion: 1})
	for id := sim.ID(1); id < 2900; id++ {
		s.Remove(id)
		if id%10 == 0 {
			s.run(1)
		}
	}
	for b := range s.All() {
		below(t, "a body's depth in the floor", 0.5-b.Pos.Y, 0.05)
	}
}

func TestAWallWithoutAShapeIsRefused(t *testing.T) {
	s := newYard(t, 0)
	floor := s.floor()
	for _, shape := range []*sim.Shape{nil, {}} {
		_, added := s.AddWall(sim.Wall{Shape: shape})
		if edited := s.EditWall(floor, func(w *sim.Wall) { w.Shape = shape }); added == nil || edited == nil {
			t.Errorf("the shape %v: adding gave %v, and editing %v", shape, added, edited)
		}
	}
}

func TestRaysMeetWalls(t *testing.T) {
	for name, c := range map[string]struct {
		shape *sim.Shape
		want  float64
	}{
		"plane": {must(sim.Plane(v(-1, 0, 0))), 20}, "box": {must(sim.Box(cube(2))), 19}, "sphere": {must(sim.Sphere(3)), 17},
		"lathe": {vessel("lathe", 1).shape, 12}, "the corner of a mesh": {vessel("mesh", 1).shape, 6},
	} {
		s := newScene(t, nil)
		s.wall(sim.Wall{Shape: c.shape})
		_, distance, _ := s.RaycastWalls(v(-20, 0, 0), v(2, 0, 0))
		near(t, name, distance, c.want, 1e-9)
		if _, _, found := s.RaycastWalls(v(-20, 0, 0), v(-1, 0, 0)); found {
			t.Errorf("%s: it was found behind the ray", name)
		}
	}
}

func TestAStoppedStepGivesWallsNothing(t *testing.T) {
	s, stop := newYard(t, 0), new(atomic.Bool)
	s.floor()
	s.add(sim.Body{Pos: v(0, 0.1, 0), Vel: v(0, -1, 0)})
	s.StopWhen(stop)
	s.configure(func(c *sim.Settings) {
		c.Responses.Between = map[sim.MaterialPair]sim.Response{{"", "soft"}: {Kind: sim.Bounce, Curve: &sim.Curve{At: func(float64) (float64, error) {
			stop.Store(true)
			return 1, nil
		}}}}
	})
	s.editWall(1, func(w *sim.Wall) { w.Material = "soft" })
	before := s.Hash()
	if err := s.Step(); !errors.Is(err, sim.ErrStopped) || s.Hash() != before {
		t.Errorf("the step gave %v, and the hash went from %s to %s", err, before, s.Hash())
	}
}

// stoppable gives hits a restitution of 0.1. It returns a function that starts a step, stops it at its first hit, and
// reports whether there was one.
func (s scene) stoppable() func() bool {
	stop, armed := new(atomic.Bool), false
	s.StopWhen(stop)
	s.configure(func(c *sim.Settings) {
		c.Responses.Default.Curve = &sim.Curve{At: func(float64) (float64, error) {
			stop.Store(armed)
			return 0.1, nil
		}}
	})
	return func() bool {
		armed = true
		err := s.Step()
		armed = false
		stop.Store(false)
		return errors.Is(err, sim.ErrStopped)
	}
}

// A step reads from the last which bodies are crushed, and which lie in a pile. The fixed bodies are so many that the
// contacts alone would not make it journal all.
func TestAStopChangesNothingWhileAWallCrushes_NoRace(t *testing.T) {
	cook := func() (scene, func() bool) {
		s := newPit(t, v(2.4, 400, 1.2), sim.Response{})
		for i := range 6 {
			s.add(sim.Body{Pos: v(0.6-1.1*float64(i%2), 0.55*float64(i)-199.4, 0.01*float64(i))})
		}
		for i := range 200 {
			s.add(sim.Body{Pos: v(0, float64(i)-150, 0), Fixed: true})
		}
		s.wall(sim.Wall{Shape: must(sim.Box(v(4, 1, 4))), Pos: v(0, -195.5, 0), Vel: v(0, -2, 0)})
		return s, s.stoppable()
	}
	steady, _ := cook()
	stopped, stopAtAHit := cook()
	stops := 0
	for step := range 120 {
		steady.run(1)
		if stopAtAHit() {
			stopped.run(1)
			stops++
		}
		if steady.Hash() != stopped.Hash() {
			t.Fatalf("the runs differ in step %d", step)
		}
	}
	if stops < 10 {
		t.Errorf("only %d steps were stopped", stops)
	}
}

func TestAStoppedStepForgetsNoBodyOfAPile(t *testing.T) {
	hashAfter := func(stops bool) string {
		s := newPit(t, v(40, 400, 40), sim.Response{})
		stopAtAHit := s.stoppable()
		for i := range 4 {
			s.add(sim.Body{Pos: v(0, float64(i)-199.5, 0)})
		}
		for i := range 200 {
			s.add(sim.Body{Pos: v(15, float64(i)-150, 0), Fixed: true})
		}
		s.run(20)
		s.add(sim.Body{Pos: v(-10, 0, 0), Vel: v(10, 0, 0)})
		s.add(sim.Body{Pos: v(-8.95, 0, 0)})
		if stops && !stopAtAHit() {
			t.Fatal("the hit did not stop the step")
		}
		// A wall passes over a body in a pile, and would put any other out.
		s.wall(sim.Wall{Shape: must(sim.Box(v(4, 1, 4))), Pos: v(0, -195.7, 0), Vel: v(0, -1, 0)})
		s.run(1)
		return s.Hash()
	}
	if steady, stopped := hashAfter(false), hashAfter(true); steady != stopped {
		t.Errorf("the hashes are %s and %s", steady, stopped)
	}
}

func TestHashOfALargeGasAmongWallsDoesNotDependOnThreads(t *testing.T) {
	hashesByThreads(t, func() scene {
		s := newScene(t, func(c *sim.Settings) { c.Space.Size = cube(40) })
		s.fill(field.Spec{Count: 7000, Dispersion: 2})
		s.wall(sim.Wall{Shape: vessel("mesh", 1).shape})
		s.wall(sim.Wall{Shape: must(sim.Box(v(20, 1, 5))), Spin: v(0, 0, 1)})
		return s
	}, 5)
}

// Whether the engine still knew that no standing wall is near the ball must not decide that.
func TestABallForgetsThatItWasCrushedOnceThePistonIsGone(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		c.Space.Size, c.Responses.Default.Restitution, c.Responses.WallRestitution = cube(20), 0, 0
	})
	ball, slab := s.add(sim.Body{Pos: v(0, -9.5, 0)}), must(sim.Box(v(4, 1, 4)))
	s.wall(sim.Wall{Shape: slab, Pos: v(0, 8, 0)})
	piston := s.wall(sim.Wall{Shape: slab, Pos: v(0, -8.4, 0), Vel: v(0, -1, 0)})
	s.runFor(0.4)
	s.RemoveWall(piston)
	s.run(2)
	s.wall(sim.Wall{Shape: slab, Pos: v(-2.2, -9.5, 0), Vel: v(0.1, 0, 0)})
	s.run(1)
	near(t, "x, once a new wall has put it out", s.get(ball).Pos.X, 0.3, 0.01)
}
