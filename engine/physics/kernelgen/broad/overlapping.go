package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of a run.
const (
	runFrom  = 0
	runTo    = 4
	runShift = 8
	runSize  = 20
)

func overlapping() {
	b.TEXT("overlappingVector", attr.NOSPLIT, "func(x, y, z, radius *float32, row int32, start *int32, runs []struct{}, out *int32) int")
	columns := [4]reg.Register{pointer("x"), pointer("y"), pointer("z"), pointer("radius")}
	row := b.GP64()
	b.Load(b.Param("row"), row.As32())
	run, runsLeft := b.Load(b.Param("runs").Base(), b.GP64()), b.Load(b.Param("runs").Len(), b.GP64())
	start, out := pointer("start"), newOutput()
	own := func(column int) reg.VecVirtual { return spread(op.Mem{Base: columns[column], Index: row, Scale: 4}) }
	place := [3]reg.VecVirtual{own(0), own(1), own(2)}
	radius, self, step, laneNumbers := own(3), spreadInteger(row.As32()), eights(), b.YMM()
	b.VPMOVZXBD(op.Mem{Base: out.table, Disp: 8 * (1<<lanes - 1)}, laneNumbers)
	b.TESTQ(runsLeft, runsLeft)
	b.JZ(op.LabelRef("done"))

	b.Label("run")
	at, to := b.GP64(), b.GP64()
	firstRow := func(cell int, row reg.GPVirtual) reg.VecVirtual {
		b.MOVLQSX(op.Mem{Base: run, Disp: cell}, row)
		entry := op.Mem{Base: start, Index: row, Scale: 4}
		all := spread(entry)
		b.MOVL(entry, row.As32())
		return all
	}
	first, end := firstRow(runFrom, at), firstRow(runTo, to)
	var center [3]reg.VecVirtual
	for axis := range center {
		center[axis] = spread(op.Mem{Base: run, Disp: runShift + 4*axis})
		b.VADDPS(place[axis], center[axis], center[axis])
	}

	b.Label("vector")
	var d [3]reg.VecVirtual
	for axis := range d {
		d[axis] = apply(b.VSUBPS, center[axis], op.Mem{Base: columns[axis], Index: at, Scale: 4})
	}
	passed := within(d, apply(b.VADDPS, radius, op.Mem{Base: columns[3], Index: at, Scale: 4}))
	rows := apply(b.VPADDD, first, laneNumbers)
	wanted := apply(b.VPCMPGTD, end, rows)
	b.VPCMPEQD(rows, self, rows)
	b.VPANDN(wanted, rows, wanted)
	b.VPAND(wanted, passed, passed)
	out.keep(passed, first)
	b.VPADDD(step, first, first)
	b.ADDQ(op.U8(lanes), at)
	b.CMPQ(at, to)
	b.JLT(op.LabelRef("vector"))

	b.ADDQ(op.U8(runSize), run)
	b.DECQ(runsLeft)
	b.JNZ(op.LabelRef("run"))
	b.Label("done")
	out.finish()
}
