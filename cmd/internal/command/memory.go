package command

import "runtime/debug"

// SpareMemory is for scenario.Options.BeforeAdding. It keeps the garbage from growing as large as a huge world,
// as Go would let it. Collecting often is cheap, since the world's arrays hold no pointers.
func SpareMemory(bodies int) {
	const huge, garbagePercent = 500_000, 8
	if bodies < huge {
		return
	}
	debug.FreeOSMemory()
	if before := debug.SetGCPercent(garbagePercent); before < garbagePercent {
		debug.SetGCPercent(before)
	}
}
