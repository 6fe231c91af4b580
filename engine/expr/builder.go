// Package expr runs force and restitution functions as programs over whole arrays of bodies.
//
// A Builder records arithmetic on the inputs and gives a Path, which has no branch. A Program is one Path for each
// way that the function's branches on the time can go. Every operation is rounded by itself, never fused, so
// results are the same on every processor that agrees on the Functions.
package expr

import (
	"math"
	"slices"
)

// MostOperations bounds a path, and with it the memory that a worker needs to run it.
const MostOperations = 4096

// Input is a number that a program is given.
type Input uint8

// The inputs. A force has all but Speed, and a restitution curve has only that.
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
	Speed
	inputs
)

// Value is a constant, or a result of the Builder that made it. The zero Value is the constant 0.
type Value struct {
	constant float64
	node     int32 // counted from 1
	varies   bool
}

// Constant returns x as a Value.
func Constant(x float64) Value { return Value{constant: x} }

// Constant returns the value, if it depends on no input.
func (v Value) Constant() (float64, bool) { return v.constant, v.node == 0 }

// Varies reports whether the value depends on an input other than Time.
func (v Value) Varies() bool { return v.varies }

// Builder records one Path. The zero Builder is ready. It is not safe for concurrent use.
type Builder struct {
	nodes   []node
	loaded  [inputs]Value
	guards  []guard
	bounds  []bound
	tooLong bool
}

// Input returns the value of an input.
func (b *Builder) Input(input Input) Value {
	if b.loaded[input].node == 0 {
		b.loaded[input] = b.add(node{op: load, input: input, varies: input != Time})
	}
	return b.loaded[input]
}

// Apply returns the result of an operation. One that takes a single operand ignores y.
func (b *Builder) Apply(op Op, x, y Value) Value { return b.operate(node{op: op}, x, y) }

// Call returns the result of a function. One that takes a single operand ignores y.
func (b *Builder) Call(f *Function, x, y Value) Value {
	return b.operate(node{op: call, function: f}, x, y)
}

func (b *Builder) operate(n node, x, y Value) Value {
	if n.isUnary() {
		y = x
	}
	if x.node == 0 && y.node == 0 {
		return Constant(n.of(x.constant, y.constant))
	}
	n.x, n.y, n.varies = b.index(x), b.index(y), x.varies || y.varies
	return b.add(n)
}

func (b *Builder) add(n node) Value {
	if len(b.nodes) < MostOperations {
		b.nodes = append(b.nodes, n)
	} else {
		b.tooLong = true
	}
	return Value{node: int32(len(b.nodes)), varies: n.varies}
}

func (b *Builder) index(v Value) int32 {
	if v.node == 0 {
		v = b.add(node{op: constant, bits: math.Float64bits(v.constant)})
	}
	return v.node - 1
}

// Require makes the program fail where v is NaN or further from zero than most.
func (b *Builder) Require(v Value, most float64) {
	if x, isConstant := v.Constant(); isConstant && math.Abs(x) <= most {
		return
	}
	if required := (bound{b.index(v), most}); !slices.Contains(b.bounds, required) {
		b.bounds = append(b.bounds, required)
	}
}

// Assume limits the path to the times at which a comparison's result is as given. The comparison must not vary.
func (b *Builder) Assume(comparison Value, holds bool) {
	b.guards = append(b.guards, guard{b.index(comparison), holds})
}

// TooLong reports whether there have been more than MostOperations. Values are meaningless from then on.
func (b *Builder) TooLong() bool { return b.tooLong }

// Path returns what has been recorded for these results, less the operations that nothing needs.
// It reports false if there were more than MostOperations. The Builder must not be used afterwards.
func (b *Builder) Path(results ...Value) (Path, bool) {
	p := Path{guards: b.guards, bounds: b.bounds}
	for _, result := range results {
		p.results = append(p.results, b.index(result))
	}
	if b.tooLong {
		return Path{}, false
	}
	needed := make([]bool, len(b.nodes))
	p.eachRoot(func(index *int32) { needed[*index] = true })
	for i, n := range slices.Backward(b.nodes) {
		if needed[i] && n.hasOperands() {
			needed[n.x], needed[n.y] = true, true
		}
	}
	moved := make([]int32, len(b.nodes))
	p.nodes = b.nodes[:0]
	for i, n := range b.nodes {
		if needed[i] {
			if n.hasOperands() {
				n.x, n.y = moved[n.x], moved[n.y]
			}
			moved[i], p.nodes = int32(len(p.nodes)), append(p.nodes, n)
		}
	}
	p.eachRoot(func(index *int32) { *index = moved[*index] })
	return p, true
}
