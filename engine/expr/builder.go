// Package expr runs a script's functions as programs over whole arrays of bodies.
//
// A Builder records arithmetic on the inputs, and gives a Program. That has no branch: both sides are worked out, and
// one is chosen for each body. Its only loop is the one over a body's neighbours. Every operation is rounded by itself,
// never fused, so results are the same on every processor that agrees on the Functions.
package expr

import (
	"math"

	"rubble/engine/world"
)

// MostOperations bounds a program, and with it the memory that a worker needs to run it.
const MostOperations = 4096

// Input is a number that a program is given.
type Input uint8

// The inputs. A force has those up to Self, a restitution curve has its speed as the Argument, and a potential has the
// square of the distance as that, with Self and Other. A program over all bodies has only Self.
const (
	Time Input = iota
	PosX
	PosY
	PosZ
	VelX
	VelY
	VelZ
	Mass
	Radius
	Self // a body's slot
	Other
	Argument
)

// Value is a constant, or a result of the Builder that made it. The zero Value is the constant 0.
type Value struct {
	bits uint64
	node int32 // counted from 1
}

// Constant returns x as a Value.
func Constant(x float64) Value { return Value{bits: math.Float64bits(x)} }

// Constant returns the value, if it depends on no input.
func (v Value) Constant() (float64, bool) { return math.Float64frombits(v.bits), v.node == 0 }

var one = Constant(1)

// Builder records one Program. Equal operations give equal values. The zero Builder is ready. It is not safe for
// concurrent use.
type Builder struct {
	nodes   []node
	known   map[node]int32
	loops   uint16
	tooLong bool
}

// Input returns the value of an input.
func (b *Builder) Input(input Input) Value {
	return b.add(node{op: load, detail: uint64(input), varies: input != Time})
}

// Find returns the slot of a body.
func (b *Builder) Find(id world.ID) Value { return b.add(node{op: find, detail: uint64(id)}) }

// Number returns what Read gives for a body that has a certain Tag or Material.
func (b *Builder) Number(field Field, name string) Value {
	return b.add(node{op: number, detail: uint64(field), name: name})
}

// Read returns a field of the body in a slot.
func (b *Builder) Read(field Field, slot Value) Value {
	return b.add(node{op: read, detail: uint64(field)}, slot)
}

// Apply returns the result of an operation. One that takes a single operand ignores y.
func (b *Builder) Apply(op Op, x, y Value) Value {
	if op >= Neg {
		return b.operate(node{op: op}, x)
	}
	return b.operate(node{op: op}, x, y)
}

// Call returns the result of a function. One that takes a single operand ignores y.
func (b *Builder) Call(f *Function, x, y Value) Value {
	if f.OfOne != nil {
		return b.operate(node{op: call, function: f}, x)
	}
	return b.operate(node{op: call, function: f}, x, y)
}

// Choose returns yes where a condition is 1, and no where it is 0.
func (b *Builder) Choose(condition, yes, no Value) Value {
	if holds, isConstant := condition.Constant(); isConstant && holds == 0 {
		return no
	} else if isConstant || yes == no {
		return yes
	}
	if yes == one && no == (Value{}) {
		return condition
	}
	if n := &b.nodes[condition.node-1]; n.op == choose && b.operand(n, 1) == (Value{}) && b.operand(n, 2) == one {
		return b.Choose(b.operand(n, 0), no, yes)
	}
	return b.add(node{op: choose}, condition, yes, no)
}

// Within returns 1 where v is a number no further from zero than most, and else 0.
func (b *Builder) Within(v Value, most float64) Value {
	if v.node != 0 && most == math.MaxFloat64 && b.nodes[v.node-1].op == offset {
		return one
	}
	return b.operate(node{op: within}, v, Constant(most))
}

// AvoidsInfinity returns 0 where the branches make v a constant that is not finite, or a sum or a product with one, and
// else 1. It adds no operation unless there is such a constant.
func (b *Builder) AvoidsInfinity(v Value) Value {
	known := map[Value]Value{}
	var avoids func(v Value) Value
	avoids = func(v Value) Value {
		if v.node == 0 {
			return b.Within(v, math.MaxFloat64)
		}
		result, isKnown := known[v]
		if isKnown {
			return result
		}
		switch n := b.nodes[v.node-1]; n.op {
		case choose:
			result = b.Choose(b.operand(&n, 0), avoids(b.operand(&n, 1)), avoids(b.operand(&n, 2)))
		case Add, Sub, Mul:
			result = b.Both(avoids(b.operand(&n, 0)), avoids(b.operand(&n, 1)))
		case Div, Neg, PlainZero:
			result = avoids(b.operand(&n, 0))
		default:
			result = one
		}
		known[v] = result
		return result
	}
	return avoids(v)
}

// Both returns 1 where two conditions are, and else 0.
func (b *Builder) Both(x, y Value) Value { return b.Choose(x, y, Value{}) }

// Varies reports whether a value may differ from body to body.
func (b *Builder) Varies(v Value) bool { return v.node != 0 && b.nodes[v.node-1].varies }

// TooLong reports whether there have been more than MostOperations. Values are meaningless from then on.
func (b *Builder) TooLong() bool { return b.tooLong }

func (b *Builder) operate(n node, operands ...Value) Value {
	var numbers [3]float64
	for i, operand := range operands {
		var isConstant bool
		if numbers[i], isConstant = operand.Constant(); !isConstant {
			return b.add(n, operands...)
		}
	}
	return Constant(n.of(numbers[0], numbers[1], numbers[2]))
}

// add puts a node in the loop of its operands, so what does not depend on a neighbour is worked out before the loop.
func (b *Builder) add(n node, operands ...Value) Value {
	for _, operand := range operands {
		if operand.node != 0 {
			given := &b.nodes[operand.node-1]
			n.varies, n.loop = n.varies || given.varies, max(n.loop, given.loop)
		}
	}
	for i, operand := range operands {
		n.operands[i] = b.indexIn(n.loop, operand)
	}
	n.arity = uint8(len(operands))
	index, isKnown := b.known[n]
	if isKnown {
		return Value{node: index}
	}
	added := b.addAnew(n)
	if b.known == nil {
		b.known = map[node]int32{}
	}
	if !b.tooLong {
		b.known[n] = added.node
	}
	return added
}

func (b *Builder) addAnew(n node) Value {
	if len(b.nodes) < MostOperations {
		b.nodes = append(b.nodes, n)
	} else {
		b.tooLong = true
	}
	return Value{node: int32(len(b.nodes))}
}

// indexIn returns the node that holds a value for the nodes of a loop, whose lanes are in an order of their own.
func (b *Builder) indexIn(loop uint16, v Value) int32 {
	if v.node == 0 {
		return b.add(node{op: constant, detail: v.bits}).node - 1
	}
	if given := &b.nodes[v.node-1]; loop != 0 && given.loop == 0 && given.varies {
		v = b.add(node{op: enter, loop: loop, varies: true, detail: uint64(v.node)})
		if entered := &b.nodes[v.node-1]; entered.op == enter {
			entered.arity, entered.operands[0] = 1, int32(entered.detail)-1
		}
	}
	return v.node - 1
}

func (b *Builder) operand(n *node, i int) Value {
	given := &b.nodes[n.operands[i]]
	if given.op == constant {
		return Value{bits: given.detail}
	}
	return Value{node: n.operands[i] + 1}
}

// Program returns the program with these results, less the operations that nothing needs. It fails for a body where
// the condition sound is 0. It is nil if there were more than MostOperations.
func (b *Builder) Program(sound Value, results ...Value) *Program {
	p := &Program{sound: b.indexIn(0, sound)}
	for _, result := range results {
		p.results = append(p.results, b.indexIn(0, result))
	}
	if b.tooLong {
		return nil
	}
	needed := make([]bool, len(b.nodes))
	var need func(index int32)
	need = func(index int32) {
		if n := &b.nodes[index]; !needed[index] {
			needed[index] = true
			for _, operand := range n.operands[:n.arity] {
				need(operand)
			}
		}
	}
	need(p.sound)
	for _, result := range p.results {
		need(result)
	}
	moved := make([]int32, len(b.nodes))
	for i, n := range b.nodes {
		if needed[i] {
			moved[i], p.nodes = int32(len(p.nodes)), append(p.nodes, n)
		}
	}
	for i := range p.nodes {
		n := &p.nodes[i]
		for j, operand := range n.operands[:n.arity] {
			n.operands[j] = moved[operand]
		}
	}
	p.sound = moved[p.sound]
	for i, result := range p.results {
		p.results[i] = moved[result]
	}
	p.plan()
	return p
}
