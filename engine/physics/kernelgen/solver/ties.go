package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

// The quads of a batch of ties, which starts as any batch does.
const (
	tieInverseA = normal + 3 + iota
	tieInverseB
	tieReach
	tieParting
	tieMass
	tieYield
	tieBase
	tieLeast
	tieMost
	tieQuads
)

func sweepTies() {
	quarter := b.ConstData("quarter", op.F64(0.25))
	b.TEXT("sweepTiesVector", attr.NOSPLIT, "func(batches []struct{}, pulls, bodies [][4]float64, sums *[2][4]float64)")
	batch, pulls, bodies, sums := base("batches"), base("pulls"), base("bodies"), b.Load(b.Param("sums"), b.GP64())
	field := func(index int) op.Mem { return quad(batch, index) }
	repeat("batches", func() {
		var vels [lanes]value
		for lane := range lanes {
			vels[lane] = sub(load(bodyOf(batch, bodies, 1, lane)), bodyOf(batch, bodies, 0, lane))
		}
		vel, n := byAxis(vels), each(func(axis int) value { return load(field(normal + axis)) })
		along, reach, pull := dot(vel, n), load(field(tieReach)), load(quad(pulls, 0))
		across, square, left := each(func(axis int) value { return sub(vel[axis], mul(n[axis], along)) }), mul(reach, reach), b.YMM()
		b.VSQRTPD(apply(b.VMAXPD, sub(square, dot(across, across)), mul(square, spread(quarter))), left)
		excess := sub(add(along, sub(reach, left)), field(tieParting))
		wanted := add(mul(excess, field(tieMass)), add(mul(sub(load(field(tieBase)), pull), field(tieYield)), pull))
		wanted = apply(b.VMINPD, apply(b.VMAXPD, wanted, field(tieLeast)), field(tieMost))
		b.VMOVUPD(wanted, quad(pulls, 0))

		more := sub(wanted, pull)
		speed := mul(more, add(load(field(tieInverseA)), field(tieInverseB)))
		b.VMOVUPD(add(mul(more, speed), quad(sums, 0)), quad(sums, 0))
		b.VMOVUPD(apply(b.VMAXPD, mul(speed, speed), quad(sums, 1)), quad(sums, 1))

		for lane, impulse := range byLane(each(func(axis int) value { return mul(n[axis], more) })) {
			first, second := bodyOf(batch, bodies, 0, lane), bodyOf(batch, bodies, 1, lane)
			b.VMOVUPD(add(mul(impulse, spread(field(tieInverseA).Offset(8*lane))), first), first)
			b.VMOVUPD(sub(load(second), mul(impulse, spread(field(tieInverseB).Offset(8*lane)))), second)
		}
		b.ADDQ(op.U32(tieQuads*quadSize), batch)
		b.ADDQ(op.U32(quadSize), pulls)
	})
	b.VZEROUPPER()
	b.RET()
}
