package scenario

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"rubble/scripting/internal/luamath"
)

// measured returns the energy and the virial that a script's potentials give at the start, or the error.
func measured(t *testing.T, script string) (energy, virial float64, r *rig, err error) {
	t.Helper()
	r = newRig(t)
	if err = r.open(script+"\nfunction init() print(('%.17g %.17g'):format(potential_energy())) end", Options{}); err == nil {
		_, err = fmt.Sscan(r.console.String(), &energy, &virial)
		r.Close()
	}
	return energy, virial, r, err
}

// compareWithDifferences holds a native potential against the same in Lua, which has the same energy and takes
// differences for the force. It reports whether there was a force to compare.
func compareWithDifferences(t *testing.T, script string, tolerance float64) bool {
	t.Helper()
	script += " spawn { mass = 2 } spawn { pos = { 0.3, 0.4, 0.51 }, mass = 3 }"
	energy, virial, r, err := measured(t, strings.ReplaceAll(script, "@", ""))
	wantedEnergy, wantedVirial, _, errInLua := measured(t, strings.ReplaceAll(script, "@", "r = select(1, r);"))
	if r.errors.Len() > 0 || err != nil || errInLua != nil {
		return false
	}
	if energy != wantedEnergy || !(math.Abs(virial-wantedVirial) <= tolerance*(1+math.Abs(virial)+math.Abs(energy))) {
		t.Errorf("%s\ngave %v and %v, and in Lua %v and %v", script, energy, virial, wantedEnergy, wantedVirial)
	}
	if _, withEffect, _, _ := measured(t, strings.ReplaceAll(script, "@", "calls = (calls or 0) + 1;")); withEffect != virial {
		t.Errorf("%s\ngave the virial %v, and with an effect %v", script, virial, withEffect)
	}
	return virial != 0
}

func TestEveryFunctionHasItsDerivative(t *testing.T) {
	forms := strings.Fields(`r^-12-r^-6 (1.1/r)^12 r^2.5 (1+r)^-1.5 r^0.3 2^r r^r (r-2)^3 -r/(1+r*r) math.max(r,0.1,r*r) math.min(r,r*r) 3*r%0.7 2%r
		math.modf(3*r)*r math.frexp(5*r) ({math.modf(3*r)})[2] ({math.frexp(5*r)})[2]*r math.sqrt(math.max(0,0.5-r))+r vec3(r,1,r*r):length()
		vec3(r,1,2):normalize().x a.mass/b.mass/r r<1and(r^2)or(r) math.floor(9*r)*r math.ceil(9*r)*r math.ldexp(r,3) math.abs(0.1-r)`)
	for name := range luamath.OfOne {
		forms = append(forms, "r+math."+name+"(r*r)")
	}
	for name := range luamath.OfTwo {
		forms = append(forms, "r+math."+name+"(3*r,r*r)")
	}
	for _, form := range forms {
		form = strings.ReplaceAll(form, "1and", "1 and")
		if !compareWithDifferences(t, "potential(function(r, a, b) @ return "+form+" end)", 1e-10) {
			t.Errorf("%s gave no native force", form)
		}
	}
}

func TestDifferencesKeepToTheBranchThatApplies(t *testing.T) {
	distance := math.Sqrt(0.3*0.3 + 0.4*0.4 + 0.51*0.51)
	for _, form := range []string{"r < edge and r ^ -6 or r", "r < edge and r ^ -6 or nil", "r * math.abs(r - edge)"} {
		for _, gap := range []float64{-1.5e-4, -1e-5, -1e-7, 1e-7, 1e-5, 1.5e-4} {
			script := fmt.Sprintf("local edge = %v potential(function(r) @ return %s end)", distance+gap, form)
			want(t, "a force in "+script, compareWithDifferences(t, script, 1e-9), gap > 0 || !strings.HasSuffix(form, "nil"))
		}
	}
}

func TestRandomPotentialsHaveTheirDerivatives(t *testing.T) {
	forms := grammar{}.add('N', "r|r|r|0.3|2|a.mass|b.pos.y", "($N + $N)|($N - $N)|($N * $N)|($N / (1 + $N ^ 2))|(- $N)|$N ^ 3|(2 + r) ^ $N|"+
		"(r * $N) ^ -2|($N < $N + 0.123 and $N or $N)|math.max($N, $N)|math.$F($N)|vec3($N, r, 1):length()").add('F', "sin|atan|exp|tanh|cos", "")
	compared := 0
	for seed := range *randomFunctions / 4 {
		script := forms.expand(rand.New(rand.NewPCG(uint64(seed), 1)), "potential(function(r, a, b) @ return $N * r + $N end)", 3)
		if compareWithDifferences(t, script, 1e-6) {
			compared++
		}
	}
	want(t, "enough were compared", compared > *randomFunctions/8, true)
}

const atoms = `world { size = 8, boundary = "wrap", dt = 0.004 } response { kind = "ignore" } field { count = 300, dispersion = 1.5 } `

func TestAPotentialGivesOneHashForAnyWorkers(t *testing.T) {
	const script = atoms + `attribute("q", 1) potential(function(r, a, b) return 4 * (r ^ -12 - r ^ -6) * a.q * b.q end, { range = 2.5 })
		function update() each(function(b) local n = 0 for _ in b:near(1.5) do n = n + 1 end b.q = 1 + n / 100 end) end `
	outcomes := map[string]bool{}
	for _, threads := range []string{`threads { mode = "inline" }`, `threads { workers = 1 }`, `threads { workers = 3 } collisions { search = "all_pairs" }`} {
		r := openUnwatched(t, script+threads, Options{})
		r.step(12)
		outcomes[r.Sim().Hash()+r.errors.String()] = true
	}
	want(t, "hashes", len(outcomes), 1)
}

func TestAPotentialInLuaMovesBodiesAlikeAndSaysSo(t *testing.T) {
	const script = `world { boundary = "open" } spawn { material = "a" } spawn { pos = { 1.3, 0, 0 }, material = "b", mass = 2 } spawn { pos = { 0, 1.3, 0 } }
		potential(function(r, a, b) @ assert(r <= 1.3 and a.material == "b") return a.mass * (r - 1.2) ^ 2 end, { range = 1.3, between = { "b", "a" } })`
	native, inLua := openUnwatched(t, strings.ReplaceAll(script, "@", ""), Options{}), openUnwatched(t, strings.ReplaceAll(script, "@", "r = select(1, r)"), Options{})
	native.step(30)
	inLua.step(30)
	for i, body := range native.bodies() {
		want(t, "it moves", body.Vel.X != 0, i < 2)
		want(t, "the velocities agree", body.Vel.Sub(inLua.bodies()[i].Vel).Length() < 1e-10, true)
	}
	want(t, "notices", native.errors.String(), "")
	want(t, "notices in Lua", strings.Count(inLua.errors.String(), "main.lua:2: this potential function runs in Lua"), 1)
}

func TestAnEffectChangesNoBitOfAPotential(t *testing.T) {
	notices, _ := bothWays(t, `world { size = 4, boundary = "wrap", dt = 0.004 } response { kind = "ignore" } field { count = 30, dispersion = 1 }
		potential(function(r) return r ^ -12 end, { range = 2 }) potential(function(r, a) @ return r < 1.5 and -a.id * r or nil end)
		potential(function(r) return math.exp(-r) end) force(function(b) return -b.vel end)`, 5)
	want(t, "notices", notices, "")
}

func TestAttractionForcesAndPotentialsAddUpInOneOrder(t *testing.T) {
	const scene = `world { size = 6, self_gravity = true, dt = 0.004 } response { kind = "ignore" } field { count = 20, dispersion = 1 } `
	for _, script := range []string{
		`potential(function(r) @ return math.exp(-r) end) force(function(b) return -b.pos end)`,
		`potential(function(r) return math.exp(-r) end) force(function(b) @ return -b.pos end)`,
		`force(function(b) @ return -900 * b.vel * b.vel:length() end)`,
	} {
		bothWays(t, scene+script, 8)
	}
}

func TestAnInfinityThatIsNoEnergyIsHarmless(t *testing.T) {
	_, outcome := bothWays(t, `spawn {} spawn { pos = { 2, 0, 0 } }
		potential(function(r) @ return r < 1 and math.huge or math.exp(-r / math.huge) / math.min(r, math.huge) end)`, 2)
	want(t, "an error", strings.Contains(outcome, "finite"), false)
}

func TestAPotentialFollowsItsOwnEffects(t *testing.T) {
	_, virial, _, err := measured(t, `k = 1 potential(function(r) k = 5 return k * r end) spawn {} spawn { pos = { 2, 0, 0 } }`)
	if err != nil || math.Abs(virial+10) > 1e-9 {
		t.Errorf("got %v and %v, want -10", virial, err)
	}
}

func TestAStiffPotentialCutsTheStep(t *testing.T) {
	r := openUnwatched(t, `world { boundary = "open", dt = 0.1 } response { kind = "ignore" } potential(function(r) return r ^ -12 end, { range = 3 })
		spawn { pos = { -2, 0, 0 }, vel = { 3, 0, 0 } } spawn { pos = { 2, 0, 0 }, vel = { -3, 0, 0 } }`, Options{})
	r.step(20)
	if speed := r.bodies()[1].Vel.X; math.Abs(speed-3) > 0.3 {
		t.Errorf("the rebound speed is %v, want about 3", speed)
	}
}

func TestPotentialEnergyHasAttractionAndGravity(t *testing.T) {
	for script, wanted := range map[string][2]float64{
		`world { gravity = { 0, -2, 0 } } spawn { pos = { 1, 3, 0 }, mass = 5 } spawn { pos = { 0, 9, 0 }, fixed = true }`:      {30, 0},
		`world { G = 2 } spawn { mass = 3, attracts = true } spawn { pos = { 4, 0, 0 }, mass = 5 } spawn { pos = { 0, 2, 0 } }`: {-10.5, -10.5},
		`world { self_gravity = true, boundary = "wrap" } spawn { pos = { -48, 0, 0 } } spawn { pos = { 48, 0, 0 } }`:           {-0.25, -0.25},
		`world { self_gravity = true } spawn { radius = 2 } spawn { pos = { 1, 0, 0 } }`:                                        {-0.6875, -0.125},
		`potential(function(r) return 3 / r end) spawn {} spawn { pos = { 2, 0, 0 }, fixed = true }`:                            {1.5, 1.5},
	} {
		energy, virial, _, err := measured(t, script)
		if got := [2]float64{energy, virial}; err != nil || got != wanted {
			t.Errorf("%s: got %v and %v, want %v", script, got, err, wanted)
		}
	}
	// A uniform ball holds -3/5 G M² / R.
	energy, _, _, err := measured(t, `world { self_gravity = true } field { count = 4200, shape = "sphere", size = 60, radius = 0.01 }`)
	if ratio := energy / (-0.6 * 4200 * 4200 / 30); err != nil || math.Abs(ratio-1) > 0.015 {
		t.Errorf("the tree gives %v of the energy of a ball, and %v", ratio, err)
	}
}

func TestWrongPotentialsAreNamed(t *testing.T) {
	const pair = " spawn {} spawn { pos = { 2, 0, 0 } }"
	for script, message := range map[string]string{
		"potential(function(r) return math.log(1 - r) end)":                    "main.lua:1: potential: the energy of bodies 1 and 2 at the distance 2 is",
		"potential(function(r) return math.sqrt(2 - r) end)":                   "main.lua:1: potential: the force between bodies 1 and 2 at the distance 2 is not finite",
		"potential(function(r) return r < 3 and math.huge or 0 end)":           "main.lua:1: potential: the energy of bodies 1 and 2 at the distance 2 is",
		"potential(function(r) return r - (r < 3 and 1 / 0 or 0) end)":         "it must be a finite number",
		"force(function() sum(function() potential_energy() end) end)":         "a force function may not call it",
		"potential(function() sum(function() potential_energy() end) end)":     "a potential function may not call it",
		"use('lennard_jones', { sigma = -1 })":                                 "main.lua:1: plugin lennard_jones: sigma is -1; it must be above 0",
		"use('lennard_jones', { cutoff = 0 })":                                 "main.lua:1: plugin lennard_jones: cutoff is 0; it must be above 0",
		"potential(function(r) return 'a' end)":                                "it must be a finite number",
		"potential(function(r, a)\nif r > 1 then a.mass = 2 end end)":          "main.lua:2: body: a potential function may not change the world",
		"potential(function(r) return potential_energy() end)":                 "a potential function may not call it",
		"potential(function() end, { rang = 1 })":                              `did you mean "range"`,
		"threads { mode = 'async' }\npotential(function() end)":                "main.lua:2: potential: async mode takes no potential",
		"potential(math.abs) function update() threads { mode = 'async' } end": "async mode takes no potential",
	} {
		r := newRig(t)
		err := r.open(script+pair, Options{})
		if err == nil {
			err = r.main.advance()
		}
		if err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %s", script, err, message)
		}
	}
	r := openUnwatched(t, `world { size = 4, boundary = "wrap" } potential(function(r) return r end, { range = 2.5 })`, Options{})
	r.step(2)
	want(t, "notices of the range", strings.Count(r.errors.String(), "more than half"), 1)
}

func TestAPotentialOfPositionsAloneIsToldOf(t *testing.T) {
	for energy, notices := range map[string]int{"(a.pos - b.pos):length() ^ 2": 1, "a.pos.y * r": 0, "0 * r": 0} {
		r := openUnwatched(t, "spawn {} spawn { pos = { 2, 0, 0 } } potential(function(r, a, b) return "+energy+" end)", Options{})
		r.step(2)
		want(t, "notices of "+energy, strings.Count(r.errors.String(), "main.lua:1: this potential gives no force"), notices)
	}
}

func TestAReloadReplacesAPotential(t *testing.T) {
	const pair = "spawn {} spawn { pos = { 2, 0, 0 } } "
	r := open(t, pair+"potential(function(r) return -r end)", Options{})
	r.step(1)
	r.save(pair)
	r.step(5)
	want(t, "the speed", math.Abs(r.bodies()[1].Vel.X-1.0/60) < 1e-15, true)
}

func TestThePluginsHaveTheirEnergies(t *testing.T) {
	const pair = ` spawn { material = "a", charge = 3 } spawn { pos = { 2, 0, 0 }, material = "b", charge = -1 }`
	const neutral = ` attribute("charge")`
	for script, wanted := range map[string][2]float64{
		`use("lennard_jones", { epsilon = 3, sigma = 2 / 2 ^ (1 / 6) })` + neutral: {-3, 0},
		`use("lennard_jones", { sigma = 2, between = { "b", "a" } })` + neutral:    {0, 24},
		`use("lennard_jones", { between = { "a", "a" } })` + neutral:               {0, 0},
		`use("lennard_jones", { sigma = 2, cutoff = 2, shift = true })` + neutral:  {4 * (1./64 - 1./4096), 24},
		`attribute("charge", 1) use("coulomb", { k = 2 })`:                         {-3, -3},
		`use("coulomb", { screening = 2 })`:                                        {-1.5 / math.E, -3 / math.E},
		`use("coulomb", { range = 1.9 })`:                                          {0, 0},
		`use("coulomb") spawn { radius = 4, charge = 4 }`:                          {-1.5 + 4.5 - 1.375, -1.5 - 0.25},
	} {
		energy, virial, r, err := measured(t, script+pair)
		if err != nil || math.Abs(energy-wanted[0])+math.Abs(virial-wanted[1]) > 1e-12 || r.errors.Len() > 0 {
			t.Errorf("%s: got %v, %v, %v and %q, want %v", script, energy, virial, err, r.errors.String(), wanted)
		}
	}
}

func TestOppositeChargesOrbitAndKeepTheirEnergy(t *testing.T) {
	r := openUnwatched(t, `use("coulomb", { k = 8 }) use("conservation") world { boundary = "open" }
		spawn { pos = { -2, 0, 0 }, vel = { 0, 1, 0 }, charge = 1 } spawn { pos = { 2, 0, 0 }, vel = { 0, -1, 0 }, charge = -1 }`, Options{})
	r.step(377) // half a turn
	if pos, drift := r.bodies()[0].Pos, r.stage.Run.Plots["energy_drift"]; math.Hypot(pos.X-2, pos.Y) > 1e-3 || math.Abs(drift) > 1e-6 {
		t.Errorf("the body is at %v, and the energy has drifted by %v", pos, drift)
	}
}
