package vm

import (
	"math"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestInstructionsAreLaidOutAsByGopherLuasCompiler(t *testing.T) {
	proto := newRig(t).compile("local a, b, c = ... for _ = a, b, c do c = b + 7 end").Proto
	found := map[int]Instruction{}
	for _, code := range proto.Code {
		in := Decode(code)
		found[in.Op] = in
		if Encode(in.Op, in.A, in.B, in.C) != code || Encode(in.Op, in.A, in.Wide(), 0) != code {
			t.Errorf("%+v does not encode to %#x", in, code)
		}
	}
	add := found[lua.OP_ADD]
	if add.A != 2 || add.B != 1 || add.Constant(add.B, proto) != nil || add.Constant(add.C, proto) != lua.LNumber(7) {
		t.Errorf("c = b + 7 is %+v", add)
	}
	back := Encode(lua.OP_FORLOOP, 3, 0, 0)
	SetJump(&back, -2)
	if found[lua.OP_FORPREP].Jump() != 1 || found[lua.OP_FORLOOP] != Decode(back) {
		t.Errorf("the loop is %+v, %+v", found[lua.OP_FORPREP], found[lua.OP_FORLOOP])
	}
}

func TestFinishMakesCodeRunnable(t *testing.T) {
	r := newRig(t)
	r.run("function second(_, x) return x end")
	proto := &lua.FunctionProto{
		Constants: []lua.LValue{lua.LString("second"), lua.LNumber(7)},
		Code: []uint32{ // return second(7, 7)
			Encode(lua.OP_GETGLOBAL, 0, 0, 0), Encode(lua.OP_LOADK, 1, 1, 0), Encode(lua.OP_LOADK, 2, 1, 0),
			Encode(lua.OP_TAILCALL, 0, 3, 0), Encode(lua.OP_RETURN, 0, 0, 0),
		},
		DbgSourcePositions: make([]int, 5),
	}
	if _, cause := r.call(r.Main.NewFunctionFromProto(proto)); cause == nil {
		t.Error("it ran without the copy of its string constants")
	}
	Finish(proto, 3)
	if got, cause := r.call(r.Main.NewFunctionFromProto(proto)); got != lua.LNumber(7) {
		t.Errorf("got %v, %v", got, cause)
	}
}

// Native functions must give the same bits as the VM.
func TestOnlyNegationGivesMinusZero(t *testing.T) {
	for source, negative := range map[string]bool{
		"return minus + minus": false, "return minus - 0": false, "return minus * 1": false, "return minus / 1": false,
		"return minus ^ 1": false, "for i = minus, 0, minus do return i end": false,
		"return minus": true, "return -zero": true,
	} {
		r := newRig(t)
		r.Main.SetGlobal("zero", lua.LNumber(0))
		r.Main.SetGlobal("minus", lua.LNumber(math.Copysign(0, -1)))
		if got := float64(r.run(source).(lua.LNumber)); got != 0 || math.Signbit(got) != negative {
			t.Errorf("%s gives %v", source, got)
		}
	}
}

// The sandbox relies on this to read "010" as ten.
func TestArithmeticAsksAStringsMetatableFirst(t *testing.T) {
	r := newRig(t)
	if got := r.run(`local text = "010" setmetatable(text, { __add = function() return "asked" end }) return text + 1`); got != lua.LString("asked") {
		t.Errorf("got %v", got)
	}
}
