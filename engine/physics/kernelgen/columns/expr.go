package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

// operation writes a kernel that works through columns, 16 lanes at a time. It is given one constant.
func operation(name string, constant uint64, result func(x value, y, z op.Mem, constant value) value) {
	begin(name+"Vector", "func(count int, out, x, y, z *[384]float64)")
	count, index, spread := b.Load(b.Param("count"), b.GP64()), zeroIndex(), spreadBits(constant)
	out, x, y, z := pointer("out"), pointer("x"), pointer("y"), pointer("z")
	counting("lanes", index, count, 16, func() {
		for part := range 4 {
			at := func(column op.Mem) op.Mem { return column.Idx(index, 8).Offset(32 * part) }
			b.VMOVUPD(result(load(at(x)), at(y), at(z), spread), at(out))
		}
	})
	end()
}

func operations() {
	const one, sign = 0x3ff << 52, 1 << 63
	arithmetic := func(name string, instruction func(...op.Op)) {
		operation(name, 0, func(x value, y, _ op.Mem, _ value) value { return of(instruction, y, x) })
	}
	comparison := func(name string, predicate op.U8) {
		operation(name, one, func(x value, y, _ op.Mem, one value) value { return of(b.VANDPD, one, compare(predicate, x, y)) })
	}
	arithmetic("add", b.VADDPD)
	arithmetic("sub", b.VSUBPD)
	arithmetic("mul", b.VMULPD)
	arithmetic("div", b.VDIVPD)
	comparison("less", less)
	comparison("lessOrEqual", lessOrEqual)
	comparison("equal", equal)
	operation("neg", sign, func(x value, _, _ op.Mem, sign value) value { return of(b.VXORPD, sign, x) })
	operation("sqrt", 0, func(x value, _, _ op.Mem, _ value) value { return of(b.VSQRTPD, x) })
	operation("plainZero", 0, func(x value, _, _ op.Mem, zero value) value { return of(b.VADDPD, zero, x) })
	operation("within", one, func(x value, y, _ op.Mem, one value) value {
		size := of(b.VPSRLQ, op.U8(1), of(b.VPADDQ, x, x))
		return of(b.VANDPD, one, compare(lessOrEqual, size, y))
	})
	operation("choose", 0, func(x value, y, z op.Mem, zero value) value {
		result := b.YMM()
		b.VBLENDVPD(compare(equal, x, zero), z, load(y), result)
		return result
	})
}
