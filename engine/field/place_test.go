package field

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strings"
	"testing"

	"rubble/engine/field/table"
	"rubble/engine/world"
)

func vec(x, y, z float64) world.Vec3 { return world.Vec3{X: x, Y: y, Z: z} }

func cube(size float64) world.Vec3 { return vec(size, size, size) }

func spaceOf(size world.Vec3, boundary world.Boundary) world.Space {
	return world.Space{Size: size, Boundary: boundary, G: 1, Dt: 1}
}

func unit(shape Shape, count int) Spec {
	return Spec{Shape: shape, Count: count, RadiusLo: 0.5, RadiusHi: 0.5, Mass: 1}
}

func (s Spec) with(change func(*Spec)) Spec {
	change(&s)
	return s
}

func bodiesOf(t *testing.T, spec Spec, space world.Space, obstacles []Obstacle, seed uint64) []world.Body {
	t.Helper()
	placed, err := Place(spec, space, obstacles, seed)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	bodies := make([]world.Body, placed.Len())
	for i := range bodies {
		bodies[i] = placed.Body(i)
	}
	if len(bodies) != spec.Count {
		t.Fatalf("%d bodies, want %d", len(bodies), spec.Count)
	}
	return bodies
}

func offset(from, to world.Vec3, space world.Space) world.Vec3 {
	d := to.Sub(from)
	if space.Boundary != world.Wrap {
		return d
	}
	nearest := func(x, size float64) float64 { return x - size*math.Round(x/size) }
	return vec(nearest(d.X, space.Size.X), nearest(d.Y, space.Size.Y), nearest(d.Z, space.Size.Z))
}

// checkPlacing tests by brute force, with no code of the package.
func checkPlacing(t *testing.T, spec Spec, space world.Space, obstacles []Obstacle, bodies []world.Body) {
	t.Helper()
	const rounding = 1e-12
	others := slices.Clone(obstacles)
	size := spec.Size
	if size == (world.Vec3{}) {
		size = space.Size
	}
	for _, b := range bodies {
		if err := b.Validate(); err != nil || b.Radius < spec.RadiusLo || b.Radius > spec.RadiusHi {
			t.Fatalf("%+v: %v", b, err)
		}
		for _, other := range others {
			if gap := offset(b.Pos, other.Pos, space).Length() - b.Radius - other.Radius; gap < -rounding {
				t.Fatalf("%v overlaps %v by %g", b.Pos, other, -gap)
			}
		}
		others = append(others, Obstacle{b.Pos, b.Radius})
		p := offset(spec.Center, b.Pos, space)
		for axis := range 3 {
			wall := map[world.Boundary]float64{world.Reflect: b.Radius, world.Wrap: 0, world.Open: math.Inf(-1)}[space.Boundary]
			seamless := space.Boundary == world.Wrap && size.At(axis) >= space.Size.At(axis)
			if math.Abs(b.Pos.At(axis))+wall > space.Size.At(axis)/2+rounding || !seamless && math.Abs(p.At(axis))+b.Radius > size.At(axis)/2+rounding {
				t.Fatalf("%v of radius %g sticks out on axis %d", b.Pos, b.Radius, axis)
			}
		}
		if spec.Shape == Ring || size.Y <= 2*spec.RadiusHi {
			p.Y = 0
		}
		if spec.Inner > 0 && p.Length() < spec.Inner/2+b.Radius-rounding {
			t.Fatalf("%v is in the hole", b.Pos)
		}
		if spec.Shape == Ring || spec.Shape == Sphere {
			normal := vec(p.X/size.X/size.X, p.Y/size.Y/size.Y, p.Z/size.Z/size.Z).Normalize()
			if rim := p.AddScaled(normal, b.Radius); vec(rim.X/size.X, rim.Y/size.Y, rim.Z/size.Z).Length() > 0.5+rounding {
				t.Fatalf("%v sticks out of the %s", b.Pos, spec.Shape)
			}
		}
	}
}

type scene struct {
	spec      Spec
	space     world.Space
	obstacles []Obstacle
}

func scenes() map[string]scene {
	// filled gives the bodies three tenths of the volume.
	filled := func(spec Spec, volume float64) Spec {
		spec.Count = int(0.3 * volume / spec.meanVolume())
		return spec
	}
	mixed := func(s *Spec) { s.RadiusLo, s.RadiusHi = 0.001, 1 }
	rocks := []Obstacle{{vec(0, -502, 0), 500}, {vec(4.9, 4.9, 4.9), 2}, {vec(0, 1, 0), 1e-3}, {vec(1e12, 0, 0), 1}}
	walled, wrapping, open := spaceOf(cube(10), world.Reflect), spaceOf(cube(10), world.Wrap), spaceOf(cube(1), world.Open)
	return map[string]scene{
		"box":              {spec: filled(unit(Box, 0), 1000), space: walled},
		"small box":        {spec: filled(unit(Box, 0), 27), space: spaceOf(cube(3), world.Reflect)},
		"one in a box":     {spec: unit(Box, 1), space: spaceOf(cube(1), world.Reflect)},
		"wrapping box":     {spec: filled(unit(Box, 0), 1000), space: wrapping},
		"narrow wrap":      {spec: filled(unit(Box, 0), 1.9*2.5*30), space: spaceOf(vec(1.9, 2.5, 30), world.Wrap)},
		"across the seam":  {spec: unit(Sphere, 40).with(func(s *Spec) { s.Center, s.Size = vec(25, 4, -5), cube(6) }), space: wrapping, obstacles: rocks[1:3]},
		"mixed":            {spec: filled(unit(Box, 0).with(mixed), 1000), space: walled},
		"flat":             {spec: filled(unit(Box, 0), 900), space: spaceOf(vec(30, 1, 30), world.Reflect)},
		"flat wrap":        {spec: filled(unit(Box, 0), 400), space: spaceOf(vec(20, 20, 1), world.Wrap)},
		"slab":             {spec: filled(unit(Box, 0), 600), space: spaceOf(vec(20, 1.5, 20), world.Reflect)},
		"disc":             {spec: filled(unit(Sphere, 0), math.Pi*100), space: spaceOf(vec(20, 1, 20), world.Reflect)},
		"sphere":           {spec: filled(unit(Sphere, 0), math.Pi/6*1000), space: walled},
		"ellipsoid":        {spec: filled(unit(Sphere, 0), math.Pi/6*1200), space: spaceOf(vec(20, 6, 10), world.Reflect)},
		"shell":            {spec: filled(unit(Sphere, 0), math.Pi/6*(4096-2197)).with(func(s *Spec) { s.Size, s.Inner = cube(16), 13 }), space: open},
		"ring":             {spec: filled(unit(Ring, 0), math.Pi*75*3).with(func(s *Spec) { s.Size, s.Inner = vec(20, 3, 20), 10 }), space: open},
		"narrow ring":      {spec: unit(Ring, 500).with(func(s *Spec) { s.Size, s.Inner = vec(1e4, 1, 1e4), 1e4-2.2 }), space: open},
		"clipped":          {spec: unit(Box, 100).with(func(s *Spec) { s.Center = cube(3) }), space: walled},
		"obstacles":        {spec: unit(Box, 350), space: walled, obstacles: rocks},
		"wrapped obstacle": {spec: unit(Box, 500), space: wrapping, obstacles: rocks[1:]},
		"lattice":          {spec: unit(Lattice, 333), space: spaceOf(vec(7, 12, 9), world.Reflect)},
		"wrapping lattice": {spec: unit(Lattice, 777), space: spaceOf(vec(7, 12, 9), world.Wrap)},
		"flat lattice":     {spec: unit(Lattice, 300), space: spaceOf(vec(20, 1, 20), world.Reflect)},
		"row":              {spec: unit(Lattice, 5).with(func(s *Spec) { s.Size = vec(5, 1, 1) }), space: walled},
		"lattice in rocks": {spec: unit(Lattice, 400).with(func(s *Spec) { s.Inner = 2 }), space: walled, obstacles: rocks},
	}
}

func TestBodiesLieInTheirShapeAndOverlapNothing(t *testing.T) {
	for name, s := range scenes() {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(2) {
				checkPlacing(t, s.spec, s.space, s.obstacles, bodiesOf(t, s.spec, s.space, s.obstacles, seed))
			}
		})
	}
}

func TestTheCountThatARefusalNamesDoesFit(t *testing.T) {
	all := scenes()
	all["large"] = scene{spec: unit(Box, 1), space: spaceOf(cube(17), world.Reflect)}
	for name, s := range all {
		if name == "narrow ring" {
			continue // holds too many for the check by brute force
		}
		t.Run(name, func(t *testing.T) {
			s.spec.Count = 10_000_000
			_, err := Place(s.spec, s.space, s.obstacles, 1)
			full, refused := errors.AsType[*FullError](err)
			if !refused || !strings.Contains(err.Error(), fmt.Sprint(full.Fit, " would fit")) {
				t.Fatalf("got %v", err)
			}
			if known := all[name].spec.Count; full.Fit < known*8/10 {
				t.Errorf("says that %d would fit, but %d do", full.Fit, known)
			}
			s.spec.Count = full.Fit
			checkPlacing(t, s.spec, s.space, s.obstacles, bodiesOf(t, s.spec, s.space, s.obstacles, 2))
		})
	}
}

func TestASecondFieldFillsTheGapsOfTheFirst(t *testing.T) {
	space := spaceOf(cube(10), world.Wrap)
	var first []Obstacle
	for _, b := range bodiesOf(t, unit(Box, 290), space, nil, 1) {
		first = append(first, Obstacle{b.Pos, b.Radius})
	}
	checkPlacing(t, unit(Box, 283), space, first, bodiesOf(t, unit(Box, 283), space, first, 1))
}

func TestWholeCellsGiveAPerfectCrystal(t *testing.T) {
	space := spaceOf(cube(6), world.Wrap)
	bodies := bodiesOf(t, unit(Lattice, 4*4*4*4), space, nil, 1)
	for _, a := range bodies {
		neighbours := 0
		for _, b := range bodies {
			if math.Abs(offset(a.Pos, b.Pos, space).Length()-1.5/math.Sqrt2) < 1e-12 {
				neighbours++
			}
		}
		if neighbours != 12 {
			t.Fatalf("%v has %d nearest neighbours", a.Pos, neighbours)
		}
	}
}

func TestValuesFollowTheirDistributions(t *testing.T) {
	const count = 20_000
	spec := Spec{Count: count, RadiusLo: 0.25, RadiusHi: 1, Density: 3, Dispersion: 2, Spin: 5, Velocity: vec(0, 0, 7)}
	var momentum world.Vec3
	var second, fourth, spin, earlyRadius, spread, cross float64
	for i, b := range bodiesOf(t, spec, spaceOf(cube(200), world.Wrap), nil, 1) {
		if want := 4 * math.Pi * b.Radius * b.Radius * b.Radius; math.Abs(b.Mass-want) > 1e-12 {
			t.Fatalf("mass %g, want %g", b.Mass, want)
		}
		v := b.Vel.Sub(spec.Velocity)
		momentum = momentum.AddScaled(v, b.Mass)
		second, fourth, cross = second+v.Dot(v)/3, fourth+math.Pow(v.Z, 4), cross+(v.X+v.Y)*(v.X+v.Y)
		spin, spread = spin+b.Spin.Dot(b.Spin)/3, spread+b.Pos.Dot(b.Pos)/3
		if i < count/2 {
			earlyRadius += 2 * b.Radius
		}
	}
	if momentum.Length() > 1e-8 {
		t.Errorf("net momentum %v", momentum)
	}
	for name, ratio := range map[string]float64{
		"variance": second / 4, "kurtosis": math.Sqrt(fourth * count / 48), "independence": cross / 8,
		"spin": spin / 25, "radius of the first half": earlyRadius / 0.625, "spread": spread / (200 * 200 / 12.0),
	} {
		if math.Abs(ratio/count-1) > 0.03 {
			t.Errorf("%s is %g of what it should be", name, ratio/count)
		}
	}
}

func TestNothingMovesAcrossABoxOneDiameterThick(t *testing.T) {
	for _, b := range bodiesOf(t, unit(Box, 50).with(func(s *Spec) { s.Dispersion = 1 }), spaceOf(vec(20, 1, 20), world.Reflect), nil, 1) {
		if b.Pos.Y != 0 || b.Vel.Y != 0 || b.Vel.X == 0 {
			t.Fatalf("%+v", b)
		}
	}
}

func TestASizeOfZeroIsOneLayer(t *testing.T) {
	spec := unit(Ring, 50).with(func(s *Spec) { s.Center.Y, s.Size = 3, vec(20, 0, 20) })
	for _, b := range bodiesOf(t, spec, spaceOf(cube(50), world.Reflect), nil, 1) {
		if b.Pos.Y != 3 {
			t.Fatalf("%v is off the plane", b.Pos)
		}
	}
}

func TestOrbitsAreCircular(t *testing.T) {
	planet := &Orbit{Pos: vec(1, 2, 3), Vel: vec(0, 4, 0), Mass: 500}
	space := spaceOf(cube(100), world.Open)
	space.G = 2
	spec := unit(Ring, 200).with(func(s *Spec) { s.Center, s.Size, s.Inner, s.Orbit = planet.Pos, vec(60, 4, 60), 30, planet })
	for _, b := range bodiesOf(t, spec, space, nil, 1) {
		out, v := b.Pos.Sub(planet.Pos), b.Vel.Sub(planet.Vel)
		if math.Abs(v.Dot(v)*out.Length()-1000) > 1e-9 || math.Abs(v.Dot(out)) > 1e-9 || out.Cross(v).Y <= 0 {
			t.Fatalf("at %v moving %v", out, v)
		}
	}
}

// The sums change only if every user's fields change with them.
func TestTheSameSeedGivesTheSameBitsEverywhere(t *testing.T) {
	for name, want := range map[string]uint64{
		"lattice":          0x4a3ef5160e0b7a58,
		"mixed":            0x730425fffc37ee46,
		"shell":            0x1819d2984f445e27,
		"wrapped obstacle": 0x1fcbb92e3302614e,
	} {
		s := scenes()[name]
		s.spec.Dispersion, s.spec.Density = 1, 2
		sum := func(seed uint64) uint64 {
			hash := fnv.New64a()
			if err := table.WriteCSV(hash, slices.Values(bodiesOf(t, s.spec, s.space, s.obstacles, seed))); err != nil {
				t.Fatal(err)
			}
			return hash.Sum64()
		}
		if got := sum(7); got != want || sum(8) == want {
			t.Errorf("%q: %#x", name, got)
		}
	}
}

func TestImpossibleFieldsSayWhy(t *testing.T) {
	for want, change := range map[string]func(*Spec){
		"count is -1":                       func(s *Spec) { s.Count = -1 },
		`shape is "cone"`:                   func(s *Spec) { s.Shape = "cone" },
		"size.y is -1":                      func(s *Spec) { s.Size = vec(1, -1, 1) },
		"radius is NaN":                     func(s *Spec) { s.RadiusLo = math.NaN() },
		"the larger radius is 0.1":          func(s *Spec) { s.RadiusHi = 0.1 },
		"mass is 0":                         func(s *Spec) { s.Mass = 0 },
		"0.5 across in z":                   func(s *Spec) { s.Size = vec(5, 5, 0.5) },
		"extent in x lies within the world": func(s *Spec) { s.Center.X = 50 },
		"inner is 10":                       func(s *Spec) { s.Shape, s.Inner = Ring, 10 },
		"about 0 would fit":                 func(s *Spec) { s.Inner = 100 },
		"orbit needs a body that pulls":     func(s *Spec) { s.Orbit = &Orbit{} },
	} {
		if _, err := Place(unit(Box, 5).with(change), spaceOf(cube(10), world.Reflect), nil, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkPlace(b *testing.B) {
	for _, c := range []struct {
		count    int
		fraction float64
	}{{100_000, 0.2}, {100_000, 0.3}, {100_000, 0.4}, {1_000_000, 0.2}} {
		b.Run(fmt.Sprintf("count=%d/fraction=%g", c.count, c.fraction), func(b *testing.B) {
			b.ReportAllocs()
			space := spaceOf(cube(math.Cbrt(float64(c.count)*math.Pi/6/c.fraction)), world.Reflect)
			for b.Loop() {
				if _, err := Place(unit(Box, c.count).with(func(s *Spec) { s.Dispersion = 1 }), space, nil, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOneLayerHoldsForARangeOfRadii(t *testing.T) {
	for _, boundary := range []world.Boundary{world.Reflect, world.Wrap, world.Open} {
		for _, shape := range []Shape{Box, Sphere, Ring, Lattice} {
			spec := Spec{Shape: shape, Count: 150, Center: vec(0, 5.1, 0), Size: vec(30, 0, 30), RadiusLo: 0.3, RadiusHi: 0.9, Mass: 1}
			space := spaceOf(cube(40), boundary)
			bodies := bodiesOf(t, spec, space, nil, 1)
			if at := slices.IndexFunc(bodies, func(b world.Body) bool { return b.Pos.Y != 5.1 }); at >= 0 {
				t.Fatalf("%s, %s: a body is at %v", boundary, shape, bodies[at].Pos)
			}
			spec.Size.Y = 2 * (spec.RadiusHi - 1e-13)
			checkPlacing(t, spec, space, nil, bodies)
		}
	}
}
