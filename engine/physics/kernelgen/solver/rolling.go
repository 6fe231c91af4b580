package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

// The quads of a roller.
const (
	inverseMomentA = iota
	inverseMomentB
	moment
	rolling
	rollerQuads
)

func sweepRollers() {
	b.TEXT("sweepRollersVector", attr.NOSPLIT,
		"func(rollers []struct{}, batches []struct{}, loads, torques, bodies [][4]float64, sums *[2][4]float64)")
	roller, batch, loads, torques, bodies := base("rollers"), base("batches"), base("loads"), base("torques"), base("bodies")
	sums := b.Load(b.Param("sums"), b.GP64())
	spin := func(side, lane int) op.Mem { return bodyOf(batch, bodies, side, lane).Offset(quadSize) }
	repeat("rollers", func() {
		var turnings [lanes]value
		for lane := range lanes {
			turnings[lane] = sub(load(spin(0, lane)), spin(1, lane))
		}
		turning := byAxis(turnings)
		wanted := each(func(axis int) value { return add(mul(turning[axis], quad(roller, moment)), quad(torques, axis)) })
		share := shareWithin(wanted, mul(load(quad(roller, rolling)), quad(loads, 0)))
		more := each(func(axis int) value { return replace(quad(torques, axis), mul(wanted[axis], share)) })
		inverse := add(load(quad(roller, inverseMomentA)), quad(roller, inverseMomentB))
		tally(sums, mul(dot(more, more), inverse), add(load(quad(batch, inverseA)), quad(batch, inverseB)))
		for lane, torque := range byLane(more) {
			first, second := spin(0, lane), spin(1, lane)
			b.VMOVUPD(sub(load(first), mul(torque, spread(quad(roller, inverseMomentA).Offset(8*lane)))), first)
			b.VMOVUPD(add(mul(torque, spread(quad(roller, inverseMomentB).Offset(8*lane))), second), second)
		}
		b.ADDQ(op.U32(rollerQuads*quadSize), roller)
		b.ADDQ(op.U32(batchQuads*quadSize), batch)
		b.ADDQ(op.U32(loadQuads*quadSize), loads)
		b.ADDQ(op.U32(3*quadSize), torques)
	})
	b.VZEROUPPER()
	b.RET()
}
