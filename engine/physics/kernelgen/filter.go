package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const pairSize = 8

func filter() {
	b.TEXT("filterVector", attr.NOSPLIT, "func(sweeps *byte, pairs []struct{}, periods *float32, wraps bool, out *int32) int")
	sweeps, periods := pointer("sweeps"), pointer("periods")
	pairs, left := b.Load(b.Param("pairs").Base(), b.GP64()), b.Load(b.Param("pairs").Len(), b.GP64())
	wraps := b.Load(b.Param("wraps"), b.GP8())
	out, step, first := newOutput(), eights(), b.YMM()
	b.VPXOR(first, first, first)
	flip := flipRadius()

	b.Label("vector")
	var offsets [4]reg.VecVirtual
	for i := range offsets {
		a, other := twoSweeps(sweeps, pairs, pairSize*i), twoSweeps(sweeps, pairs, pairSize*i+4)
		b.VXORPS(flip, a, a)
		b.VSUBPS(a, other, other)
		offsets[i] = other
	}
	columns := transpose(offsets)
	d := [3]reg.VecVirtual(columns[:3])
	b.TESTB(wraps, wraps)
	b.JZ(op.LabelRef("folded"))
	fold(d, periods)
	b.Label("folded")
	out.keep(within(d, columns[3]), first)
	b.VPADDD(step, first, first)
	b.ADDQ(op.U8(pairSize*lanes), pairs)
	b.SUBQ(op.U8(lanes), left)
	b.JNZ(op.LabelRef("vector"))
	out.finish()
}

// flipRadius returns the sign bit of each sweep's radius, so that one subtraction gives offsets and the sum of radii.
func flipRadius() reg.VecVirtual {
	flip := b.YMM()
	b.VPCMPEQD(flip, flip, flip)
	b.VPSLLD(op.U8(31), flip, flip)
	b.VPSLLDQ(op.U8(12), flip, flip)
	return flip
}

// twoSweeps loads the sweep of the row at pairs+offset, and that of the row four pairs on.
func twoSweeps(sweeps, pairs reg.Register, offset int) reg.VecVirtual {
	at := func(offset int) op.Mem {
		row := b.GP64()
		b.MOVL(op.Mem{Base: pairs, Disp: offset}, row.As32())
		b.ADDQ(row, row)
		return op.Mem{Base: sweeps, Index: row, Scale: 8}
	}
	both := b.YMM()
	b.VMOVUPS(at(offset), both.AsX())
	b.VINSERTF128(op.U8(1), at(offset+4*pairSize), both, both)
	return both
}

// transpose turns four rows into four columns, in each half of the vectors.
func transpose(rows [4]reg.VecVirtual) (columns [4]reg.VecVirtual) {
	low01, high01, low23, high23 := b.YMM(), b.YMM(), b.YMM(), b.YMM()
	b.VUNPCKLPS(rows[1], rows[0], low01)
	b.VUNPCKHPS(rows[1], rows[0], high01)
	b.VUNPCKLPS(rows[3], rows[2], low23)
	b.VUNPCKHPS(rows[3], rows[2], high23)
	for i := range columns {
		columns[i] = b.YMM()
	}
	b.VUNPCKLPD(low23, low01, columns[0])
	b.VUNPCKHPD(low23, low01, columns[1])
	b.VUNPCKLPD(high23, high01, columns[2])
	b.VUNPCKHPD(high23, high01, columns[3])
	return columns
}

// fold brings offsets to their nearest images. The three periods are followed in memory by their inverses.
func fold(d [3]reg.VecVirtual, periods reg.Register) {
	const toNearestEven = 8
	for axis, part := range d {
		laps := spread(op.Mem{Base: periods, Disp: 12 + 4*axis})
		b.VMULPS(part, laps, laps)
		b.VROUNDPS(op.U8(toNearestEven), laps, laps)
		b.VMULPS(spread(op.Mem{Base: periods, Disp: 4 * axis}), laps, laps)
		b.VSUBPS(laps, part, part)
	}
}
