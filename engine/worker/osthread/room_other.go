//go:build !linux

package osthread

import "math"

// Room returns how many more threads the limits of the process allow.
func Room() int { return math.MaxInt32 }
