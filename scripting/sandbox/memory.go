package sandbox

import (
	"runtime"
	"runtime/metrics"
)

// memoryWatch decides when to weigh the script. Go's heap also holds the engine and
// other states, so its growth is only the cue: the verdict comes from adding up what
// this script can reach.
type memoryWatch struct {
	samples  [2]metrics.Sample
	baseline heap  // when the script was last weighed
	weight   int64 // as of then

	lastUsed   int64
	callGrowth int64 // of the heap, while this call ran outside Engine
}

type heap struct{ used, live int64 } // with garbage; as of the last collection

func (m *memoryWatch) read() heap {
	m.samples[0].Name, m.samples[1].Name = "/memory/classes/heap/objects:bytes", "/gc/heap/live:bytes"
	metrics.Read(m.samples[:])
	return heap{int64(m.samples[0].Value.Uint64()), int64(m.samples[1].Value.Uint64())}
}

func (m *memoryWatch) exceeded(s *State, firstOfCall bool) bool {
	now, limit := m.read(), s.limits.Memory
	if firstOfCall {
		m.callGrowth = 0
	} else if !s.guard.inEngine {
		m.callGrowth += now.used - m.lastUsed
	}
	m.lastUsed = now.used
	return m.tooHeavy(s, now, limit) || m.grewUnseen(limit)
}

func (m *memoryWatch) tooHeavy(s *State, now heap, limit int64) bool {
	m.baseline.live = min(m.baseline.live, now.live)
	room := max(limit-m.weight, limit/8)
	if now.used < limit || now.used-m.baseline.used < room && now.live-m.baseline.live < room {
		return false
	}
	if m.weight = s.weigh(false); m.weight > limit {
		m.weight = s.weigh(true)
	}
	m.baseline = now
	return m.weight > limit
}

// grewUnseen catches what weighing misses: memory that Go functions hold for the script.
func (m *memoryWatch) grewUnseen(limit int64) bool {
	// A low limit must not blame this script for what other goroutines allocate.
	limit = max(limit, DefaultLimits().Memory)
	if m.callGrowth/2 < limit {
		return false
	}
	runtime.GC()
	used := m.read().used
	m.callGrowth += used - m.lastUsed
	m.lastUsed = used
	return m.callGrowth/3 > limit/2
}
