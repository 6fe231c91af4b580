//go:build !amd64

package solver

var sweepContacts, extrapolate = sweepContactsPlain, extrapolatePlain
