package sandbox

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
)

// memoryWatch decides when to measure the script. Go's heap also holds the engine and other states,
// so its growth only prompts a measurement of what this script can reach.
type memoryWatch struct {
	limit   int64
	measure func(limit int64, compact bool) int64 // with compact, it first frees what it can

	pool     *atomic.Int64 // the sizes of the script's state, its threads' states and what they share
	ofThread bool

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
	return m.holdsTooMuch(now) || !m.ofThread && m.grewUnseen() // a thread would be blamed for the others
}

func (m *memoryWatch) holdsTooMuch(now heap) bool {
	m.baseline.live = min(m.baseline.live, now.live)
	room, least := max(m.limit-m.pool.Load(), m.limit/8), m.limit
	if m.ofThread { // it may block at any time, and the others must then know its size
		const leastRoom = 2 << 20
		room, least, m.baseline.used = max(m.size/2, leastRoom), 0, min(m.baseline.used, now.used)
	}
	if now.used < least || now.used-m.baseline.used < room && now.live-m.baseline.live < room {
		return false
	}
	m.baseline = now
	return m.resize(m.measure(m.limit, false)) > m.limit && m.resize(m.measure(m.limit, true)) > m.limit
}

// resize notes this state's size, and returns the whole script's.
func (m *memoryWatch) resize(size int64) int64 {
	more := size - m.size
	m.size = size
	return m.pool.Add(more)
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
