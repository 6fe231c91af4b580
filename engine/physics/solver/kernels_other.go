//go:build !amd64

package solver

var sweepContacts, sweepRollers, sweepTies, extrapolate = sweepContactsPlain, sweepRollersPlain, sweepTiesPlain, extrapolatePlain
