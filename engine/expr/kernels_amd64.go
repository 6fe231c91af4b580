package expr

import "golang.org/x/sys/cpu"

//go:generate go run -C ../physics/kernelgen ./columns -out ../../expr/kernels_amd64.s -pkg expr

var haveVectors = cpu.X86.HasAVX2

var kernels = [PlainZero + 1]func(count int, out, x, y, z *column){
	Add: addVector, Sub: subVector, Mul: mulVector, Div: divVector, Neg: negVector, Sqrt: sqrtVector, PlainZero: plainZeroVector,
	Less: lessVector, LessOrEqual: lessOrEqualVector, Equal: equalVector, within: withinVector, choose: chooseVector,
}

// over is overPlain, but may also write some of the lanes that follow.
func (n *node) over(count int, out, x, y, z *column) {
	if kernel := kernels[n.op]; kernel != nil && haveVectors {
		kernel(count, out, x, y, z)
	} else {
		n.overPlain(count, out, x, y, z)
	}
}

func addVector(count int, out, x, y, z *column)
func subVector(count int, out, x, y, z *column)
func mulVector(count int, out, x, y, z *column)
func divVector(count int, out, x, y, z *column)
func negVector(count int, out, x, y, z *column)
func sqrtVector(count int, out, x, y, z *column)
func plainZeroVector(count int, out, x, y, z *column)
func lessVector(count int, out, x, y, z *column)
func lessOrEqualVector(count int, out, x, y, z *column)
func equalVector(count int, out, x, y, z *column)
func withinVector(count int, out, x, y, z *column)
func chooseVector(count int, out, x, y, z *column)
