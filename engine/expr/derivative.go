package expr

import (
	"math"

	"rubble/engine/portable"
)

// Derivative returns how fast v changes with an input. Where a branch is chosen, it is that branch's derivative.
// Neither may come from a loop.
//
// No other code needs to repeat its arithmetic, so it is free to be quick: powers become products, and quotients share
// one reciprocal. The conditions of branches stay as they are.
func (b *Builder) Derivative(v, input Value) Value {
	d := differentiator{Builder: b, slopes: map[Value]Value{input: one}, quick: map[Value]Value{}}
	return d.slope(v)
}

type differentiator struct {
	*Builder
	slopes, quick map[Value]Value
	branched      bool
}

// Times returns a product, with no operation for a factor of 0 or 1, and one for two constant factors.
func (b *Builder) Times(x, y Value) Value {
	if x.node != 0 {
		x, y = y, x
	}
	factor, isConstant := x.Constant()
	switch {
	case !isConstant:
	case factor == 0:
		return Value{}
	case factor == 1:
		return y
	case b.takesFactor(y, factor):
		n := b.nodes[y.node-1]
		other, _ := b.operand(&n, 0).Constant()
		return b.Times(Constant(factor*other), b.operand(&n, 1))
	case y.node != 0 && b.nodes[y.node-1].op == Add:
		if n := b.nodes[y.node-1]; b.takesFactor(b.operand(&n, 0), factor) && b.takesFactor(b.operand(&n, 1), factor) {
			return b.Apply(Add, b.Times(x, b.operand(&n, 0)), b.Times(x, b.operand(&n, 1)))
		}
	}
	return b.Apply(Mul, x, y)
}

// takesFactor reports whether v is a constant times something, and that constant times another is far from overflow.
func (b *Builder) takesFactor(v Value, factor float64) bool {
	if v.node == 0 || b.nodes[v.node-1].op != Mul {
		return false
	}
	other, isConstant := b.operand(&b.nodes[v.node-1], 0).Constant()
	size := math.Abs(factor * other)
	return isConstant && size > 0x1p-900 && size < 0x1p900
}

func (d *differentiator) plus(x, y Value) Value {
	switch {
	case x == Value{}:
		return y
	case y == Value{}:
		return x
	}
	return d.Apply(Add, x, y)
}

func (d *differentiator) minus(x, y Value) Value { return d.plus(x, d.Times(Constant(-1), y)) }

func (d *differentiator) reciprocal(x Value) Value {
	inverse := d.Apply(Div, one, d.quickly(x))
	d.quick[inverse] = inverse
	return inverse
}

// chain is the chain rule. Where a branch holds the inner value still, the outer slope does not matter, even if it is
// infinite, as that of sqrt(max(x, 0)) is.
func (d *differentiator) chain(outer, inner Value) Value {
	product := d.Times(outer, inner)
	if !d.branched {
		return product
	}
	return d.Choose(d.Apply(Equal, inner, Value{}), Value{}, product)
}

func (d *differentiator) slope(v Value) Value {
	slope, isKnown := d.slopes[v]
	if !isKnown && v.node != 0 && !d.tooLong {
		slope = d.slopeOf(v, d.nodes[v.node-1])
		d.slopes[v] = slope
	}
	return slope
}

func (d *differentiator) slopeOf(v Value, n node) Value {
	if n.op < call || n.op >= Less && n.op <= within {
		return Value{}
	}
	x, y := d.operand(&n, 0), d.operand(&n, int(n.arity)-1)
	if n.op == choose {
		d.branched = true
		return d.Choose(x, d.slope(d.operand(&n, 1)), d.slope(y))
	}
	dx, dy := d.slope(x), d.slope(y)
	if dx == (Value{}) && dy == (Value{}) {
		return Value{}
	}
	switch n.op {
	case Add:
		return d.plus(dx, dy)
	case Sub:
		return d.minus(dx, dy)
	case Mul:
		return d.plus(d.Times(dx, d.quickly(y)), d.Times(d.quickly(x), dy))
	case Div:
		return d.Times(d.minus(dx, d.Times(d.quickly(v), dy)), d.reciprocal(y))
	case Neg:
		return d.minus(Value{}, dx)
	case PlainZero:
		return dx
	case Sqrt:
		return d.chain(d.Times(Constant(0.5), d.reciprocal(v)), dx)
	case Pow:
		return d.slopeOfPower(v, x, y)
	}
	byX, byY := n.function.Slopes(d.Builder, x, y, v)
	return d.plus(d.chain(byX, dx), d.chain(byY, dy))
}

var logarithm = &Function{OfOne: portable.Log}

func (d *differentiator) slopeOfPower(v, base, exponent Value) Value {
	if e, isConstant := exponent.Constant(); isConstant {
		if square, isRoot := d.underRoot(base); isRoot {
			return d.chain(d.Times(Constant(e/2), d.power(base, e-2)), d.slope(square))
		}
		return d.chain(d.Times(exponent, d.power(base, e-1)), d.slope(base))
	}
	byBase := d.Times(exponent, d.Apply(Pow, base, d.Apply(Sub, exponent, one)))
	byExponent := d.Times(v, d.Call(logarithm, base, Value{}))
	return d.plus(d.chain(byBase, d.slope(base)), d.chain(byExponent, d.slope(exponent)))
}

// underRoot returns what v is the square root of, if that is an input, which is never negative.
func (d *differentiator) underRoot(v Value) (square Value, isRoot bool) {
	if v.node == 0 || d.nodes[v.node-1].op != Sqrt {
		return Value{}, false
	}
	index := d.nodes[v.node-1].operands[0]
	return Value{node: index + 1}, d.nodes[index].op == load && Input(d.nodes[index].detail) == Argument
}

func (d *differentiator) power(base Value, exponent float64) Value {
	whole := math.Floor(exponent)
	if square, isRoot := d.underRoot(base); isRoot && math.Mod(exponent, 2) == 0 {
		return d.power(square, exponent/2)
	}
	switch {
	case math.Abs(exponent) > 4*mostSquarings || exponent != whole && exponent != whole+0.5:
		return d.Apply(Pow, d.quickly(base), Constant(exponent))
	case exponent < 0:
		return d.power(d.reciprocal(base), -exponent)
	case exponent != whole:
		return d.Times(d.power(base, whole), d.Apply(Sqrt, d.quickly(base), Value{}))
	}
	product, factor := one, d.quickly(base)
	for left := int(whole); left != 0; left >>= 1 {
		if left&1 == 1 {
			product = d.Times(product, factor)
		}
		factor = d.Times(factor, factor)
	}
	return product
}

// quickly returns v, but for rounding.
func (d *differentiator) quickly(v Value) Value {
	if v.node == 0 || d.tooLong {
		return v
	}
	if quick, isKnown := d.quick[v]; isKnown {
		return quick
	}
	n, quick := d.nodes[v.node-1], v
	switch x, y := d.operand(&n, 0), d.operand(&n, 1); n.op {
	case Add, Sub:
		quick = d.Apply(n.op, d.quickly(x), d.quickly(y))
	case Mul:
		quick = d.Times(d.quickly(x), d.quickly(y))
	case Div:
		quick = d.Times(d.quickly(x), d.reciprocal(y))
	case PlainZero:
		quick = d.quickly(x)
	case Pow:
		if exponent, isConstant := y.Constant(); isConstant {
			quick = d.power(x, exponent)
		}
	}
	d.quick[v], d.quick[quick] = quick, quick
	return quick
}
