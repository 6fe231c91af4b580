// Command solver writes the AVX2 kernels of package solver. Run it through go generate there.
// Each kernel has a plain Go twin, which says what it computes. Both round in the same order.
package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lanes, quadSize, loadQuads = 4, 32, 4

var one op.Mem

func main() {
	one = b.ConstData("one", op.F64(1))
	primeContacts()
	sweepContacts()
	sweepRollers()
	sweepTies()
	extrapolate()
	b.Generate()
}

func base(slice string) reg.Register { return b.Load(b.Param(slice).Base(), b.GP64()) }

func quad(from reg.Register, index int) op.Mem { return op.Mem{Base: from, Disp: index * quadSize} }

// bodyOf returns where the velocity of a lane's first or second body is. Its spin follows.
func bodyOf(batch, bodies reg.Register, side, lane int) op.Mem {
	place := b.GP64()
	b.MOVL(op.Mem{Base: batch, Disp: 4 * (lanes*side + lane)}, place.As32())
	b.SHLQ(op.U8(6), place)
	return op.Mem{Base: bodies, Index: place, Scale: 1}
}

// repeat emits a loop that runs once for each element of a slice.
func repeat(slice string, body func()) {
	left := b.Load(b.Param(slice).Len(), b.GP64())
	b.Label("next")
	b.DECQ(left)
	b.JS(op.LabelRef("done"))
	body()
	b.JMP(op.LabelRef("next"))
	b.Label("done")
}

// carryOn adds a share of its last change to a value.
func carryOn(now, last op.Mem, share value) {
	old := load(now)
	b.VMOVUPD(add(mul(sub(old, last), share), old), now)
	b.VMOVUPD(old, last)
}

func extrapolate() {
	b.TEXT("extrapolateVector", attr.NOSPLIT, "func(now, last [][4]float64, share float64)")
	now, last, share := base("now"), base("last"), spread(b.Load(b.Param("share"), b.XMM()))
	repeat("now", func() {
		carryOn(quad(now, 0), quad(last, 0), share)
		b.ADDQ(op.U8(quadSize), now)
		b.ADDQ(op.U8(quadSize), last)
	})
	b.VZEROUPPER()
	b.RET()
}

// shareWithin returns the factor, up to 1, that shortens a vector to a limit.
func shareWithin(v vector, limit value) value {
	length := b.YMM()
	b.VSQRTPD(dot(v, v), length)
	// Where the quotient is NaN, VMINPD takes its other operand.
	return apply(b.VMINPD, apply(b.VDIVPD, limit, length), spread(one))
}

// replace stores a value, and returns by how much it differs from the old one.
func replace(at op.Mem, with value) value {
	change := sub(with, at)
	b.VMOVUPD(with, at)
	return change
}

// tally adds a change's energy to the first sum, and raises the second to its squared speed.
func tally(sums reg.Register, energy, inverseMass value) {
	b.VMOVUPD(add(energy, quad(sums, 0)), quad(sums, 0))
	b.VMOVUPD(apply(b.VMAXPD, mul(energy, inverseMass), quad(sums, 1)), quad(sums, 1))
}
