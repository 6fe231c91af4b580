package scenario

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"rubble/engine/physics"
	"rubble/scripting/sandbox"
)

func TestACrowdIsAnErrorWithItsLine(t *testing.T) {
	const crowd = "for i = 1, 3000 do spawn { pos = { i * 1e-5, 0, 0 } } end"
	for name, script := range map[string]string{
		"top level": "spawn { pos = { 9, 0, 0 } }\n" + crowd + "\nspawn { pos = { 0, 9, 0 } }",
		"hook":      "function update() spawn { pos = { 9, 0, 0 } }\n" + crowd + "\nspawn { pos = { 0, 9, 0 } } end",
		"table":     "spawn { pos = { 9, 0, 0 } }\nfield { file = 'crowd.csv' }",
	} {
		t.Run(name, func(t *testing.T) {
			r, table := newRig(t), "x,y,z\n"
			for i := range 3000 {
				table += fmt.Sprintf("%de-5,0,0\n", i)
			}
			r.write("crowd.csv", table)
			r.must(r.open(script, Options{Watch: true}))
			r.step(1)
			r.wantError("main.lua:2: too many bodies overlap")
		})
	}
}

func TestAResponseSetInAHookHoldsForItsPairAlone(t *testing.T) {
	r := open(t, `
		local function rebound(material)
			local b = spawn { pos = { 10 * stats().frame - 40, 0, 0 }, vel = { 0, 1, 0 }, material = material }
			spawn { pos = b.pos + vec3(0, 1.001, 0), fixed = true, material = "wall" }
			return b
		end
		local changes = {
			{ restitution = 0.5 }, { restitution = function(speed) return speed / 4 end }, { kind = "ignore" },
			{ kind = false }, { restitution = false },
		}
		local last
		function update()
			if last then print(last.vel.y) end
			local change = table.remove(changes, 1) or {}
			change.between = { "wall", "ball" }
			response(change)
			response { between = { "wall", "other" .. #changes }, restitution = 0 }
			last = rebound("ball")
		end`, Options{})
	r.step(6)
	r.wantPrinted("-0.5 -0.25 1 -0.25 -1")
	want(t, "pairs", len(r.Sim().Settings().Responses.Between), 5)
}

func TestSmallFieldsKeepClearOfAllBodies(t *testing.T) {
	const fields = `for i = 1, 150 do field { count = i % 10 == 0 and 9 or 1, radius = { 0.2, 0.5 } } end `
	for _, boundary := range []string{"reflect", "wrap"} {
		r := open(t, `world { size = 12, boundary = "`+boundary+`" } spawn { radius = 3 } `+fields+`function init() `+fields+`end`, Options{})
		bodies := slices.Collect(r.Sim().All())
		want(t, "bodies", len(bodies), 541)
		for i, a := range bodies {
			for _, b := range bodies[:i] {
				if physics.Offset(r.Sim().Space(), a.Pos, b.Pos).Length() < a.Radius+b.Radius {
					t.Fatalf("%s: bodies %d and %d overlap", boundary, a.ID, b.ID)
				}
			}
		}
	}
}

// perBody holds scripts that make a call once for each of n bodies, or in each of n frames.
var perBody = map[string]struct {
	top, update string
	perFrame    bool
}{
	"raycast": {update: `for b in bodies() do raycast(b.pos, b.vel) end`},
	"raycast between writes": {update: `
		for b in bodies() do b.pos = b.pos + b.vel raycast(b.pos, b.vel) end`},
	"bodies_near between writes": {update: `
		for b in bodies() do b.pos = b.pos + b.vel bodies_near(b.pos, 3) end`},
	"bodies_near between spawns": {update: `
		for b in bodies() do spawn { pos = b.pos + b.vel } bodies_near(b.pos, 3) end`},
	"tags": {update: `
		for b in bodies() do b.tag = "t" .. b.id for _ in bodies(b.tag) do end end`},
	"tags at the top level": {top: `
		for i = 1, n do spawn { tag = "t" .. i } for _ in bodies("t" .. i) do end end`},
	"fields in a hook":        {update: `for _ = 1, n do field { count = 1 } end`},
	"fields at the top level": {top: `world { size = 4 * n ^ (1 / 3) } for _ = 1, n do field { count = 1 } end`},
	"larger fields in a hook": {update: `for _ = 1, n / 20 do field { count = 20 } end`},
	"stats between spawns":    {update: `while stats().bodies < 2 * n do spawn {} end`},
	"removing the oldest":     {update: `for _ = 1, n do bodies()():remove() end`},
	"between at the top level": {top: `
		for i = 1, n do response { between = { "a", "m" .. i }, restitution = 0.5 } end`},
	"between in a hook": {update: `
		for i = 1, n do response { between = { "a", "m" .. i }, restitution = response().restitution / 2 } end`},
	"between in each frame": {perFrame: true, update: `
		response { between = { "a", "m" .. stats().frame }, restitution = 0.5 }`},
	"between beside a function": {perFrame: true, update: `
		if stats().frame == 0 then response { restitution = function(speed) return 1 / speed end } end
		response { between = { "a", "m" .. stats().frame }, friction = 0.5 }`},
}

// measure returns the time that a script's calls take, and the bytes that they allocate.
func measure(t testing.TB, name string, n int) (time.Duration, uint64) {
	each := perBody[name]
	setup := `world { size = 4 * n ^ (1 / 3) } field { count = n, dispersion = 1 }`
	if each.perFrame || each.top != "" {
		setup = `threads { mode = "inline" }`
	}
	script := func(top string) string {
		return fmt.Sprintf("local n = %d %s %s function update() %s end", n, setup, top, each.update)
	}
	limits := sandbox.DefaultLimits()
	limits.Time = time.Minute
	r := open(t, script(""), Options{Limits: limits})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	switch {
	case each.top != "":
		r.try(script(each.top))
	case each.perFrame:
		r.step(n)
	default:
		r.must(r.stage.Run.Script.Update(0))
	}
	took := time.Since(start)
	runtime.ReadMemStats(&after)
	r.wantError("")
	r.Close()
	return took, after.TotalAlloc - before.TotalAlloc
}

func TestCallsForEachBodyAllocateInProportion(t *testing.T) {
	for name := range perBody {
		_, few := measure(t, name, 100)
		if _, many := measure(t, name, 1000); many > 20*few {
			t.Errorf("%s: 100 take %d bytes, and 1,000 take %d", name, few, many)
		}
	}
}

// BenchmarkTenfold reports what 4,000 calls cost, and how many times that 40,000 do.
func BenchmarkTenfold(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(perBody)) {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, n := range []int{4000, 40_000} {
					spent, _ := measure(b, name, n)
					took[i] += spent
				}
			}
			b.ReportMetric(took[0].Seconds()*1000/float64(b.N), "ms")
			b.ReportMetric(float64(took[1])/float64(took[0]), "x-time")
		})
	}
}

func TestAFormulaOfVectorsMakesNoGarbage(t *testing.T) {
	const bodies = 1000
	r := open(t, fmt.Sprintf(`
		world { size = 200 } response { kind = "ignore" } field { count = %d }
		local k, centre = 0.1, vec3(1, 2, 3)
		function update()
			for b in bodies() do
				b.vel = b.pos * -0.1
				b.vel = -(centre - b.pos):normalize() * k
				b.vel = centre + 2 * vec3(centre)
			end
		end`, bodies), Options{})
	r.step(2)
	// The VM allocates once for each body, to pass the method's name.
	if count := testing.AllocsPerRun(5, func() { r.step(1) }); count > bodies*3/2 {
		t.Errorf("a frame of %d bodies allocates %v times", bodies, count)
	}
}
