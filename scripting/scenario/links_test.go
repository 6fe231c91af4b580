package scenario

import (
	"slices"
	"strings"
	"testing"
	"time"

	"rubble/scripting/sandbox"
)

const hanging = `world { boundary = "open", gravity = { 0, -10, 0 } }
	local a, b = spawn { pos = { 3, 0, 0 } }, spawn { pos = { 3, -4, 0 } }
`

func TestALinkCanBeReadAndChanged(t *testing.T) {
	r := open(t, hanging+`
		local rod, spring = link { { 3, 2, 0 }, a, tag = "top" }, link { a = a, b = b, stiffness = 9, color = false }
		print(rod.length, rod.a == a, rod.b, spring.kind, spring.b == b, spring.breaks, rod, rod.alive)
		for l in links("top") do print(l == rod) end
		function update()
			if stats().frame == 0 then spring.kind, rod.length, rod.b = "rod", 1, vec3(3, 1, 0) end
			if stats().frame < 5 then return end
			print(("%.2f %.2f %.3f"):format(rod.tension, spring.tension, a.pos.y))
			for l in links() do link { l.a, vec3(9, 9, 9), kind = "rope", length = 99 } l:remove() l:remove() end
			b:remove()
			print(rod.alive, rod.length, rod.tension, spring.b.alive)
			for l in links() do print(l.kind, l.a == a) end
		end`, Options{})
	r.wantPrinted("2 true vec3(3, 2, 0) spring true nil rod 1 true true")
	r.step(6)
	r.wantPrinted("20.00 10.00 -0.000 false 1 0 false rope true rope true")
}

func TestTheDefaultLengthSuitsTheWorld(t *testing.T) {
	open(t, `world { size = 10, boundary = "wrap", flat = true }
		print(link { spawn { pos = { 4, 0, 7 } }, { -3, 4 } }.length)`, Options{}).wantPrinted("5")
}

func TestBadLinksAreRefused(t *testing.T) {
	for script, message := range map[string]string{
		`link { a }`:                                     "main.lua:3: link: it needs two ends",
		`link { nil, b }`:                                "it needs two ends",
		`link { vec3(), vec3(1, 0, 0) }`:                 "it needs two ends",
		`link { a, b, a }`:                               "for a chain, call it for each pair",
		`link { a, a }`:                                  "both ends are the same body",
		`link { a, a.pos }`:                              "the length is 0",
		`link { a, b, a = b }`:                           "a is given twice",
		`link { a, 7 }`:                                  "b is 7; it must be",
		`link { a, b, kind = "sping" }`:                  `"spring"?`,
		`link { a, b, kind = "spring" }`:                 "a spring needs a stiffness",
		`link { a, b, lenght = 1 }`:                      `"length"?`,
		`link { a, b, breaks = 0 / 0 }`:                  "breaks is",
		`link { a, b }.length = 1`:                       "cannot be changed at the top level",
		`link { a, b } threads { mode = "async" }`:       "main.lua:3: link: async mode takes no link",
		`function init() link { a, b }.b = a end`:        "only from one fixed point to another",
		`function init() link { a, b }.tension = 1 end`:  "tension can only be read",
		`function init() link { a, b }.length = nil end`: "length is nil",
		`function init() a:remove() link { a, b } end`:   "body 1 was removed",
		`function init() local l = link { a, b } l:remove() l.tag = "x" end`: "rod 1 has ended",
		`function init() link { a, b } threads { mode = "async" } end`:       "async mode takes no link",
		`threads { mode = "async" } function init() link { a, b } end`:       "async mode takes no link",
	} {
		if err := newRig(t).open(hanging+script, Options{}); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s gives %v, want %q", script, err, message)
		}
	}
}

func TestAReloadKeepsLinksAndChangesWhatWasEdited(t *testing.T) {
	const rest = `function on_reload() for l in links() do print(l, l.length, l.tag) end print(top == state.top, state.weak.alive) end`
	r := open(t, hanging+`top = link { a, vec3() } state.top, state.weak = top, link { a, b, breaks = 1 }
		function init() top.length = 2 link { b, vec3(), kind = "rope", length = 50 } end`, Options{})
	r.step(20)
	before := r.Sim().Hash()
	r.save(hanging + `link { a, b, breaks = 1, tag = "weak" } top = link { a, vec3(), tag = "top" }` + rest)
	r.wantPrinted("rod 1 2 top rope 3 50 nil true false")
	want(t, "hash", r.Sim().Hash(), before)
	r.save(hanging + `link { a, b, breaks = 1e9 } top = link { a, vec3(), kind = "rope", length = 7 }` + rest)
	r.wantPrinted("rope 1 7 nil rope 3 50 nil rod 4 4 nil true false")
	r.try(hanging + `link { b, vec3(1, 1, 1) } error("no")`)
	r.save(hanging + `top = link { a, vec3(0, 1, 0), length = 3 }` + rest)
	r.wantPrinted("rope 3 50 nil rod 5 3 nil false false")
}

func TestAReloadMayLinkABodyThatIsGone(t *testing.T) {
	r := open(t, hanging+`function init() a:remove() end`, Options{})
	r.save(hanging + `local dead, live = link { a, b }, link { b, vec3() }
		function on_reload() print(dead.alive, dead.a.alive, live.alive, live.length) end`)
	r.wantPrinted("false false true 5")
}

func TestAReloadMayEnterAsyncModeOnlyWithoutLinks(t *testing.T) {
	r := open(t, hanging+`link { a, b } function init() state.own = link { a, vec3() } end`, Options{})
	r.try(hanging + `threads { mode = "async" }`)
	r.wantError("hooks have made 1")
	want(t, "links", len(slices.Collect(r.Sim().LinksAfter(0))), 2)
	r.save(hanging + `link { a, b } function on_reload() state.own:remove() end`)
	r.save(hanging + `threads { mode = "async" }`)
}

func TestALinkThatBreaksBeforeAMergeKnowsItsBodies(t *testing.T) {
	r := open(t, `response { kind = "merge" }
		spawn { pos = { 1.1, 0, 0 }, mass = 9 }
		function init() link { spawn { vel = { 30, 0, 0 }, tag = "light" }, vec3(0, 0.1, 0), breaks = 1 } end
		function on_break(l) print(l.a.tag, l.a.alive, l.alive, l.tension > 1) end`, Options{})
	r.step(2)
	r.wantPrinted("light false false true")
}

func TestAScriptMayOwnTheNameLink(t *testing.T) {
	open(t, `links = (links or 0) + 1 print(link == nil, links) function link() end`, Options{}).wantPrinted("true 1")
}

func TestLinksAreDrawnFromBothSidesOfAWrappingFace(t *testing.T) {
	r := open(t, `world { size = 10, boundary = "wrap" } link { spawn { pos = { 4, 0, 0 } }, spawn { pos = { -4, 0, 0 } } }`, Options{})
	ties := r.drawn().Ties
	if len(ties) != 2 || ties[0].From.X != 4 || ties[0].To.X != 6 || ties[1].From.X != -6 || ties[1].To.X != -4 {
		t.Errorf("the ties are %v", ties)
	}
}

func TestARunWithLinksIsReplayed(t *testing.T) {
	const breaking = `function on_break(l) print(l, stats().frame) link { b, vec3(), stiffness = 5 } end`
	s := record(t, hanging+`link { a, vec3() } link { a, b }`+breaking)
	s.then(20)
	s.saveThen(40, "main.lua", hanging+`link { a, vec3(), length = 2 } link { a, b, breaks = 5 }`+breaking)
	wantIn(t, s.wantSameReplay(s.end()).printed, "rod 2")
}

func TestWhatAnEndedLinkKeepsCountsAsMemory(t *testing.T) {
	err := newRig(t).open(`function init()
		local kept = {}
		for i = 1, 2000 do
			local b = spawn { data = { ("x"):rep(1e5) .. i } }
			kept[i] = link { b, vec3(1, 0, 0) }
			b:remove()
		end
	end`, Options{Limits: sandbox.Limits{Time: time.Minute, Memory: 16 << 20}})
	if err == nil || !strings.Contains(err.Error(), "memory limit") {
		t.Errorf("the error is %v", err)
	}
}
