package scenario

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

const twoThatMeet = `
spawn { pos = { -1, 0, 0 }, vel = { 2, 0, 0 }, mass = 2 } spawn { pos = { 1, 0.25, 0 }, vel = { -2, 0, 0 } }`

func openUnwatched(t testing.TB, script string, options Options) *rig {
	t.Helper()
	r := newRig(t)
	r.must(r.open(script, options))
	return r
}

// outcome runs some frames, and returns every bit of the bodies and the error.
func (r *rig) outcome(frames int) string {
	var err error
	for i := 0; i < frames && err == nil && !r.Quit(); i++ {
		err = r.main.advance()
	}
	var text strings.Builder
	for _, body := range r.bodies() {
		fmt.Fprintf(&text, "%x %x %x %v\n", body.Pos, body.Vel, body.Spin, body)
	}
	fmt.Fprintln(&text, r.Sim().Hash(), r.console.String())
	if fault, ok := errors.AsType[*sandbox.Error](err); ok {
		text.WriteString(fault.Report())
	} else if err != nil {
		text.WriteString(err.Error())
	}
	return strings.ReplaceAll(text.String(), r.dir, "")
}

// bothWays runs a script as it is, and again with an effect in place of each @, which keeps that function in Lua.
// It returns the notices of the first run, and its outcome.
func bothWays(t *testing.T, script string, frames int) (notices, outcome string) {
	t.Helper()
	asItIs := openUnwatched(t, strings.ReplaceAll(script, "@", "local  touched;"), Options{})
	inLua := openUnwatched(t, strings.ReplaceAll(script, "@", "touched = true;"), Options{})
	defer asItIs.Close()
	defer inLua.Close()
	outcome, wanted := asItIs.outcome(frames), strings.ReplaceAll(inLua.outcome(frames), "touched = true;", "local  touched;")
	if !strings.Contains(inLua.errors.String(), "touched") {
		t.Fatalf("the second run was not kept in Lua:\n%s", script)
	}
	if outcome != wanted {
		t.Fatalf("%s\ngave\n%s\nand in Lua\n%s", script, outcome, wanted)
	}
	return asItIs.errors.String(), outcome
}

func TestLawsOfManyBodiesHoldBothWays(t *testing.T) {
	expect := "(function() " + readFile(t, "testdata/acceptance/expect.lua") + " end)()"
	paths, _ := filepath.Glob("testdata/many/*.lua")
	want(t, "there are scenarios", len(paths) > 0, true)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			script := strings.NewReplacer("--[[effect]]", "@", `require("expect")`, expect, "quit()", "print('held') quit()").Replace(readFile(t, path))
			notices, outcome := bothWays(t, script, 1000)
			want(t, "it ran in Lua", strings.Contains(notices, "runs in Lua"), false)
			want(t, "an error in "+outcome[max(len(outcome)-300, 0):], strings.Contains(outcome, "main.lua"), false)
			wantIn(t, outcome, "held")
		})
	}
}

func TestWhatRunsNatively(t *testing.T) {
	for _, script := range []string{
		`force(function(b) @ return -0.1 * b.vel end)`,
		`force(function(b, t) @ if t > 0.1 and t < 0.3 then return { 0, b.mass, t } elseif t == 0 then return nil end return -b.pos end)`,
		`param("k", 2) force(function(b) @ return { x = params.k, y = b.radius, z = 0 } end)`,
		`local k = 0 function update() k = k + 1 end force(function(b) @ return k % 2 == 0 and b.pos * k or nil end)`,
		`function init() state.wells = {} end function update() table.insert(state.wells, vec3(#state.wells, 5, 0)) end
		 force(function(b) @ local sum = vec3() for _, w in ipairs(state.wells) do sum = sum + (w - b.pos):normalize() end return sum end)`,
		`force(function(b) @ local n, fs = 0, {} for i = 1, 3 do fs[i] = function() n = n + i return n * b.mass end end
		 return vec3(fs[1](), fs[3](), fs[#fs - 1]()) end)`,
		`force(function(b) @ if b.mass and type(b.mass) == "number" and type(b.pos) == "userdata" and b.mass ~= "2" then return vec3(b.vel:unpack()) end end)`,
		`function update() math.sin = math.sin == math.cos and math.abs or math.cos end force(function(b) @ return { math.sin(b.pos.x), 0, 0 } end)`,
		`math.sqrt = function(x) return x + 1 end force(function(b) @ return b.pos * math.sqrt(b.mass) end)`,
		`local o = setmetatable({ k = 3 }, { __index = { pull = function(o, b) return b.pos * -o.k end } }) force(function(b) @ return o:pull(b) end)`,
		`force(function(b) @ local z = b.pos.z return { math.atan2(z * -1, -1), math.atan2(-z, -1), math.atan2((b.pos * -1).z, -1) } end)`,
		`local sun = spawn { pos = { 0, 9, 0 }, vel = { 1, 0, 0 }, data = { k = 2 } }
		 force(function(b) @ if b ~= sun then return (sun.pos - b.pos) * sun.data.k * b.id end end)`,
		`attribute("q", 1) spawn { pos = { 0, 3, 0 }, q = -2, tag = "ion", material = "salt" } local k = { ion = 2, other = 3 }
		 force(function(b) @ return b.tag and b.pos * k[b.tag] * b.q or b.material ~= "salt" and not b.fixed and b.vel or nil end)`,
		`force(function(b) @ if b.vel == vec3(2, 0, 0) or b.pos.x > 0.9 then return ({ b.pos, b.vel })[b.mass] end end)`,
		`force(function(b) @ assert(b.mass > 0) local push = vec3() for o, d in b:near(3) do push = push - d * o.mass + o.pos end return push end)`,
		`function update() each(function(b) @ local best, least = nil, math.huge
		   for o, d in b:near(4) do if d:length() < least then best, least = o, d:length() end end
		   if best then b:push(best.vel * 0.1) b.color = { least / 4, 0, 1 } else b.tag = "alone" end end) end`,
		`function update() each(function(b) @ b.mass = b.mass + 1 b.radius = b.mass / 100 b.fixed = b.mass > 9 if b.mass > 20 then b:remove() end end) end`,
		`function update() print(sum(function(b) @ return b.vel * b.mass end), sum(function(b) return b.mass > 1 and b.mass or nil end, "none")) end`,
		`e = 1 function update() e = e * 0.99 end response { restitution = function(speed) @ return e * speed ^ -0.234 end }`,
		`function update() local e = stats().frame / 50 response { restitution = function() @ return e end } end`,
	} {
		if notices, outcome := bothWays(t, script+twoThatMeet, 30); notices != "" || strings.Contains(outcome, "main.lua") {
			t.Errorf("%s\n%s%s", script, notices, outcome)
		}
	}
}

func TestTheManualsExampleIsNative(t *testing.T) {
	page, err := os.ReadFile("../../docs/write/many-bodies.md")
	want(t, "error", err, nil)
	_, example, _ := strings.Cut(string(page), "## Native functions")
	_, example, _ = strings.Cut(example, "```lua\n")
	example, _, _ = strings.Cut(example, "```")
	notices, outcome := bothWays(t, strings.Replace(example, "(body, t)", "(body, t) @", 1)+twoThatMeet, 150)
	want(t, "notices", notices, "")
	want(t, "failed", strings.Contains(outcome, "main.lua"), false)
}

func TestWhatFallsBackSaysSoOnce(t *testing.T) {
	for line, reason := range map[string]string{
		`if b.vel == b.pos then return b.vel end`:                "compares vectors",
		`if b.tag and b.tag == b.material then return b.vel end`: "a tag with a material",
		`for o in b:near(5) do for _ in o:near(5) do end end`:    "near within a loop",
		`local l for o in b:near(5) do l = { l } end`:            "keeps a table",
		`local next = b:near(5) next()`:                          "outside a for loop",
		`for _ = 1, b.mass do n = n end`:                         "bound of a loop",
		`return b.data`:                                          "a body's data",
		`local l = {} l[b.mass] = 1`:                             "as a key",
		`n = n + 1 return b.pos * n`:                             "outer variable n",
		`calls = (calls or 0) + 1 return b.pos * calls`:          "global calls",
		`state.n = (state.n or 0) + 1 return b.pos * state.n`:    "changes a table",
		`return { math.random(), 0, 0 }`:                         "calls random",
		`print(1)`:                                               "calls print",
		`plot("m", b.mass)`:                                      "calls plot",
		`return b.pos * ("2" + 1)`:                               "with a string",
		`local x = 0 while x < t * 1000 do x = x + 1 end`:        "too many ways",
		`local x = 0 for _ = 1, 5000 do x = x + b.mass end`:      "operations",
		`if t > 99 then while true do end end`:                   "for long in a branch",
		`if stats().frame % 2 == 0 then return { 1, 0, 0 } end`:  "calls stats",
	} {
		notices, _ := bothWays(t, "local n, sun = 0, spawn { pos = { 0, 9, 0 } }\nforce(function(b, t) @\n"+line+"\nend)"+twoThatMeet, 3)
		if strings.Count(notices, "\n") != 1 || !strings.Contains(notices, "main.lua:3: ") || !strings.Contains(notices, reason) {
			t.Errorf("%s: the notices are %q, want one of %q", line, notices, reason)
		}
	}
}

func TestFallingBackComesAndGoes(t *testing.T) {
	notices, _ := bothWays(t, `function update() state.wild = stats().frame % 3 == 1 end
		force(function(b) @ return b.pos * (state.wild and math.random() or 2) end)
		response { restitution = function() @ return state.wild and math.random() or 0.5 end }`+twoThatMeet, 30)
	want(t, "notices", strings.Count(notices, "\n"), 2)
}

func TestANativeFunctionSeesTheEffectsOfOneInLua(t *testing.T) {
	bothWays(t, `local k = 0
		force(function(b) @ return b.vel * k / 3 end) force(function(b) k = k + 0.01 return b.pos / 7 end) force(function(b) @ return b.pos * k end)
		response { restitution = function() @ return k end }`+twoThatMeet, 30)
}

func TestNativeErrorsAreThoseOfLua(t *testing.T) {
	for script, message := range map[string]string{
		"force(function(b) @\nreturn b.pos / (b.mass - 1) end)":                               "main.lua:1: force: the result for body 2",
		"force(function(b) @\nlocal _ = vec3(1 / (b.mass - 1), 0, 0) end)":                    "main.lua:2: vec3: x is",
		"force(function(b) @\nif b.mass < 2 then error('light') end end)":                     "main.lua:2: light",
		"force(function(b) @\nfor o in b:near(3) do return o.pos * (o.mass > 5) end end)":     "main.lua:2: cannot compute",
		"function update() each(function(b) @\nb.mass = b.mass - 1 end) end":                  "main.lua:2: body: mass is 0",
		"function update() each(function(b) @\nfor o in b:near(3) do o.mass = 1 end end) end": "main.lua:2: body: an each function may change only",
		"function update() each(function(b) @\nb.mas = 1 end) end":                            "main.lua:2: a body has no field",
		"function update() each(function(b) @\nb.pos.x = 1 end) end":                          "main.lua:2: a vec3 cannot be changed",
		"function update() sum(function(b) @\nreturn 1 / (b.mass - 1) end) end":               "main.lua:1: sum: the result for body 2",
		"force(function(b) @\nreturn b.pos * state.k end)":                                    "main.lua:2: cannot compute",
		"force(function(b) @\nreturn b.pos * params.k end)":                                   "main.lua:2: ",
		"response { restitution = function(speed) @\nreturn math.sqrt(1 - speed) end }":       "main.lua:1: response: the restitution at speed",
	} {
		if notices, outcome := bothWays(t, script+twoThatMeet, 30); notices != "" || !strings.Contains(outcome, message) {
			t.Errorf("%s\n%s%s\nwant %s", script, notices, outcome, message)
		}
	}
}

func TestALimitWhileTranslatingIsTheError(t *testing.T) {
	for _, script := range []string{
		"force(function(b)\nwhile true do end end)",
		"force(function(b) local x = 0\nwhile true do x = x + b.mass end end)",
		"response { restitution = function()\nlocal function f() return f() end return f() end }",
	} {
		r := openUnwatched(t, script, Options{Limits: sandbox.Limits{Time: 100 * time.Millisecond}})
		fault, ok := errors.AsType[*sandbox.Error](r.main.advance())
		if !ok || !fault.Limit || fault.Line != 2 || r.errors.Len() > 0 {
			t.Errorf("%s: got %v and the notices %q", script, fault, r.errors.String())
		}
	}
}

func TestAsyncModeTakesANativeRestitution(t *testing.T) {
	r := openUnwatched(t, `threads { mode = "async" } function init() state.e = 0.5 end
		function update() state.e = 1 - state.e end force(function(b) return b.vel * state.e * 0 end)
		response { restitution = function(speed) return state.e / 2 end }
		spawn { pos = { -0.49, 0, 0 }, vel = { 1e-3, 0, 0 } } spawn { pos = { 0.49, 0, 0 }, vel = { -1e-3, 0, 0 } }`, Options{})
	for patience := time.Now().Add(20 * time.Second); r.Sim().Stats().Collisions == 0 && time.Now().Before(patience); {
		r.must(r.main.advance())
	}
	r.must(r.stage.Run.Configure(api.Settings{{Name: "threads.mode"}: api.StringValue("lockstep")}))
	if speed := r.bodies()[1].Vel.X; speed < 0.2e-3 || speed > 0.3e-3 {
		t.Errorf("the rebound speed is %g, want a quarter of 0.001", speed)
	}
}

func TestAsyncModeRefusesARestitutionThatFallsBackLater(t *testing.T) {
	r := openUnwatched(t, `threads { mode = "async" } param("wild", false) response { restitution = function()
		return params.wild and math.random() or 1 end }`, Options{})
	r.must(r.main.advance())
	r.set("wild", "true")
	if outcome := r.outcome(1); !strings.Contains(outcome, "main.lua:2: response: in async mode") || !strings.Contains(outcome, "calls random") {
		t.Error(outcome)
	}
}
