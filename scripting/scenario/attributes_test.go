package scenario

import (
	"fmt"
	"strings"
	"testing"

	"rubble/engine/frame"
)

// attributes writes each body's values.
func (r *rig) attributes() string {
	var all []string
	for _, id := range r.ids() {
		var values []float64
		for index := range r.Sim().Attributes() {
			value, _ := r.Sim().Attribute(id, index)
			values = append(values, value)
		}
		all = append(all, fmt.Sprint(values))
	}
	return strings.Join(all, "")
}

func TestAReloadChangesOnlyTheAttributesThatItDeclaresAnew(t *testing.T) {
	const script = `attribute("q", %d) %s spawn { q = %d } field { count = 2 } field { count = 1, q = 7 }
		function init() spawn { pos = { 9, 9, 9 } } each(function(b) b.q = b.q + 10 end) end`
	r := open(t, fmt.Sprintf(script, 1, "", 5), Options{})
	want(t, "at the start", r.attributes(), "[15][11][11][17][11]")
	r.save(fmt.Sprintf(script, 1, `attribute("age", 3)`, 6))
	want(t, "a key and an attribute", r.attributes(), "[6 3][11 3][11 3][17 3][11 3]")
	r.save(fmt.Sprintf(script, 2, "", 6))
	want(t, "a default", r.attributes(), "[6][2][2][17][11]")
	r.wantIDs(1, 2, 3, 4, 5)
}

func TestAttributesInMergesAndRemovedBodies(t *testing.T) {
	r := open(t, `attribute("kind", 0) attribute("charge", 0, { merge = "sum" }) attribute("heat", 0, { merge = "mean" })
		response { kind = "merge" } spawn { mass = 3, kind = 1, charge = 1, heat = 4 }
		local b = spawn { pos = { 1.01, 0, 0 }, vel = { -1, 0, 0 }, kind = 2, charge = -3, heat = 8 }
		print(b.heat) function on_collision(_, gone) state.gone = gone end
		function update() if state.gone then print(state.gone.charge) quit() end end`, Options{})
	r.step(2)
	want(t, "the survivor", r.attributes(), "[1 -2 5]")
	want(t, "printed", r.console.String(), "8\n-3\n")
}

func TestAttributesKeepToTheirBodiesWhenSlotsAreFreed(t *testing.T) {
	r := open(t, `attribute("n") field { count = 200 }
		function init() each(function(b) b.n = b.id if b.id % 70 ~= 0 then b:remove() end end) end`, Options{})
	r.step(2)
	want(t, "values", r.attributes(), "[70][140]")
}

func TestAttributesCountInTheHash(t *testing.T) {
	hashes := map[string]bool{}
	for _, script := range []string{"spawn {}", `attribute("q") spawn {}`, `attribute("q") spawn { q = 1 }`, `attribute("q", 1) spawn {}`} {
		hashes[openUnwatched(t, script, Options{}).Sim().Hash()] = true
	}
	want(t, "hashes", len(hashes), 3)
}

func TestAttributesComeFromTables(t *testing.T) {
	for text, wanted := range map[string]string{
		"x,y,z,Charge (e),m,w\n0,0,0,-1,4,9\n3,0,0,2.5,5,8\n":                                   "[-1 4 9 6][2.5 5 8 6]",
		"x;y;z;charge;w\n0;0;0;-1,5;1\n":                                                        "[-1.5 0 1 6]",
		"1\nProperties=species:S:1:pos:R:3:m:R:1:w:R:1:time_:R:1\nX 0 0 0 2 3 4\n":              "[0 2 3 4]",
		"ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS id x y z q w\n1 0 0 0 -2 1\n": "[-2 0 1 6]",
	} {
		r := newRig(t)
		r.write("bodies.txt", text)
		r.must(r.open(`attribute("charge") attribute("m") attribute("heat") attribute("time")
			field { file = "bodies.txt", time = 6, columns = { heat = "w" } }`, Options{}))
		want(t, text, r.attributes()+r.errors.String(), wanted)
		want(t, "the mass", r.bodies()[0].Mass, 1)
	}
}

func TestAMisspeltColumnOfAnAttributeIsTold(t *testing.T) {
	r := newRig(t)
	r.write("bodies.csv", "x,y,z,vx,vy,vz,radius,mass,haet\n0,0,0,0,0,0,1,1,5\n")
	r.must(r.open(`attribute("heat") field { file = "bodies.csv" }`, Options{}))
	want(t, "the notice", strings.Contains(r.errors.String(), `no column was found for heat, and these were not understood: "haet"`), true)
}

func TestColoursShowAnAttribute(t *testing.T) {
	r := open(t, `look { color_by = "charge" } attribute("charge", -2) attribute("age", 4) spawn {}`, pictured)
	f := r.drawn()
	want(t, "the look", fmt.Sprint(f.Look.ColorBy == frame.ByAttribute, f.Look.Attribute, f.Bodies[0].Attribute), "truecharge-2")
	r.set("look.color_by", "age")
	want(t, "the value", r.drawn().Bodies[0].Attribute, 4)
	r.send(frame.SetControl{Name: "look.color_by", Value: "aeg"})
	r.wantNotice(`did you mean "age"`)
}

func TestWrongAttributesAreNamed(t *testing.T) {
	for script, message := range map[string]string{
		`attribute("mass")`:                                            "a body already has mass",
		`attribute("near")`:                                            "a body already has near",
		`attribute("a b")`:                                             "letters, digits and underscores",
		"attribute('q', 2)\nattribute('q', 1)":                         "main.lua:2: attribute: q was given the default 2 at",
		`attribute("q") spawn { q = "a" }`:                             `spawn: q is "a"; it must be a number`,
		`attribute("heat") spawn { haet = 1 }`:                         `did you mean "heat"`,
		`for i = 1, 33 do attribute("a" .. i) end`:                     "already 32 attributes",
		"\nlook { color_by = 'sped' }":                                 `main.lua:2: look: color_by is "sped"`,
		`function init() look { color_by = "q" } end`:                  `look: color_by is "q"`,
		`attribute("q") function init() spawn({}).q = 0 / 0 end`:       "body: q is",
		`function init() attribute("q") end`:                           "only at the top level",
		`spawn {} function init() each(function() spawn {} end) end`:   "spawn: an each function may change only",
		`spawn {} function init() sum(function(b) b.mass = 1 end) end`: "a sum function may not change the world",
		`spawn {} spawn {} function init() sum(function(b) return b.id == 1 and 1 or b.pos end) end`: "all must be numbers, or all vectors",
	} {
		if err := newRig(t).open(script, Options{}); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %s", script, err, message)
		}
	}
}

func TestAScriptThatAssignsToANewNameOwnsIt(t *testing.T) {
	r := open(t, `sum = (sum or 0) + 1 print(sum, each, attribute, potential) function never() each, attribute, potential = 1, 2, 3 end`, Options{})
	r.wantPrinted("1 nil nil nil")
}

func TestBuiltInPluginsKeepTheNamesThatAScriptOwns(t *testing.T) {
	r := open(t, `use("conservation") use("thermostat", { every = 1 }) use("flock") use("coulomb") field { count = 5, dispersion = 1 }
		function update() sum = (sum or 0) + 1 each, attribute, potential, potential_energy = 1, 2, 3, 4 print(sum) end`, Options{})
	r.step(2)
	r.wantPrinted("1 2")
}

func TestAsyncModeRunsFunctionsThatReadOtherBodies(t *testing.T) {
	r := openUnwatched(t, `threads { mode = "async" } attribute("q", 60) field { count = 300, tag = "a" }
		force(function(b) return b.tag == "a" and { b.q, 0, 0 } or nil end)
		function update() each(function(b) b.q = 0 end, stats().frame == 1 and "a" or "b") end`, Options{})
	r.step(3)
	want(t, "the velocity", r.bodies()[0].Vel.X, 1)
	want(t, "notices", r.errors.String(), "")
}
