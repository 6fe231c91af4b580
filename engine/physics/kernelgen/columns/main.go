// Command columns writes the AVX2 kernels of the package that -pkg names: expr, near or pair. Run it through go generate
// there. Each kernel has a plain Go twin, which says what it computes.
package main

import (
	"flag"
	"math"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The predicates of VCMPPD, and a mode of VROUNDPD.
const (
	equal, less, lessOrEqual = 0, 0x11, 0x12
	toNearestEven            = 8
)

func main() {
	flag.Parse()
	map[string]func(){"expr": operations, "near": searches, "pair": pairs}[flag.Lookup("pkg").Value.String()]()
	b.Generate()
}

type (
	value  = reg.VecVirtual // four numbers
	vector [3]value
)

// of returns the result of an instruction in a new register. The operands are in the order of Go's assembler.
func of(instruction func(...op.Op), operands ...op.Op) value {
	result := b.YMM()
	instruction(append(operands, result)...)
	return result
}

func load(from op.Mem) value { return of(b.VMOVUPD, from) }

func spread(from op.Op) value { return of(b.VBROADCASTSD, from) }

func spreadBits(bits uint64) value {
	word, low := b.GP64(), b.XMM()
	b.MOVQ(op.U64(bits), word)
	b.VMOVQ(word, low)
	return spread(low)
}

func spreadNumber(x float64) value { return spreadBits(math.Float64bits(x)) }

func compare(predicate op.U8, x value, y op.Op) value { return of(b.VCMPPD, predicate, y, x) }

func pointer(name string) op.Mem { return op.Mem{Base: b.Load(b.Param(name), b.GP64())} }

func slice(name string) (op.Mem, reg.Register) {
	return op.Mem{Base: b.Load(b.Param(name).Base(), b.GP64())}, b.Load(b.Param(name).Len(), b.GP64())
}

func begin(name, signature string) { b.TEXT(name, attr.NOSPLIT, signature) }

func end() {
	b.VZEROUPPER()
	b.RET()
}

// counting repeats body while an index, which grows by step, is below a limit.
func counting(label string, index, limit reg.Register, step int, body func()) {
	b.JMP(op.LabelRef(label + "Test"))
	b.Label(label)
	body()
	b.ADDQ(op.I32(step), index)
	b.Label(label + "Test")
	b.CMPQ(index, limit)
	b.JLT(op.LabelRef(label))
}

func zeroIndex() reg.Register {
	index := b.GP64()
	b.XORQ(index, index)
	return index
}

// periods is a near.Periods.
type periods struct{ size, perSize vector }

func spreadPeriods(at op.Mem) (p periods) {
	for axis := range 3 {
		p.size[axis], p.perSize[axis] = spread(at.Offset(8*axis)), spread(at.Offset(24+8*axis))
	}
	return p
}

// offset is near.Periods.Offset for a near.Axes, and also returns near.Square of that.
func (p *periods) offset(from [3]op.Op, to vector, axes reg.Register) (d vector, square value) {
	for axis := range d {
		d[axis] = of(b.VSUBPD, from[axis], to[axis])
	}
	b.TESTQ(axes, axes)
	b.JZ(op.LabelRef("folded"))
	for axis := range d {
		laps, next := b.YMM(), "folded"+"xyz"[axis:axis+1]
		b.TESTQ(op.U32(1<<axis), axes)
		b.JZ(op.LabelRef(next))
		b.VROUNDPD(op.U8(toNearestEven), of(b.VMULPD, p.perSize[axis], d[axis]), laps)
		b.VSUBPD(of(b.VMULPD, p.size[axis], laps), d[axis], d[axis])
		b.Label(next)
	}
	b.Label("folded")
	for axis := range d {
		if product := of(b.VMULPD, d[axis], d[axis]); axis == 0 {
			square = product
		} else {
			square = of(b.VADDPD, product, square)
		}
	}
	return d, square
}
