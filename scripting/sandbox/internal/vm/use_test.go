package vm

import (
	"fmt"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestAGoFunctionSeesHowItsResultIsUsed(t *testing.T) {
	for source, want := range map[string]string{
		"return make() * 2":   "<nil> <nil>",
		"return make().x":     "<nil> <nil>",
		"return 2 * make()":   "2 <nil>",
		"return n - t.absent": "7 <nil>",
		"return n - t * 2":    "7 <nil>",
		"n.vel = make()":      "7 vel",
	} {
		r, got := newRig(t), ""
		r.define("make", func(L *lua.LState) int {
			first, key := TopFrame(L).Parent.UseOf(L, 1)
			got = fmt.Sprint(first, " ", key)
			L.Push(lua.LNumber(1))
			return 1
		})
		r.call(r.compile("local n, t = 7, {} setmetatable(t, { __index = make, __mul = make }) " + source))
		if got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

// Or a result would seem to go where the caller's caller takes it.
func TestATailCallOfAGoFunctionKeepsItsCaller(t *testing.T) {
	r := newRig(t)
	r.define("op", func(L *lua.LState) int {
		L.Push(lua.LNumber(TopFrame(L).Parent.Opcode()))
		return 1
	})
	if got := r.run("local function f() return op() end return f() * 1"); got != lua.LNumber(lua.OP_TAILCALL) {
		t.Errorf("the caller is at opcode %v", got)
	}
}

func TestArithmeticAsksTheLeftOperandFirst(t *testing.T) {
	const source = `
		local left, right = {}, {}
		setmetatable(left, { __add = function() return "left" end })
		setmetatable(right, { __add = function() return "right" end })
		return left + right`
	if got := newRig(t).run(source); got != lua.LString("left") {
		t.Errorf("got %v", got)
	}
}
