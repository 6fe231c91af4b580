//go:build !amd64

package solver

var (
	primeContacts, sweepContacts         = primeContactsPlain, sweepContactsPlain
	sweepRollers, sweepTies, extrapolate = sweepRollersPlain, sweepTiesPlain, extrapolatePlain
)
