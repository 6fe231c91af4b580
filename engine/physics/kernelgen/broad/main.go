// Command broad writes the AVX2 kernels of package broad. Run it through go generate there.
// Each kernel has a plain Go twin, which says what it computes.
package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes         = 8
	lessOrEqual   = 0x12 // a predicate of VCMPPS
	toNearestEven = 8    // a mode of VROUNDPS
)

// setLanes holds, for each mask of 8 bits, the numbers of its set bits, a byte each.
var setLanes op.Mem

func main() {
	setLanes = b.GLOBL("setLanes", attr.RODATA|attr.NOPTR)
	for mask := range 1 << lanes {
		var packed uint64
		for rest, count := uint(mask), 0; rest != 0; rest, count = rest&(rest-1), count+1 {
			packed |= uint64(bits.TrailingZeros(rest)) << (8 * count)
		}
		b.DATA(8*mask, op.U64(packed))
	}
	overlapping()
	sift()
	filter()
	survey()
	prefetch()
	prefetchTracks()
	b.Generate()
}

func pointer(name string) reg.Register { return b.Load(b.Param(name), b.GP64()) }

// apply applies an instruction to p and q, and returns the result in a new register.
func apply(instruction func(...op.Op), p reg.VecVirtual, q op.Op) reg.VecVirtual {
	result := b.YMM()
	instruction(q, p, result)
	return result
}

func spread(value op.Op) reg.VecVirtual {
	all := b.YMM()
	b.VPBROADCASTD(value, all)
	return all
}

func spreadInteger(value reg.Register) reg.VecVirtual {
	low := b.XMM()
	b.VMOVD(value, low)
	return spread(low)
}

func dot(p, q [3]reg.VecVirtual) reg.VecVirtual {
	sum, term := apply(b.VMULPS, q[0], p[0]), b.YMM()
	for axis := 1; axis < 3; axis++ {
		b.VMULPS(p[axis], q[axis], term)
		b.VADDPS(term, sum, sum)
	}
	return sum
}

// within returns all ones in the lanes where the offset d is no longer than reach. It overwrites reach.
func within(d [3]reg.VecVirtual, reach reg.VecVirtual) reg.VecVirtual {
	square := dot(d, d)
	b.VMULPS(reach, reach, reach)
	b.VCMPPS(op.U8(lessOrEqual), reach, square, square)
	return square
}

// output collects the indices of the lanes that pass.
type output struct{ base, count, table reg.Register }

func newOutput() output {
	out := output{base: pointer("out"), count: b.GP64(), table: b.GP64()}
	b.XORQ(out.count, out.count)
	b.LEAQ(setLanes, out.table)
	return out
}

// keep appends first plus the number of each lane that is set in passed. It always stores a whole vector.
func (o output) keep(passed, first reg.VecVirtual) {
	mask := b.GP64()
	b.VMOVMSKPS(passed, mask.As32())
	o.keepMask(mask, first)
}

func (o output) keepMask(mask reg.GPVirtual, first reg.VecVirtual) {
	kept := b.YMM()
	b.VPMOVZXBD(op.Mem{Base: o.table, Index: mask, Scale: 8}, kept)
	b.VPADDD(first, kept, kept)
	b.VMOVDQU(kept, op.Mem{Base: o.base, Index: o.count, Scale: 4})
	b.POPCNTL(mask.As32(), mask.As32())
	b.ADDQ(mask, o.count)
}

func (o output) finish() {
	b.VZEROUPPER()
	b.Store(o.count, b.ReturnIndex(0))
	b.RET()
}

func eights() reg.VecVirtual {
	eight := b.GP32()
	b.MOVL(op.U32(lanes), eight)
	return spreadInteger(eight)
}

func prefetch() {
	b.TEXT("prefetch", attr.NOSPLIT, "func(a, b, c *byte)")
	for _, name := range []string{"a", "b", "c"} {
		b.PREFETCHT0(op.Mem{Base: pointer(name)})
	}
	b.RET()
}

func prefetchTracks() {
	b.TEXT("prefetchTracks", attr.NOSPLIT, "func(tracks *byte, rows []int32, pairs []struct{})")
	tracks := pointer("tracks")
	each := func(list string, offset int, size uint8) {
		at, left, row := b.Load(b.Param(list).Base(), b.GP64()), b.Load(b.Param(list).Len(), b.GP64()), b.GP64()
		b.Label("next_" + list)
		b.DECQ(left)
		b.JS(op.LabelRef("done_" + list))
		b.MOVL(op.Mem{Base: at, Disp: offset}, row.As32())
		b.SHLQ(op.U8(trackShift), row)
		b.PREFETCHT0(op.Mem{Base: tracks, Index: row, Scale: 1})
		b.ADDQ(op.U8(size), at)
		b.JMP(op.LabelRef("next_" + list))
		b.Label("done_" + list)
	}
	each("rows", 0, 4)
	each("pairs", 4, pairSize)
	b.RET()
}
