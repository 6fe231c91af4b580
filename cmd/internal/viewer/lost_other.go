//go:build !(cgo && linux)

package viewer

// UntilDisplayIsLost calls show. Only an X server can end and leave the process running.
func UntilDisplayIsLost(show func()) (lost bool) {
	show()
	return false
}
