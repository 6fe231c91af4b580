package scenario

import (
	"strings"
	"testing"
)

// Each idiom defines make(), whose result has a method hail that returns WORD.
var classIdioms = map[string]string{
	"a constructor that sets __index": `Ship = { __name = "Ship" }
		function Ship:new() self.__index = self return setmetatable({}, self) end
		function Ship:hail() return WORD end
		function make() return Ship:new() end`,
	"a local with no __name": `local Ship = {} Ship.__index = Ship
		function Ship:hail() return WORD end
		function make() return setmetatable({}, Ship) end`,
	"a metatable for each object": `local Ship = { hail = function() return WORD end }
		function make() return setmetatable({}, { __index = Ship }) end`,
	"a metatable apart from the methods": `local methods, meta meta = {} methods = {} meta.__index = methods
		function methods.hail() return WORD end
		function make() return setmetatable({}, meta) end`,
	"__index as a function": `local meta = { __index = function() return function() return WORD end end }
		function make() return setmetatable({}, meta) end`,
	"a subclass with no methods of its own": `local Base = {}
		function Base:new(o) self.__index = self return setmetatable(o or {}, self) end
		function Base:hail() return WORD end
		local Ship = setmetatable({}, Base)
		function make() Base:new() return Ship:new() end`,
	"a subclass that copies its base's __name": `Base = { __name = "Base", hail = function() return "base" end }
		local Ship = { __name = Base.__name, hail = function() return WORD end } Ship.__index = Ship
		function make() return setmetatable({}, Ship) end`,
	"a class library": `local function class() local c = { dict = {} } c.dict.__index = c.dict return c end
		local kinds = { Ship = class(), Rock = class() }
		function kinds.Ship.dict.hail() return WORD end
		function kinds.Rock.dict.hail() return "rock" end
		function make() return setmetatable({}, kinds.Ship.dict) end`,
	"a global that a function set": `local function class(name) _G[name] = {} _G[name].__index = _G[name] end
		class "Ship"
		function Ship.hail() return WORD end
		function make() return setmetatable({}, Ship) end`,
	"two locals of one name": `
		do local C = { hail = function() return "other" end } C.__index = C end
		do local C = { hail = function() return WORD end } C.__index = C function make() return setmetatable({}, C) end end`,
	"an alias that changes": `local Ship, Rock = { hail = function() return WORD end }, { hail = print }
		Current = WORD == "old" and Ship or Rock
		function make() return setmetatable({}, { __index = Current }) end`,
	"an object as a prototype": `local Ship = { hail = function(self) return self.marked and WORD end }
		local leader = setmetatable({}, { __index = Ship })
		state.leader = state.leader or leader
		function make() leader.marked = true return setmetatable({}, { __index = leader }) end`,
	"a class in very many places": `local Ship, grid = { hail = function() return WORD end }, {}
		for i = 1, 5000 do grid["c" .. i] = Ship end
		function make() return setmetatable({}, { __index = Ship }) end`,
	"a module's class":        `local Ship = require("ship") function make() return Ship:new() end`,
	"a module's hidden class": `make = require("fleet").launch`,
}

func TestObjectsKeepTheirMethodsOverAReload(t *testing.T) {
	for name, idiom := range classIdioms {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			version := func(word string) string {
				word = `"` + word + `"`
				r.write("ship.lua", `local M = {} function M:new() self.__index = self return setmetatable({}, self) end
					function M:hail() return `+word+` end return M`)
				r.write("fleet.lua", `local M = {} M.__index = M function M:hail() return `+word+` end
					return { launch = function() return setmetatable({}, M) end }`)
				return strings.ReplaceAll(idiom, "WORD", word) + `
					function init() state.ship = make() spawn { data = { pilot = make() } } end
					function on_reload() print(state.ship:hail(), bodies()().data.pilot:hail()) end`
			}
			r.must(r.open(version("old"), Options{}))
			r.save(version("new"))
			r.save(version("newer"))
			r.wantPrinted("new new newer newer")
			want(t, "warnings", r.errors.String(), "")
		})
	}
}

func TestAClassMayGoMissingAndMove(t *testing.T) {
	const class = `local Ship = {} function Ship:new() self.__index = self return setmetatable({}, self) end
		function Ship:hail() return "hello" end `
	r := open(t, class+`function init() state.ship = Ship:new() end`, Options{})
	r.save(`local Rock = { hail = print } Rock.__index = Rock`)
	wantIn(t, r.errors.String(), `state.ship has a metatable named "Ship"`)
	r.write("ships.lua", class+"return Ship")
	r.save(`local kind = require("ships") function on_reload() print(state.ship:hail(), getmetatable(state.ship) == kind) end`)
	r.wantPrinted("hello true")
}

func TestAClassThatIsKeptInStateKeepsItsData(t *testing.T) {
	const script = `state.Ship = state.Ship or { made = 0 }
		local Ship = state.Ship Ship.__index = Ship
		function Ship:count() return self.made end
		function init() Ship.made, state.ship = 1, setmetatable({}, Ship) end
		function on_reload() print(state.ship:count()) end`
	r := open(t, script, Options{})
	r.save(script + " -- saved")
	r.wantPrinted("1")
}

func TestAClassMadeInAHookIsSaidToBeLost(t *testing.T) {
	r := open(t, `function init() state.ship = setmetatable({}, { __index = { hail = print } }) end`, Options{})
	r.save(`-- saved`)
	wantIn(t, r.errors.String(), "state.ship.(a metatable that the top level did not define).__index.hail is a function")
}
