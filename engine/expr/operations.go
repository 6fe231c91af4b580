package expr

import "math"

// Op is an operation on one number or two.
type Op uint8

// The operations. A comparison gives 1 or 0.
const (
	constant Op = iota
	load
	call
	Add
	Sub
	Mul
	Div
	DivOrZero // 0 where y is 0
	Less
	LessOrEqual
	Equal
	Neg
	Sqrt
	PlainZero // x, but 0 for -0
)

// Function is any other operation. It sets one field, to a function that depends on nothing but its arguments.
type Function struct {
	OfOne func(x float64) float64
	OfTwo func(x, y float64) float64
}

// node is one operation of a path. Its operands are earlier nodes.
type node struct {
	op       Op
	input    Input
	varies   bool
	x, y     int32
	bits     uint64 // of a constant; unlike a float they tell -0 from 0 and equal themselves
	function *Function
}

func (n *node) hasOperands() bool { return n.op > load }

func (n *node) isUnary() bool { return n.op >= Neg || n.op == call && n.function.OfOne != nil }

func (n *node) of(x, y float64) float64 {
	switch n.op {
	case Add:
		return x + y
	case Sub:
		return x - y
	case Mul:
		return x * y
	case Div:
		return x / y
	case DivOrZero:
		if y == 0 {
			return 0
		}
		return x / y
	case Less:
		return truth(x < y)
	case LessOrEqual:
		return truth(x <= y)
	case Equal:
		return truth(x == y)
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

// over applies the operation to whole columns. Each operation that is cheaper than a call has a loop of its own.
func (n *node) over(out, x, y []float64) {
	x, y = x[:len(out)], y[:len(out)]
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
	case Neg:
		for i := range out {
			out[i] = -x[i]
		}
	case Sqrt:
		for i := range out {
			out[i] = math.Sqrt(x[i])
		}
	case PlainZero:
		for i := range out {
			out[i] = x[i] + 0
		}
	default:
		for i := range out {
			out[i] = n.of(x[i], y[i])
		}
	}
}
