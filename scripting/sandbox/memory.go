package sandbox

import (
	"runtime"
	"runtime/metrics"
)

// memoryWatch decides when to measure the script. Go's heap also holds the engine and other states,
// so its growth only prompts a measurement of what this script can reach.
type memoryWatch struct {
	limit   int64
	measure func(limit int64, compact bool) int64 // with compact, it first frees what it can

	samples  [2]metrics.Sample
	baseline heap  // when the script was last measured
	size     int64 // as of then

	lastUsed   int64
	callGrowth int64 // of the heap, while this call ran outside Engine
}

type heap struct{ used, live int64 } // with garbage; as of the last collection

func (m *memoryWatch) read() heap {
	m.samples[0].Name, m.samples[1].Name = "/memory/classes/heap/objects:bytes", "/gc/heap/live:bytes"
	metrics.Read(m.samples[:])
	return heap{int64(m.samples[0].Value.Uint64()), int64(m.samples[1].Value.Uint64())}
}

func (m *memoryWatch) exceeded(firstOfCall, inEngine bool) bool {
	now := m.read()
	if firstOfCall {
		m.callGrowth = 0
	} else if !inEngine {
		m.callGrowth += now.used - m.lastUsed
	}
	m.lastUsed = now.used
	return m.holdsTooMuch(now) || m.grewUnseen()
}

func (m *memoryWatch) holdsTooMuch(now heap) bool {
	m.baseline.live = min(m.baseline.live, now.live)
	room := max(m.limit-m.size, m.limit/8)
	if now.used < m.limit || now.used-m.baseline.used < room && now.live-m.baseline.live < room {
		return false
	}
	if m.size = m.measure(m.limit, false); m.size > m.limit {
		m.size = m.measure(m.limit, true)
	}
	m.baseline = now
	return m.size > m.limit
}

// grewUnseen catches what measuring misses: memory that Go functions hold for the script.
func (m *memoryWatch) grewUnseen() bool {
	// A low limit must not blame this script for what other goroutines allocate.
	limit := max(m.limit, DefaultLimits().Memory)
	if m.callGrowth/2 < limit {
		return false
	}
	runtime.GC()
	used := m.read().used
	m.callGrowth += used - m.lastUsed
	m.lastUsed = used
	return m.callGrowth/3 > limit/2
}
