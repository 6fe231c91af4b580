package expr

import (
	"math"

	"rubble/engine/portable"
)

// Op is an operation on up to three numbers.
type Op uint8

// The operations. A comparison gives 1 or 0.
const (
	constant Op = iota
	load        // an Input
	find        // the slot of the body with an id
	number      // of a tag or a material
	read        // a Field of the body in a slot

	repeat   // runs a loop
	neighbor // the slot of the loop's present neighbour
	offset   // one axis of the way to it
	enter    // a value from outside the loop
	carry    // a value that passes from one round to the next
	after    // what that is once the loop has ended

	call
	Add
	Sub
	Mul
	Div
	Pow
	Less
	LessOrEqual
	Equal
	within // whether x is a number no further from zero than y
	choose // y where x is not 0, and else z
	Neg
	Sqrt
	PlainZero // x, but 0 for -0
)

// Function is any other operation. It sets OfOne or OfTwo, to a function that depends on nothing but its arguments.
type Function struct {
	OfOne func(x float64) float64
	OfTwo func(x, y float64) float64
	// Slopes returns how the result changes with each argument.
	Slopes func(b *Builder, x, y, result Value) (byX, byY Value)
}

// node is one operation of a program. Its operands are earlier nodes, apart from the second of a carry.
type node struct {
	op       Op
	arity    uint8
	varies   bool   // from body to body
	loop     uint16 // that it belongs to; 0 is none
	operands [5]int32
	detail   uint64 // an Input, a Field, an id or an axis, or the bits of a constant, which tell -0 from 0
	name     string
	function *Function
}

func (n *node) of(x, y, z float64) float64 {
	switch n.op {
	case Add:
		return x + y
	case Sub:
		return x - y
	case Mul:
		return x * y
	case Div:
		return x / y
	case Pow:
		return power(x, y)
	case Less:
		return truth(x < y)
	case LessOrEqual:
		return truth(x <= y)
	case Equal:
		return truth(x == y)
	case within:
		return truth(math.Abs(x) <= y)
	case choose:
		if x != 0 {
			return y
		}
		return z
	case Neg:
		return -x
	case Sqrt:
		return math.Sqrt(x)
	case PlainZero:
		return x + 0
	}
	if n.function.OfOne != nil {
		return n.function.OfOne(x)
	}
	return n.function.OfTwo(x, y)
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// mostSquarings bounds the whole exponents that become products.
const mostSquarings = 16

// power is portable.Pow. Where nothing can overflow it makes the same products, without keeping the exponent apart.
func power(x, y float64) float64 {
	n := int(y)
	if size := math.Abs(x); float64(n) != y || math.Abs(y) > mostSquarings || !(size > 1e-18 && size < 1e18) {
		return portable.Pow(x, y)
	}
	product := 1.0
	for left := max(n, -n); left != 0; left, x = left>>1, x*x {
		if left&1 == 1 {
			product *= x
		}
	}
	if n < 0 {
		return 1 / product
	}
	return product
}

// overPlain applies the operation to the first lanes of columns. The commonest have loops of their own.
func (n *node) overPlain(count int, result, xs, ys, zs *column) {
	out, x, y, z := result[:count], xs[:count], ys[:count], zs[:count]
	switch n.op {
	case Add:
		for i := range out {
			out[i] = x[i] + y[i]
		}
	case Sub:
		for i := range out {
			out[i] = x[i] - y[i]
		}
	case Mul:
		for i := range out {
			out[i] = x[i] * y[i]
		}
	case Div:
		for i := range out {
			out[i] = x[i] / y[i]
		}
	case PlainZero:
		for i := range out {
			out[i] = x[i] + 0
		}
	default:
		for i := range out {
			out[i] = n.of(x[i], y[i], z[i])
		}
	}
}
