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

// overPairs writes a kernel that keeps the indices of the pairs that pass a test, eight at a time.
// The test calls nearest on the offsets between the bodies.
func overPairs(name string, test func(tracks, pairs reg.Register, nearest func([3]reg.VecVirtual)) reg.VecVirtual) {
	b.TEXT(name, attr.NOSPLIT, "func(tracks *byte, pairs []struct{}, periods *float32, wraps bool, out *int32) int")
	tracks, periods := pointer("tracks"), pointer("periods")
	pairs, left := b.Load(b.Param("pairs").Base(), b.GP64()), b.Load(b.Param("pairs").Len(), b.GP64())
	wraps := b.Load(b.Param("wraps"), b.GP8())
	out, step, first := newOutput(), eights(), b.YMM()
	b.VPXOR(first, first, first)

	b.Label("vector")
	out.keep(test(tracks, pairs, func(offset [3]reg.VecVirtual) {
		b.TESTB(wraps, wraps)
		b.JZ(op.LabelRef("folded"))
		fold(offset, periods)
		b.Label("folded")
	}), first)
	b.VPADDD(step, first, first)
	b.ADDQ(op.U8(pairSize*lanes), pairs)
	b.SUBQ(op.U8(lanes), left)
	b.JNZ(op.LabelRef("vector"))
	out.finish()
}

func sift() {
	sign := constants("coverSign", 0, 0, 0, 1<<31, 0, 0, 0, 1<<31)
	overPairs("siftVector", func(tracks, pairs reg.Register, nearest func([3]reg.VecVirtual)) reg.VecVirtual {
		b.PREFETCHT0(op.Mem{Base: pairs, Disp: 32 * pairSize * lanes})
		place := differences(tracks, pairs, sign, 0, true)
		nearest([3]reg.VecVirtual(place[:3]))
		return within([3]reg.VecVirtual(place[:3]), place[3])
	})
}

func filter() {
	sign := constants("radiusSign", 0, 0, 0, 1<<31, 0, 0, 0, 1<<31)
	limits := constants("limits", math.Float32bits(atRest), math.Float32bits(1), math.Float32bits(-1))
	overPairs("filterVector", func(tracks, pairs reg.Register, nearest func([3]reg.VecVirtual)) reg.VecVirtual {
		place, move := differences(tracks, pairs, sign, 0, false), differences(tracks, pairs, sign, 16, false)
		offset, step := [3]reg.VecVirtual(place[:3]), [3]reg.VecVirtual(move[:3])
		nearest(offset)
		past, square := dot(offset, step), dot(step, step)
		b.VADDPS(spread(limits), square, square)
		b.VDIVPS(square, past, past)
		b.VMINPS(spread(limits.Offset(4)), past, past)
		b.VMAXPS(spread(limits.Offset(8)), past, past)
		for axis := range offset {
			b.VMULPS(past, step[axis], step[axis])
			b.VSUBPS(step[axis], offset[axis], offset[axis])
		}
		return within(offset, move[3])
	})
}

// differences takes one half of the tracks of eight pairs. It returns the second's less the first's field by field,
// but the sum of the last field, which is a radius.
func differences(tracks, pairs reg.Register, radiusSign op.Mem, half int, streaming bool) [4]reg.VecVirtual {
	at := func(offset int) op.Mem {
		row := b.GP64()
		b.MOVL(op.Mem{Base: pairs, Disp: offset}, row.As32())
		b.SHLQ(op.U8(trackShift), row)
		track := op.Mem{Base: tracks, Index: row, Scale: 1, Disp: half}
		if streaming && offset%pairSize != 0 {
			// The next bodies' neighbours lie just after this one's.
			b.PREFETCHT0(track.Offset(48 << trackShift))
		}
		return track
	}
	two := func(offset int) reg.VecVirtual {
		both := b.YMM()
		b.VBROADCASTF128(at(offset), both)
		b.VINSERTF128(op.U8(1), at(offset+4*pairSize), both, both)
		return both
	}
	var rows [4]reg.VecVirtual
	for i := range rows {
		first, second := two(pairSize*i), two(pairSize*i+4)
		b.VXORPS(radiusSign, first, first)
		b.VSUBPS(first, second, second)
		rows[i] = second
	}
	return transpose(rows)
}

func constants(name string, values ...uint32) op.Mem {
	table := b.GLOBL(name, attr.RODATA|attr.NOPTR)
	for i, value := range values {
		b.DATA(4*i, op.U32(value))
	}
	return table
}

// transpose turns four rows into four columns, in each half of the vectors.
func transpose(rows [4]reg.VecVirtual) [4]reg.VecVirtual {
	low01, high01 := apply(b.VUNPCKLPS, rows[0], rows[1]), apply(b.VUNPCKHPS, rows[0], rows[1])
	low23, high23 := apply(b.VUNPCKLPS, rows[2], rows[3]), apply(b.VUNPCKHPS, rows[2], rows[3])
	return [4]reg.VecVirtual{
		apply(b.VUNPCKLPD, low01, low23), apply(b.VUNPCKHPD, low01, low23),
		apply(b.VUNPCKLPD, high01, high23), apply(b.VUNPCKHPD, high01, high23),
	}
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
