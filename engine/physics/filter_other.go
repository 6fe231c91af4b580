//go:build !amd64

package physics

const haveVectors = false

func overlappingVector(_, _, _, _ *float32, _ int32, _ []run, _ *int32) int {
	panic("physics: no vector kernels on this processor")
}

func filterVector(*sweep, []pair, *[3]float32, bool, *int32) int {
	panic("physics: no vector kernels on this processor")
}
