package solver

import "golang.org/x/sys/cpu"

//go:generate go run -C ../kernelgen ./solver -out ../solver/kernels_amd64.s -pkg solver

var (
	primeContacts, sweepContacts         = primeContactsPlain, sweepContactsPlain
	sweepRollers, sweepTies, extrapolate = sweepRollersPlain, sweepTiesPlain, extrapolatePlain
)

func init() {
	if cpu.X86.HasAVX2 {
		primeContacts, sweepContacts = primeContactsVector, sweepContactsVector
		sweepRollers, sweepTies, extrapolate = sweepRollersVector, sweepTiesVector, extrapolateVector
	}
}

//go:noescape
func primeContactsVector(batches []batch, loads, given, bodies []quad)

//go:noescape
func sweepContactsVector(batches []batch, loads, last, bodies []quad, momentum float64, sums *[2]quad)

//go:noescape
func sweepRollersVector(rollers []roller, batches []batch, loads, torques, bodies []quad, sums *[2]quad)

//go:noescape
func sweepTiesVector(batches []tieBatch, pulls, bodies []quad, sums *[2]quad)

//go:noescape
func extrapolateVector(now, last []quad, share float64)
