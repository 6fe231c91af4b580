package worker

import "rubble/engine/worker/lab"

// CrashError is a panic in a pass.
type CrashError = lab.CrashError
