package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	pairSize   = 8
	trackShift = 5 // a track is 32 bytes
	atRest     = 1e-30
)

func filter() {
	b.TEXT("filterVector", attr.NOSPLIT, "func(tracks *byte, pairs []struct{}, periods *float32, wraps bool, out *int32) int")
	tracks, periods := pointer("tracks"), pointer("periods")
	pairs, left := b.Load(b.Param("pairs").Base(), b.GP64()), b.Load(b.Param("pairs").Len(), b.GP64())
	wraps := b.Load(b.Param("wraps"), b.GP8())
	out, first := newOutput(), b.YMM()
	b.VPXOR(first, first, first)
	sign := constants("radiusSign", 0, 0, 0, 1<<31, 0, 0, 0, 0)
	limits := constants("limits", math.Float32bits(atRest), math.Float32bits(1), math.Float32bits(-1), lanes)

	b.Label("vector")
	b.PREFETCHT0(op.Mem{Base: pairs, Disp: 32 * pairSize * lanes})
	var places, moves [4]reg.VecVirtual
	for i := range places {
		low, high := difference(tracks, pairs, i, sign), difference(tracks, pairs, i+4, sign)
		places[i] = b.YMM()
		b.VINSERTF128(op.U8(1), high.AsX(), low, places[i])
		b.VPERM2F128(op.U8(0x31), high, low, low)
		moves[i] = low
	}
	place := transpose(places)
	move := transpose(moves)
	offset, step := [3]reg.VecVirtual(place[:3]), [3]reg.VecVirtual(move[:3])
	b.TESTB(wraps, wraps)
	b.JZ(op.LabelRef("folded"))
	fold(offset, periods)
	b.Label("folded")

	past, square := dot(offset, step), dot(step, step)
	b.VADDPS(spread(limits), square, square)
	b.VDIVPS(square, past, past)
	b.VMINPS(spread(limits.Offset(4)), past, past)
	b.VMAXPS(spread(limits.Offset(8)), past, past)
	for axis := range offset {
		b.VMULPS(past, step[axis], step[axis])
		b.VSUBPS(step[axis], offset[axis], offset[axis])
	}
	out.keep(within(offset, place[3]), first)
	b.VPADDD(spread(limits.Offset(12)), first, first)
	b.ADDQ(op.U8(pairSize*lanes), pairs)
	b.SUBQ(op.U8(lanes), left)
	b.JNZ(op.LabelRef("vector"))
	out.finish()
}

// difference returns the second track of a pair less the first, but with the sum of their radii.
func difference(tracks, pairs reg.Register, pair int, radiusSign op.Mem) reg.VecVirtual {
	load := func(offset int) reg.VecVirtual {
		row, track := b.GP64(), b.YMM()
		b.MOVL(op.Mem{Base: pairs, Disp: pairSize*pair + offset}, row.As32())
		b.SHLQ(op.U8(trackShift), row)
		b.VMOVUPS(op.Mem{Base: tracks, Index: row, Scale: 1}, track)
		if offset > 0 {
			// The next bodies' neighbours lie just after this one's.
			b.PREFETCHT0(op.Mem{Base: tracks, Index: row, Scale: 1, Disp: 48 << trackShift})
		}
		return track
	}
	first, second := load(0), load(4)
	b.VXORPS(radiusSign, first, first)
	b.VSUBPS(first, second, second)
	return second
}

func constants(name string, values ...uint32) op.Mem {
	table := b.GLOBL(name, attr.RODATA|attr.NOPTR)
	for i, value := range values {
		b.DATA(4*i, op.U32(value))
	}
	return table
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
	for axis, part := range d {
		laps := spread(op.Mem{Base: periods, Disp: 12 + 4*axis})
		b.VMULPS(part, laps, laps)
		b.VROUNDPS(op.U8(toNearestEven), laps, laps)
		b.VMULPS(spread(op.Mem{Base: periods, Disp: 4 * axis}), laps, laps)
		b.VSUBPS(laps, part, part)
	}
}
