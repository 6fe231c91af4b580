package solver

import "golang.org/x/sys/cpu"

//go:generate go run -C ../kernelgen ./solver -out ../solver/kernels_amd64.s -pkg solver

var sweepContacts, extrapolate = sweepContactsPlain, extrapolatePlain

func init() {
	if cpu.X86.HasAVX2 {
		sweepContacts, extrapolate = sweepContactsVector, extrapolateVector
	}
}

//go:noescape
func sweepContactsVector(batches []batch, loads, bodies []quad, sums *[2]quad)

//go:noescape
func extrapolateVector(now, last []quad, share float64)
