package native

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/scripting/sandbox"
)

func (f *frame) branch(in sandbox.Instruction) {
	bound := func(i int) float64 { return f.asConstant(f.read(in.A+i), "the bound of a loop") }
	term := func(operand int) expr.Value { return f.asNumber(f.operand(in, operand)) }
	switch in.Op {
	case lua.OP_JMP:
		f.next += in.Jump()
	case lua.OP_TEST:
		f.skipIf(f.decide(f.where(f.registers[in.A].value, (*value).isTrue)) == (in.C == 0))
	case lua.OP_EQ:
		f.skipIf(f.equal(f.operand(in, in.B), f.operand(in, in.C)) == (in.A == 0))
	case lua.OP_LT:
		f.skipIf(f.holds(expr.Less, term(in.B), term(in.C)) == (in.A == 0))
	case lua.OP_LE:
		f.skipIf(f.holds(expr.LessOrEqual, term(in.B), term(in.C)) == (in.A == 0))
	case lua.OP_FORPREP:
		f.write(in.A, constant(bound(0)-bound(2)))
		f.next += in.Jump()
	case lua.OP_FORLOOP:
		limit, step := bound(1), bound(2)
		i := bound(0) + step + 0 // the VM has no -0
		f.write(in.A, constant(i))
		if step > 0 && i <= limit || step <= 0 && i >= limit {
			f.write(in.A+3, constant(i))
			f.next += in.Jump()
		}
	case lua.OP_TFORLOOP:
		f.iterate(in)
	}
}

func (f *frame) iterate(in sandbox.Instruction) {
	iterator := f.read(in.A)
	if iterator.kind == aSearch {
		f.loopOverNeighbors(in, iterator.search)
		return
	}
	f.store(in.A+3, in.C+1, f.call(iterator, f.list(in.A+1, 3)))
	item := f.registers[in.A+3].value
	f.write(in.A+2, item)
	ended := f.where(item, (*value).isNil)
	f.schedule(thread{pc: f.next + 1, guard: ended})
	f.guard = f.logic.without(f.guard, ended)
}

func (f *frame) skipIf(skip bool) {
	if skip {
		f.next++
	}
}

func (t *trace) equal(a, b value) bool {
	if b.kind == aName {
		a, b = b, a
	}
	switch text, isString := b.lua.(lua.LString); {
	case a.luaType() != b.luaType():
		return false
	case a.kind == aName && isString:
		return t.holds(expr.Equal, a.parts[0], t.Number(expr.Field(a.mark), string(text)))
	case a.kind == aName && a.mark != b.mark:
		t.refuse("compares a tag with a material")
	case a.kind == aNumber, a.kind == aName:
		return t.holds(expr.Equal, a.parts[0], b.parts[0])
	case a.kind == aVector && b.kind == aVector:
		return t.equalVectors(a.parts, b.parts)
	case a.kind == aBody && b.kind == aBody:
		return t.isSameBody(a.parts[0], b.parts[0])
	case a.kind == aBody || b.kind == aBody:
		return false
	case a.luaType() == lua.LTUserData:
		t.refuse("compares a removed body or a hit")
	case a.kind == aBuiltin || b.kind == aBuiltin || a.kind == aSearch || b.kind == aSearch:
		t.refuse("compares methods")
	case a.lua != b.lua && a.hasMetatable() && b.hasMetatable():
		t.refuse("compares tables that have metatables")
	}
	return a.lua == b.lua && a.table == b.table && a.closure == b.closure
}

// equalVectors takes only a constant on one side. Two others could be one value with a NaN, which Lua calls equal.
func (t *trace) equalVectors(a, b vector) bool {
	if !a.isConstant() && !b.isConstant() {
		t.refuse("compares vectors that both differ from call to call")
	}
	equal := expr.Constant(1)
	for i := range a {
		equal = t.Both(t.Apply(expr.Equal, a[i], b[i]), equal)
	}
	return t.decide(t.logic.of(equal))
}

// isConstant reports whether the vector is known now, and has no NaN.
func (v vector) isConstant() bool {
	return !slices.ContainsFunc(v[:], func(part expr.Value) bool {
		x, isConstant := part.Constant()
		return !isConstant || math.IsNaN(x)
	})
}
