package scenario

import (
	"strings"
	"testing"
)

func TestAForceSeesEveryBodyAtOneMoment(t *testing.T) {
	r := openUnwatched(t, `world { boundary = "wrap", gravity = { 0, -9, 0 } }
		local a, b = spawn { vel = { 60, 0, 0 } }, spawn { pos = { 0, 0, 3 }, vel = { 60, 0, 0 } }
		local seen
		function update() assert(stats().frame == 0 or seen) bodies_near(a.pos, 1) end
		force(function(body)
			local other = body == a and b or a
			local apart = (other.pos - body.pos):length()
			assert(math.abs(apart - 3) < 1e-3, "pos")
			assert(math.abs(other.unwrapped.x - body.pos.x) < 1e-3, "unwrapped")
			assert(#bodies_near(body.pos, 3.01) == 2, "bodies_near")
			assert(math.abs(stats().center_of_mass.x - body.pos.x) < 1e-3, "stats")
			seen = true
		end)`, Options{})
	r.step(5)
	r.wantError("")
}

func TestAForceThatDrawsIsCalledOnce(t *testing.T) {
	r := open(t, `spawn { pos = { 1, 0, 0 } } force(function(b) draw.line(b.pos, b.pos * 2) return -b.pos end)`, pictured)
	r.step(3)
	want(t, "lines", len(r.drawn().Sketch.Figures), 1)
}

func TestOnlyAForceWithoutEffectsIsCalledMoreThanOnce(t *testing.T) {
	for _, effect := range []string{
		`calls = calls + 1`, `state.calls = (state.calls or calls) + 1`, `count()`, `tools.count()`, `add(list, 1)`,
	} {
		r := openUnwatched(t, `local calls, list, add = 0, {}, table.insert
			local function count() calls = calls + 1 end
			tools = { count = count }
			spawn { vel = { 1, 0, 0 } }
			force(function(b) `+effect+` return -0.1 * b.vel end)
			function update() assert((state.calls or calls) + #list == stats().frame) end`, Options{})
		r.step(5)
		r.wantError("")
	}
}

func TestTheManualsDragOnALightBodyIsRightOrTold(t *testing.T) {
	const grain = `world { boundary = "open" } spawn { vel = { 1, 0, 0 }, mass = 1e-4, radius = 0.01 } `
	notices, _ := bothWays(t, grain+`force(function(body) @ return -0.1 * body.vel end)`, 10)
	want(t, "notices", notices, "")

	r := openUnwatched(t, grain+`force(function(body) return { x = -0.1 * body.vel.x, y = body.id * 0, z = 0 } end)`, Options{})
	r.step(10)
	want(t, "stopped in Lua", r.bodies()[0].Pos.X > 9e-4 && r.bodies()[0].Pos.X < 11e-4, true)

	r = openUnwatched(t, grain+`force(function(body) return -0.1 * body.vel + vec3(1e-9 * math.random(), 0, 0) end)`, Options{})
	r.step(10)
	want(t, "notices of a force that draws numbers", strings.Count(r.errors.String(), "lower dt"), 1)
}
