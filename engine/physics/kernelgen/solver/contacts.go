package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The quads of a batch. The first holds the places of its bodies.
const (
	normal = 1 + iota
	_
	_
	armA
	armB
	inverseA
	inverseB
	turnA
	turnB
	mass
	slipMass
	mostClosing
	friction
	mostFriction
	batchQuads
)

// ofLane returns one lane of a batch's quad, in all lanes.
func ofLane(batch reg.Register, index, lane int) value {
	return spread(quad(batch, index).Offset(8 * lane))
}

// pairsOf returns where the two bodies of each lane are.
func pairsOf(batch, bodies reg.Register) (pairs [lanes][2]op.Mem) {
	for lane := range lanes {
		pairs[lane] = [2]op.Mem{bodyOf(batch, bodies, 0, lane), bodyOf(batch, bodies, 1, lane)}
	}
	return pairs
}

// give applies impulses to the bodies of a batch, and returns them as one vector.
func give(batch reg.Register, pairs [lanes][2]op.Mem, n vector, along value, across vector) vector {
	twist := cross(n, across)
	impulse := each(func(axis int) value { return add(mul(n[axis], along), across[axis]) })
	impulses, twists := byLane(impulse), byLane(twist)
	for lane := range lanes {
		first, second := pairs[lane][0], pairs[lane][1]
		b.VMOVUPD(sub(load(first), mul(impulses[lane], ofLane(batch, inverseA, lane))), first)
		b.VMOVUPD(add(mul(impulses[lane], ofLane(batch, inverseB, lane)), second), second)
		first, second = first.Offset(quadSize), second.Offset(quadSize)
		b.VMOVUPD(sub(load(first), mul(twists[lane], ofLane(batch, turnA, lane))), first)
		b.VMOVUPD(sub(load(second), mul(twists[lane], ofLane(batch, turnB, lane))), second)
	}
	return impulse
}

func primeContacts() {
	b.TEXT("primeContactsVector", attr.NOSPLIT, "func(batches []struct{}, loads, given, bodies [][4]float64)")
	batch, loads, given, bodies := base("batches"), base("loads"), base("given"), base("bodies")
	field := func(index int) op.Mem { return quad(batch, index) }
	repeat("batches", func() {
		inverse := add(load(field(inverseA)), field(inverseB))
		used, slipping := b.YMM(), inverse
		const differs = 4
		b.VCMPPD(op.U8(differs), zero(), inverse, used)
		for side := range 2 {
			turn := mul(load(field(turnA+side)), field(armA+side))
			b.VMOVUPD(turn, field(turnA+side))
			slipping = add(slipping, mul(turn, field(armA+side)))
		}
		b.VMOVUPD(apply(b.VANDPD, apply(b.VDIVPD, spread(one), inverse), used), field(mass))
		b.VMOVUPD(apply(b.VANDPD, apply(b.VDIVPD, spread(one), slipping), used), field(slipMass))

		n := each(func(axis int) value { return load(field(normal + axis)) })
		across := func(v vector) vector {
			along := dot(v, n)
			return each(func(axis int) value { return sub(v[axis], mul(n[axis], along)) })
		}
		guess := each(func(axis int) value { return load(quad(loads, 1+axis)) })
		for axis, part := range across(guess) {
			b.VMOVUPD(part, quad(loads, 1+axis))
		}
		more := across(each(func(axis int) value { return sub(guess[axis], quad(given, 1+axis)) }))
		give(batch, pairsOf(batch, bodies), n, sub(load(quad(loads, 0)), quad(given, 0)), more)
		b.ADDQ(op.U32(batchQuads*quadSize), batch)
		b.ADDQ(op.U32(loadQuads*quadSize), loads)
		b.ADDQ(op.U32(loadQuads*quadSize), given)
	})
	b.VZEROUPPER()
	b.RET()
}

func sweepContacts() {
	b.TEXT("sweepContactsVector", attr.NOSPLIT,
		"func(batches []struct{}, loads, last, bodies [][4]float64, momentum float64, sums *[2][4]float64)")
	last := base("last")
	momentum, _ := b.Param("momentum").Resolve()
	batch, loads, bodies, sums := base("batches"), base("loads"), base("bodies"), b.Load(b.Param("sums"), b.GP64())
	field := func(index int) op.Mem { return quad(batch, index) }
	repeat("batches", func() {
		pairs := pairsOf(batch, bodies)
		for part := range loadQuads {
			carryOn(quad(loads, part), quad(last, part), spread(momentum.Addr))
		}
		var vels, spins [lanes]value
		for lane := range lanes {
			first, second := pairs[lane][0], pairs[lane][1]
			vels[lane] = sub(load(first), second)
			first, second = first.Offset(quadSize), second.Offset(quadSize)
			spins[lane] = add(mul(ofLane(batch, armA, lane), first), mul(ofLane(batch, armB, lane), second))
		}
		vel, spin := byAxis(vels), byAxis(spins)
		n := each(func(axis int) value { return load(field(normal + axis)) })
		closing, rolled := dot(vel, n), cross(spin, n)
		wanted := each(func(axis int) value {
			slip := add(sub(vel[axis], mul(n[axis], closing)), rolled[axis])
			return add(mul(slip, field(slipMass)), quad(loads, 1+axis))
		})
		pressed := apply(b.VMAXPD, add(mul(sub(closing, field(mostClosing)), field(mass)), quad(loads, 0)), zero())
		share := shareWithin(wanted, apply(b.VMINPD, mul(pressed, field(friction)), field(mostFriction)))
		along := replace(quad(loads, 0), pressed)
		across := each(func(axis int) value { return replace(quad(loads, 1+axis), mul(wanted[axis], share)) })
		impulse := give(batch, pairs, n, along, across)
		inverse := add(load(field(inverseA)), field(inverseB))
		tally(sums, mul(dot(impulse, impulse), inverse), inverse)
		b.ADDQ(op.U32(batchQuads*quadSize), batch)
		b.ADDQ(op.U32(loadQuads*quadSize), loads)
		b.ADDQ(op.U32(loadQuads*quadSize), last)
	})
	b.VZEROUPPER()
	b.RET()
}
