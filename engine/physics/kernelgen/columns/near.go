package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

func searches() {
	within()
	rank()
}

// packings returns, for each mask of 4 bits, the numbers of its set bits.
func packings() op.Mem {
	data := b.GLOBL("packings", attr.RODATA|attr.NOPTR)
	for mask := range 16 {
		var set []int
		for lane := range 4 {
			if mask>>lane&1 == 1 {
				set = append(set, lane)
			}
		}
		for i, lane := range append(set, 0, 0, 0, 0)[:4] {
			b.DATA(16*mask+4*i, op.U32(lane))
		}
	}
	return data
}

func within() {
	data := packings()
	begin("withinVector", "func(x, y, z *float64, keys *int32, runs []struct{ from, to int32 }, query *[11]float64, out *int32) int")
	query, table := pointer("query"), b.GP64()
	b.LEAQ(data, table)
	p, most := spreadPeriods(query), spread(query.Offset(72))
	axes := b.GP64()
	b.MOVQ(query.Offset(80), axes)
	var center [3]op.Op
	for axis := range center {
		center[axis] = spread(query.Offset(48 + 8*axis))
	}
	x, y, z, keys, out := pointer("x"), pointer("y"), pointer("z"), pointer("keys"), pointer("out")
	runs, runCount := slice("runs")
	found, last, four := zeroIndex(), b.GP64(), b.GP64()
	b.MOVQ(op.U32(4), four)
	b.LEAQ(runs.Idx(runCount, 8), last)
	counting("runs", runs.Base, last, 8, func() {
		index, to := b.GP64(), b.GP64()
		b.MOVLQSX(runs, index)
		b.MOVLQSX(runs.Offset(4), to)
		counting("points", index, to, 4, func() {
			_, square := p.offset(center, vector{load(x.Idx(index, 8)), load(y.Idx(index, 8)), load(z.Idx(index, 8))}, axes)
			mask, left := b.GP64(), b.GP64()
			b.VMOVMSKPD(compare(lessOrEqual, square, most), mask.As32())
			b.MOVQ(to, left)
			b.SUBQ(index, left)
			b.CMPQ(left, op.U8(4))
			b.CMOVQGT(four, left)
			b.BZHIQ(left, mask, mask)
			b.POPCNTQ(mask, left)
			b.SHLQ(op.U8(4), mask)
			packed := b.XMM()
			b.VMOVUPS(keys.Idx(index, 4), packed)
			b.VPERMILPS(op.Mem{Base: table}.Idx(mask, 1), packed, packed)
			b.VMOVUPS(packed, out.Idx(found, 4))
			b.ADDQ(left, found)
		})
	})
	b.Store(found, b.ReturnIndex(0))
	end()
}

func rank() {
	begin("rankVector", "func(keys []int32, ranks *int32)")
	keys, count := slice("keys")
	ranks, first := pointer("ranks"), zeroIndex()
	counting("blocks", first, count, 16, func() {
		own := [2]value{load(keys.Idx(first, 4)), load(keys.Idx(first, 4).Offset(32))}
		less, other := [2]value{spreadBits(0), spreadBits(0)}, zeroIndex()
		counting("others", other, count, 1, func() {
			key := b.YMM()
			b.VPBROADCASTD(keys.Idx(other, 4), key)
			for half := range own {
				b.VPSUBD(of(b.VPCMPGTD, key, own[half]), less[half], less[half])
			}
		})
		for half := range own {
			b.VMOVDQU(less[half], ranks.Idx(first, 4).Offset(32*half))
		}
	})
	end()
}
