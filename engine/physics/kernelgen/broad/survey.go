package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The float64 fields of a survey, by index.
const (
	surveyHalf      = 0
	surveySag       = 1
	surveyPeriod    = 2
	surveyPerPeriod = 5
	surveyRoom      = 8
	surveyOrigin    = 11
	surveyScale     = 14
	surveySlack     = 15
	surveyFarthest  = 16
	surveyWidest    = 17
)

const (
	motionSize   = 64
	sphereSize   = 32
	doubles      = 4
	less         = 0x11 // a predicate of VCMPPD
	float32Slack = 1.0 / (1 << 20)
)

func spreadDouble(value op.Mem) reg.VecVirtual {
	all := b.YMM()
	b.VBROADCASTSD(value, all)
	return all
}

// columns loads four float64 fields of each of four records, and returns them field by field.
func columns(first op.Mem, stride int) (fields [4]reg.VecVirtual) {
	for half := range 2 {
		var rows [2]reg.VecVirtual
		for i := range rows {
			rows[i] = b.YMM()
			b.VBROADCASTF128(first.Offset(16*half+stride*i), rows[i])
			b.VINSERTF128(op.U8(1), first.Offset(16*half+stride*(i+2)), rows[i], rows[i])
		}
		fields[2*half], fields[2*half+1] = apply(b.VUNPCKLPD, rows[0], rows[1]), apply(b.VUNPCKHPD, rows[0], rows[1])
	}
	return fields
}

// surveyor writes the kernel that renews tracks, four bodies at a time.
type surveyor struct {
	fields, numbers op.Mem
	safe            reg.VecVirtual // all ones in the lanes that have passed every test so far
}

func (s *surveyor) field(index int) reg.VecVirtual { return spreadDouble(s.fields.Offset(8 * index)) }

func (s *surveyor) abs(value reg.VecVirtual) reg.VecVirtual {
	return apply(b.VANDPD, value, s.numbers)
}

func (s *surveyor) require(predicate uint8, p, q reg.VecVirtual) {
	holds := b.YMM()
	b.VCMPPD(op.U8(predicate), q, p, holds)
	b.VANDPD(holds, s.safe, s.safe)
}

// plus adds a term to a sum that may not have begun.
func plus(sum, term reg.VecVirtual) reg.VecVirtual {
	if sum == nil {
		return term
	}
	return apply(b.VADDPD, sum, term)
}

func survey() {
	b.TEXT("surveyVector", attr.NOSPLIT, "func(survey, motions, bounds, tracks *byte, count int, out *int32) int")
	s := surveyor{fields: op.Mem{Base: pointer("survey")}}
	motions, bounds, tracks, left := pointer("motions"), pointer("bounds"), pointer("tracks"), pointer("count")
	s.numbers = b.GLOBL("surveyNumbers", attr.RODATA|attr.NOPTR)
	for i, value := range []uint64{math.MaxInt64, math.MaxInt64, math.MaxInt64, math.MaxInt64, math.Float64bits(float32Slack), doubles} {
		b.DATA(8*i, op.U64(value))
	}
	out, first := newOutput(), b.YMM()
	b.VPXOR(first, first, first)

	b.Label("vector")
	for line := range doubles {
		b.PREFETCHT0(op.Mem{Base: motions, Disp: motionSize * (32 + line)})
	}
	place, velocity := columns(op.Mem{Base: motions}, motionSize), columns(op.Mem{Base: motions, Disp: 32}, motionSize)
	var middle, step [3]reg.VecVirtual
	var square reg.VecVirtual
	for axis := range step {
		step[axis] = apply(b.VMULPD, velocity[axis], s.field(surveyHalf))
		middle[axis] = apply(b.VADDPD, place[axis], step[axis])
		square = plus(square, apply(b.VMULPD, step[axis], step[axis]))
	}
	radius := apply(b.VADDPD, place[3], s.field(surveySag))
	s.safe = b.YMM()
	b.VPCMPEQD(s.safe, s.safe, s.safe)
	b.VSQRTPD(square, square)
	reach := apply(b.VADDPD, radius, square)
	s.show(tracks, middle, step, radius)
	s.confine(bounds, middle, reach)

	mask := b.GP64()
	b.VMOVMSKPD(s.safe, mask.As32())
	b.XORL(op.U8(1<<doubles-1), mask.As32())
	out.keepMask(mask, first)
	b.VPADDD(spread(s.numbers.Offset(40)), first, first)
	b.ADDQ(op.U32(doubles*motionSize), motions)
	b.ADDQ(op.U32(doubles*sphereSize), bounds)
	b.ADDQ(op.U32(doubles<<trackShift), tracks)
	b.SUBQ(op.U8(doubles), left)
	b.JNZ(op.LabelRef("vector"))
	out.finish()
}

// confine requires the spheres about middle to lie within the walls and within their bounds.
func (s *surveyor) confine(bounds reg.Register, middle [3]reg.VecVirtual, reach reg.VecVirtual) {
	bound := columns(op.Mem{Base: bounds}, sphereSize)
	var square reg.VecVirtual
	for axis, at := range middle {
		s.require(less, apply(b.VADDPD, s.abs(at), reach), s.field(surveyRoom+axis))
		d := apply(b.VSUBPD, at, bound[axis])
		laps := apply(b.VMULPD, d, s.field(surveyPerPeriod+axis))
		b.VROUNDPD(op.U8(toNearestEven), laps, laps)
		d = apply(b.VSUBPD, d, apply(b.VMULPD, laps, s.field(surveyPeriod+axis)))
		square = plus(square, apply(b.VMULPD, d, d))
	}
	s.require(less, reach, bound[3])
	slack := apply(b.VSUBPD, bound[3], reach)
	s.require(less, square, apply(b.VMULPD, slack, slack))
}

// show stores the tracks, and requires them to fit the lens.
func (s *surveyor) show(tracks reg.Register, middle, step [3]reg.VecVirtual, radius reg.VecVirtual) {
	// narrow overwrites low with both vectors in float32.
	narrow := func(low, high reg.VecVirtual) reg.VecVirtual {
		b.VCVTPD2PSY(low, low.AsX())
		b.VCVTPD2PSY(high, high.AsX())
		b.VINSERTF128(op.U8(1), high.AsX(), low, low)
		return low
	}
	var fields [4]reg.VecVirtual
	var cover, size reg.VecVirtual
	for axis := range middle {
		p := apply(b.VMULPD, apply(b.VSUBPD, middle[axis], s.field(surveyOrigin+axis)), s.field(surveyScale))
		d := apply(b.VMULPD, step[axis], s.field(surveyScale))
		size = plus(size, s.abs(p))
		cover = plus(cover, s.abs(d))
		fields[axis] = narrow(p, d)
	}
	scaled := apply(b.VMULPD, radius, s.field(surveyScale))
	cover = plus(cover, scaled)
	size = plus(plus(size, cover), s.field(surveySlack))
	s.require(lessOrEqual, size, s.field(surveyFarthest))
	s.require(lessOrEqual, cover, s.field(surveyWidest))
	margin := apply(b.VMULPD, size, spreadDouble(s.numbers.Offset(32)))
	fields[3] = narrow(plus(cover, margin), plus(scaled, margin))
	for i, track := range transpose(fields) {
		b.VMOVUPS(track, op.Mem{Base: tracks, Disp: i << trackShift})
	}
}
