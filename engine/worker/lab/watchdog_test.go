package lab

import (
	"errors"
	"sync/atomic"
	"testing"
)

func TestADeadlockStopsTheWorkerButNotTheMainThread(t *testing.T) {
	l := New()
	worker := l.NewThread(&Track{Name: "worker"}, new(atomic.Bool), nil)
	var a, b Lock
	name := func() string { return "a lock" }
	l.Main.TryLock(&a)
	worker.TryLock(&b)
	workerErr := make(chan error)
	go func() { workerErr <- worker.Lock(&a, name) }()
	if mine, its := l.Main.Lock(&b, name), <-workerErr; !errors.Is(mine, ErrAborted) || !errors.Is(its, ErrAborted) {
		t.Errorf("the waits gave %v and %v, want both aborted", mine, its)
	}
	if l.Main.Stopped() || !worker.Stopped() {
		t.Errorf("stopped: the main thread %v, the worker %v", l.Main.Stopped(), worker.Stopped())
	}
}
