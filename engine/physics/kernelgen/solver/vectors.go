package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// value is a register of four numbers, and vector has one for each axis.
type (
	value  = reg.VecVirtual
	vector [3]value
)

// apply applies an instruction to p and q, and returns the result in a new register.
func apply(instruction func(...op.Op), p value, q op.Op) value {
	result := b.YMM()
	instruction(q, p, result)
	return result
}

func add(p value, q op.Op) value { return apply(b.VADDPD, p, q) }
func sub(p value, q op.Op) value { return apply(b.VSUBPD, p, q) }
func mul(p value, q op.Op) value { return apply(b.VMULPD, p, q) }

func load(from op.Mem) value {
	result := b.YMM()
	b.VMOVUPD(from, result)
	return result
}

func spread(from op.Op) value {
	result := b.YMM()
	b.VBROADCASTSD(from, result)
	return result
}

func zero() value {
	result := b.YMM()
	b.VXORPD(result, result, result)
	return result
}

func each(part func(axis int) value) vector { return vector{part(0), part(1), part(2)} }

func dot(p, q vector) value { return add(add(mul(p[0], q[0]), mul(p[1], q[1])), mul(p[2], q[2])) }

func cross(p, q vector) vector {
	return each(func(axis int) value {
		next, last := (axis+1)%3, (axis+2)%3
		return sub(mul(p[next], q[last]), mul(p[last], q[next]))
	})
}

// halves joins the lower halves of p and q, or their upper ones.
func halves(p, q value, upper bool) value {
	result, which := b.YMM(), op.U8(0x20)
	if upper {
		which = 0x31
	}
	b.VPERM2F128(which, q, p, result)
	return result
}

// byAxis turns a vector for each lane into a register for each axis.
func byAxis(v [lanes]value) vector {
	xz01, y01 := apply(b.VUNPCKLPD, v[0], v[1]), apply(b.VUNPCKHPD, v[0], v[1])
	xz23, y23 := apply(b.VUNPCKLPD, v[2], v[3]), apply(b.VUNPCKHPD, v[2], v[3])
	return vector{halves(xz01, xz23, false), halves(y01, y23, false), halves(xz01, xz23, true)}
}

// byLane undoes byAxis. The fourth number of each lane is 0.
func byLane(v vector) [lanes]value {
	none := zero()
	xy02, xy13 := apply(b.VUNPCKLPD, v[0], v[1]), apply(b.VUNPCKHPD, v[0], v[1])
	z02, z13 := apply(b.VUNPCKLPD, v[2], none), apply(b.VUNPCKHPD, v[2], none)
	return [lanes]value{halves(xy02, z02, false), halves(xy13, z13, false), halves(xy02, z02, true), halves(xy13, z13, true)}
}
