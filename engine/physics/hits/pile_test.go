package hits_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"rubble/engine/physics"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/hits"
	"rubble/engine/physics/shape"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

// swarm is a team that runs all blocks at once.
type swarm struct{ physics.Alone }

func (swarm) Run(count int, job func(int)) {
	var all sync.WaitGroup
	for block := range count {
		all.Go(func() { job(count - 1 - block) })
	}
	all.Wait()
}

// downpour is 512 grains that fall fast on the floor of a long box.
type downpour struct {
	*physics.Stepper
	bodies    world.Bodies
	plan      physics.Plan
	responses world.Responses
}

var downpours = map[string]func(*downpour){
	"plain": func(*downpour) {},
	"wrapped, on a wall": func(d *downpour) {
		d.plan.Space.Boundary = world.Wrap
		floor, _ := shape.Box(vec3{X: 4, Y: 1, Z: 36})
		courses := []wall.Course{{Wall: wall.Wall{ID: 1, Shape: floor, Pos: vec3{Y: -6.5}}, Revision: 1}}
		d.plan.Space.Size.Y = 16
		d.plan.Walls = wall.NewSet(courses, new(geom.NewBox(d.plan.Space)), &d.bodies.Materials)
	},
	"with fixed bodies, large and small": func(d *downpour) {
		for row := 0; row < 250; row += 7 {
			d.bodies.Trait[row].Flags, d.bodies.Motion[row].Vel, d.bodies.Motion[row].Radius = world.Fixed, vec3{}, 0.3
		}
		d.bodies.Add(&world.Body{Pos: vec3{Y: -105.8}, Radius: 100, Mass: 1, Fixed: true})
	},
	"on sleepers, stirred by a paddle": func(d *downpour) {
		falling := living(&d.bodies)[128:]
		for row := range int32(512) {
			if m := &d.bodies.Motion[row]; row < 128 {
				m.Pos.Y, m.Vel = m.Radius-6, vec3{}
			} else {
				d.bodies.Remove(row)
			}
		}
		d.plan.Responses = physics.NewResponseTable(d.responses, &d.bodies.Materials)
		for range 40 {
			d.step(physics.Alone{})
		}
		for _, b := range falling {
			b.Pos.Y -= 0.4
			d.bodies.Add(&b)
		}
		paddle, _ := shape.Box(vec3{X: 4, Y: 0.1, Z: 5})
		course := wall.Course{Wall: wall.Wall{ID: 1, Shape: paddle, Pos: vec3{Y: -1.4}, Spin: vec3{X: 5}}, Since: d.plan.Time, Revision: 1}
		d.plan.Walls = wall.NewSet([]wall.Course{course}, new(geom.NewBox(d.plan.Space)), &d.bodies.Materials)
	},
	"with heavy grains": func(d *downpour) {
		for row := 0; row < 510; row += 50 {
			d.bodies.Trait[row].Mass = 30
		}
	},
	"some merging, some linked": func(d *downpour) {
		d.responses.Between = map[world.MaterialPair]world.Response{{"ice", "ice"}: {Kind: world.Merge}}
		for row := 0; row < 510; row += 21 {
			d.bodies.Trait[row].Material = uint16(d.bodies.Materials.Intern("ice"))
			d.Links.Add(&d.bodies, new(geom.NewBox(d.plan.Space)), world.Link{A: world.ID(row + 2), B: world.ID(row + 3), Kind: world.Rod, Length: 1.2})
		}
	},
}

func newDownpour(name string) *downpour {
	settings, random := world.DefaultSettings(), rand.New(rand.NewPCG(2, 1000))
	d := &downpour{responses: settings.Responses}
	d.plan = physics.Plan{Space: settings.Space, Span: settings.Space.Dt, Swept: true, KeepHits: true, KeepWallHits: true}
	d.plan.Space.Size, d.plan.Space.Gravity.Y = vec3{X: 4, Y: 12, Z: 36}, -10
	d.responses.Default.Restitution, d.responses.Default.Friction, d.responses.WallRestitution = 0.3, 0.4, 0.3
	for i := range 512 {
		pos := vec3{X: float64(i/32%4) - 1.5, Y: 1.2*float64(i/128) - 5.2, Z: 1.12*float64(i%32) - 17.4}
		vel := vec3{X: random.NormFloat64(), Y: -8, Z: random.NormFloat64()}
		d.bodies.Add(&world.Body{Pos: pos, Vel: vel, Radius: 0.4 + 0.09*random.Float64(), Mass: 1})
	}
	d.Stepper = physics.NewStepper(&d.bodies)
	downpours[name](d)
	d.plan.Responses = physics.NewResponseTable(d.responses, &d.bodies.Materials)
	return d
}

func (d *downpour) step(team physics.Team) {
	d.Begin(&d.plan)
	d.Prepare(team)
	d.Resolve(team)
	d.Move(team)
	d.plan.Time += d.plan.Span
}

func countAsPiled(t *testing.T, contacts int) {
	least := *hits.LeastPiled
	t.Cleanup(func() { *hits.LeastPiled = least })
	*hits.LeastPiled = contacts
}

func TestSlabsGiveOneResultForAnyTeam(t *testing.T) { compareInSlabs(t, swarm{}, world.Grid) }

func TestSlabsGiveOneResultForEitherSearch_NoRace(t *testing.T) {
	compareInSlabs(t, physics.Alone{}, world.AllPairs)
}

// compareInSlabs holds each downpour against the same on one thread and with the grid.
func compareInSlabs(t *testing.T, team physics.Team, search world.Search) {
	countAsPiled(t, 1)
	for name := range downpours {
		alone, other := newDownpour(name), newDownpour(name)
		other.plan.Collisions.Search = search
		for step := range 11 {
			alone.step(physics.Alone{})
			other.step(team)
			a, b := &alone.Outcome, &other.Outcome
			if !slices.Equal(living(&alone.bodies), living(&other.bodies)) || !slices.Equal(a.Hits, b.Hits) ||
				a.Virial != b.Virial || a.Collisions != b.Collisions || a.WallHits != b.WallHits || !reflect.DeepEqual(a.Given, b.Given) {
				t.Fatalf("%s: step %d differs", name, step)
			}
			if len(a.Hits) != int(a.Collisions+a.WallHits) ||
				!slices.IsSortedFunc(a.Hits, func(a, b world.Hit) int { return cmp.Compare(a.Time, b.Time) }) {
				t.Fatalf("%s: the hits of step %d are incomplete or out of order", name, step)
			}
		}
	}
}

func TestEveryDownpourIsCutIntoSlabs_NoRace(t *testing.T) {
	for name := range downpours {
		var ends [2][]world.Body
		for i, contacts := range []int{1, math.MaxInt} {
			countAsPiled(t, contacts)
			d := newDownpour(name)
			for range 11 {
				d.step(physics.Alone{})
			}
			ends[i] = living(&d.bodies)
		}
		if slices.Equal(ends[0], ends[1]) {
			t.Errorf("%s: no step was cut into slabs", name)
		}
	}
}

// newCrowd returns the grains as a slow, dense and elastic gas in a wrapping box, which needs no contacts to be cut.
func newCrowd(t *testing.T) *downpour {
	countAsPiled(t, 0)
	d, random := newDownpour("plain"), rand.New(rand.NewPCG(1, 1))
	d.plan.Space.Boundary, d.plan.Space.Gravity, d.plan.Space.Size = world.Wrap, vec3{}, vec3{X: 4, Y: 100, Z: 120}
	d.plan.Responses = physics.NewResponseTable(world.DefaultSettings().Responses, &d.bodies.Materials)
	for row := range d.bodies.Motion {
		m, way := &d.bodies.Motion[row], vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
		m.Vel, m.Radius = way.Normalize().Scale(0.77), 0.499
	}
	return d
}

// The bodies alone would ask for two windows, and the wall crosses a whole body in one of those.
func TestAFastWallPassesNoBodyOfAPile_NoRace(t *testing.T) {
	for name, blade := range map[string]wall.Wall{
		"sliding": {Pos: vec3{Z: -18}, Vel: vec3{Z: 200}},
		"turning": {Pos: vec3{Y: 20, Z: -18}, Spin: vec3{X: -10}},
	} {
		d := newCrowd(t)
		blade.Shape, _ = shape.Box(vec3{X: 4, Y: 60, Z: 0.01})
		course := wall.Course{Wall: blade, Revision: 1}
		d.plan.Walls = wall.NewSet([]wall.Course{course}, new(geom.NewBox(d.plan.Space)), &d.bodies.Materials)
		d.step(physics.Alone{})
		now := course.At(d.plan.Time)
		for _, b := range living(&d.bodies) {
			if ahead := b.Pos.Sub(now.Pos).Dot(wall.TurnOf(now.Rotation)[2]); ahead < 0 {
				t.Errorf("%s: a body lies %v behind the wall", name, -ahead)
			}
		}
	}
}

// sums returns the energy, the momentum along the box, and the deepest overlap in the smaller radius.
func (d *downpour) sums() (energy, momentum, overlap float64) {
	all := living(&d.bodies)
	for i, a := range all {
		energy += a.Mass * (a.Vel.Dot(a.Vel)/2 + a.Radius*a.Radius*a.Spin.Dot(a.Spin)/5 + 10*(a.Pos.Y+6))
		momentum += a.Mass * a.Vel.Z
		for _, b := range all[:i] {
			overlap = max(overlap, (a.Radius+b.Radius-a.Pos.Sub(b.Pos).Length())/min(a.Radius, b.Radius))
		}
	}
	return energy, momentum, overlap
}

func TestSlabsKeepTheLawsOfOneTimeline_NoRace(t *testing.T) {
	var lost, deepest [2]float64
	for i, contacts := range []int{1, math.MaxInt} {
		countAsPiled(t, contacts)
		d := newDownpour("plain")
		d.plan.Space.Size.Z, d.responses.Default.Friction = 60, 0 // so the walls take no momentum along the box
		d.plan.Responses = physics.NewResponseTable(d.responses, &d.bodies.Materials)
		before, momentum, _ := d.sums()
		for step := range 20 {
			d.step(physics.Alone{})
			energy, now, overlap := d.sums()
			if energy > before || math.Abs(now-momentum) > 1e-9 {
				t.Fatalf("in step %d the energy goes from %v to %v, and the momentum from %v to %v", step, before, energy, momentum, now)
			}
			lost[i], deepest[i], before = lost[i]+before-energy, max(deepest[i], overlap), energy
		}
	}
	if lost[0] == lost[1] || math.Abs(lost[0]/lost[1]-1) > 0.01 || deepest[0] > deepest[1]+0.025 {
		t.Errorf("with slabs and without, the energy lost is %v, and the deepest overlap %v", lost, deepest)
	}
}

func TestAStepInSlabsIsUndoneWhereverItStops_NoRace(t *testing.T) {
	countAsPiled(t, 1)
	stopped, undisturbed := newDownpour("plain"), newDownpour("plain")
	for range 8 {
		stopped.step(physics.Alone{})
		undisturbed.step(physics.Alone{})
	}
	before := living(&stopped.bodies)
	stopped.plan.Undoable = true
	for looks := 0; ; looks += 1 + looks/2 {
		left := looks
		stopped.plan.Stop = func() bool { left--; return left < 0 }
		if step(stopped.Stepper, &stopped.plan) {
			break
		}
		if !slices.Equal(living(&stopped.bodies), before) {
			t.Fatalf("a step that stopped after %d looks at the flag has changed the bodies", looks)
		}
	}
	undisturbed.step(physics.Alone{})
	if !slices.Equal(living(&stopped.bodies), living(&undisturbed.bodies)) {
		t.Error("the step goes differently after it has been undone")
	}
}
