package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

// columnBytes is the size of each of pair.columns.
const columnBytes = 8 * 384

func pairs() {
	separate()
	addUp()
}

func separate() {
	begin("separateVector", "func(points *[4]float64, list []int32, own *[12]float64, periods *[6]float64, axes uint64, out *[1536]float64)")
	points, own, out, p := pointer("points"), pointer("own"), pointer("out"), spreadPeriods(pointer("periods"))
	list, count := slice("list")
	axes, index := b.Load(b.Param("axes"), b.GP64()), zeroIndex()
	counting("pairs", index, count, 4, func() {
		b.PREFETCHT0(list.Idx(index, 4).Offset(1024)) // the lists of the next groups follow
		var at [4]op.Mem
		for lane := range at {
			place := b.GP64()
			b.MOVL(list.Idx(index, 4).Offset(4*lane), place.As32())
			b.SHLQ(op.U8(5), place)
			at[lane] = points.Idx(place, 1)
		}
		// join loads two numbers each of two lanes that lie two apart.
		join := func(lane, offset int) value {
			both := b.YMM()
			b.VMOVUPD(at[lane].Offset(offset), both.AsX())
			b.VINSERTF128(op.U8(1), at[lane+2].Offset(offset), both, both)
			return both
		}
		even, odd := join(0, 0), join(1, 0)
		to := vector{of(b.VUNPCKLPD, odd, even), of(b.VUNPCKHPD, odd, even), of(b.VUNPCKLPD, join(1, 16), join(0, 16))}
		d, square := p.offset([3]op.Op{own, own.Offset(32), own.Offset(64)}, to, axes)
		for column, numbers := range append(d[:], square) {
			b.VMOVUPD(numbers, out.Idx(index, 8).Offset(column*columnBytes))
		}
	})
	end()
}

func addUp() {
	begin("addUpVector", "func(offsets *[1536]float64, pulls []float64, mostSquare float64, sums *[12]float64)")
	// This load is of the older instruction set, and would stall after any use of a wide register.
	most := spread(b.Load(b.Param("mostSquare"), b.XMM()))
	offsets, sums, zero := pointer("offsets"), pointer("sums"), spreadNumber(0)
	pulls, count := slice("pulls")
	total, index := vector{load(sums), load(sums.Offset(32)), load(sums.Offset(64))}, zeroIndex()
	counting("pairs", index, count, 4, func() {
		column := func(i int) op.Mem { return offsets.Idx(index, 8).Offset(i * columnBytes) }
		square := load(column(3))
		counts := of(b.VANDPD, compare(less, zero, square), compare(lessOrEqual, square, most))
		pull := of(b.VANDPD, pulls.Idx(index, 8), counts)
		for axis, sum := range total {
			b.VADDPD(of(b.VMULPD, column(axis), pull), sum, sum)
		}
	})
	for axis, sum := range total {
		b.VMOVUPD(sum, sums.Offset(32*axis))
	}
	end()
}
