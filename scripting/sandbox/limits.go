package sandbox

import "time"

// Limits bound what a script may use. A field left at zero takes its default.
type Limits struct {
	Time     time.Duration // of one call into Lua, not counting Engine
	Memory   int64         // bytes that the script keeps alive
	String   int           // bytes in one string
	Nesting  int           // coroutines that resume one another
	FileSize int           // bytes in one source or data file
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
