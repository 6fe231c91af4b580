//go:build !amd64

package solver

var sweepContacts, sweepTies, extrapolate = sweepContactsPlain, sweepTiesPlain, extrapolatePlain
