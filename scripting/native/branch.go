package native

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/scripting/sandbox"
)

func (f *frame) branch(in sandbox.Instruction) {
	r := f.registers[in.A:]
	bound := func(i int) float64 { return f.asConstant(r[i], "the bound of a loop") }
	term := func(operand int) expr.Value { return f.asNumber(f.operand(in, operand)) }
	switch in.Op {
	case lua.OP_JMP:
		f.next += in.Jump()
	case lua.OP_TEST:
		f.skipIf(r[0].isTrue() == (in.C == 0))
	case lua.OP_EQ:
		f.skipIf(f.equal(f.operand(in, in.B), f.operand(in, in.C)) == (in.A == 0))
	case lua.OP_LT:
		f.skipIf(f.decide(expr.Less, term(in.B), term(in.C)) == (in.A == 0))
	case lua.OP_LE:
		f.skipIf(f.decide(expr.LessOrEqual, term(in.B), term(in.C)) == (in.A == 0))
	case lua.OP_FORPREP:
		r[0] = constant(bound(0) - bound(2))
		f.next += in.Jump()
	case lua.OP_FORLOOP:
		limit, step := bound(1), bound(2)
		i := bound(0) + step + 0 // the VM has no -0
		r[0] = constant(i)
		if step > 0 && i <= limit || step <= 0 && i >= limit {
			r[3] = r[0]
			f.next += in.Jump()
		}
	case lua.OP_TFORLOOP:
		f.store(in.A+3, in.C+1, f.call(r[0], r[1:3]))
		r[2] = r[3]
		f.skipIf(r[3].isNil())
	}
}

func (f *frame) skipIf(skip bool) {
	if skip {
		f.next++
	}
}

func (t *trace) equal(a, b value) bool {
	switch {
	case a.luaType() != b.luaType():
		return false
	case a.kind == aNumber:
		return t.decide(expr.Equal, a.parts[0], b.parts[0])
	case a.kind == aVector && b.kind == aVector:
		return t.equalVectors(a.parts, b.parts)
	case a.luaType() == lua.LTUserData:
		t.refuse("compares a body or a hit")
	case a.kind == aBuiltin || b.kind == aBuiltin:
		t.refuse("compares methods")
	case a.lua != b.lua && a.hasMetatable() && b.hasMetatable():
		t.refuse("compares tables that have metatables")
	}
	return a.lua == b.lua && a.table == b.table && a.closure == b.closure
}

func (t *trace) equalVectors(a, b vector) bool {
	equal := true
	for i := range a {
		x, isConstant := a[i].Constant()
		y, isOtherConstant := b[i].Constant()
		if !isConstant || !isOtherConstant || math.IsNaN(x) { // with NaN, Lua's answer depends on identity
			t.refuse("compares vectors that differ from call to call")
		}
		equal = equal && x == y
	}
	return equal
}

// decision is a comparison of the time, and the outcome that this path assumes.
type decision struct {
	op    expr.Op
	x, y  expr.Value
	holds bool
}

// decide compares two numbers. The time is not known until the program runs, so a comparison with it is traced
// both ways: this trace assumes that it is true, and a later one that it is false.
func (t *trace) decide(op expr.Op, x, y expr.Value) bool {
	comparison := t.Apply(op, x, y)
	if truth, isConstant := comparison.Constant(); isConstant {
		return truth != 0
	}
	if comparison.Varies() {
		t.refuse("compares %s", origin(comparison))
	}
	for _, d := range t.decided {
		if d.op == op && d.x == x && d.y == y {
			return d.holds
		}
	}
	if len(t.decided) == len(t.choices) {
		t.untaken = append(t.untaken, slices.Concat(t.choices, []bool{false}))
		t.choices = slices.Concat(t.choices, []bool{true})
		if t.otherPaths+len(t.untaken) >= mostPaths {
			t.refuse("branches on the time in more than %d ways", mostPaths)
		}
	}
	holds := t.choices[len(t.decided)]
	t.decided = append(t.decided, decision{op, x, y, holds})
	t.Assume(comparison, holds)
	return holds
}
