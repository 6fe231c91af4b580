package live

// Running names the threads that have been started and have not ended.
func (r *Runtime) Running() (names []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, t := range r.threads[1:] {
		names = append(names, t.self.Name)
	}
	return names
}

// Reopen lets a runtime that was stopped, or that failed, start threads again. Those that it had stay ended.
func (r *Runtime) Reopen() {
	if !r.Stopped() {
		return
	}
	r.Stop()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = nil
	r.stopped.Store(false)
}
