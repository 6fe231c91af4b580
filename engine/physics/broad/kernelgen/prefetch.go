package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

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
