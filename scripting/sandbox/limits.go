package sandbox

import (
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// Limits bound what a script may use. A field left at zero takes its default.
type Limits struct {
	Time     time.Duration // of one call into Lua, not counting Engine
	Memory   int64         // bytes that the script keeps alive
	String   int           // bytes in one string
	Nesting  int           // coroutines that resume one another
	FileSize int           // bytes in one file; Lua source has a lower bound of its own
	Bodies   int           // bodies in the world; whoever adds them enforces it
}

// DefaultLimits lie above honest use, yet stop a runaway within 3 s and 1 GB.
func DefaultLimits() Limits {
	return Limits{
		Time:     2 * time.Second,
		Memory:   256 << 20,
		String:   16 << 20,
		Nesting:  32,
		FileSize: 256 << 20,
		Bodies:   4_000_000,
	}
}

// OrDefault returns the limits with every unset field at its default.
func (l Limits) OrDefault() Limits {
	d := DefaultLimits()
	return Limits{
		Time:     positiveOr(l.Time, d.Time),
		Memory:   positiveOr(l.Memory, d.Memory),
		String:   positiveOr(l.String, d.String),
		Nesting:  positiveOr(l.Nesting, d.Nesting),
		FileSize: positiveOr(l.FileSize, d.FileSize),
		Bodies:   positiveOr(l.Bodies, d.Bodies),
	}
}

func positiveOr[T ~int | ~int64](value, fallback T) T {
	if value > 0 {
		return value
	}
	return fallback
}

// Bounds that protect Go itself, and so cannot be raised.
const (
	maxSource          = 2 << 20 // bytes; the syntax tree takes up to 150 times as much
	maxCalls           = 16_000  // Lua calls in progress
	maxCoroutineCalls  = 4_000   // the same, within one coroutine
	maxProtectedCalls  = 200     // pcalls and hooks in progress
	maxResults         = 8_000   // values from unpack or string.byte
	maxArrayIndex      = 1 << 22 // t[n] = 1 fills all slots below n, so larger keys are hashed
	engineTimeMultiple = 10      // of Limits.Time, for engine calls from many lines
)

func init() { lua.MaxArrayIndex = maxArrayIndex }

// byteSize shows a limit in the unit that it was most likely given in.
func byteSize[T int | int64](bytes T) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MB", bytes>>20)
	}
	return fmt.Sprintf("%d bytes", bytes)
}
