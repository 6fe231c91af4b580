package native

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
)

var operations = map[int]expr.Op{
	lua.OP_ADD: expr.Add, lua.OP_SUB: expr.Sub, lua.OP_MUL: expr.Mul, lua.OP_DIV: expr.Div, lua.OP_POW: expr.Pow,
}

func (t *trace) arithmetic(code int, a, b value) value {
	var result expr.Value
	switch op := operations[code]; {
	case op != expr.Pow && (a.kind == aVector || b.kind == aVector):
		return t.byComponent(op, t.vectorOperand(op, a), t.vectorOperand(op, b)).value()
	default:
		result = t.Apply(op, t.asNumber(a), t.asNumber(b))
	}
	return number(t.Apply(expr.PlainZero, result, result)) // the VM's arithmetic never gives -0, though vec3's does
}

func (t *trace) negate(v value) value {
	if v.kind == aVector {
		return t.byComponent(expr.Sub, vector{}, v.parts).value()
	}
	return number(t.Apply(expr.Neg, t.asNumber(v), expr.Value{}))
}

func (t *trace) vectorOperand(op expr.Op, v value) vector {
	switch {
	case v.kind == aNumber && (op == expr.Mul || op == expr.Div):
		return vector{v.parts[0], v.parts[0], v.parts[0]}
	case v.hasMetatable():
		t.refuse("computes with a table that has a metatable")
	}
	return t.asVector(v)
}

func (t *trace) byComponent(op expr.Op, a, b vector) (result vector) {
	for i := range result {
		result[i] = t.Apply(op, a[i], b[i])
	}
	return result
}
