package worker

// Throttle decides in which frames a worker is signalled. It belongs to the main loop, and counts whether or not
// the worker is busy.
type Throttle struct{ count int }

// Due counts a frame. With skip 5 it is true in the 6th, 12th and 18th.
func (t *Throttle) Due(skip int) bool {
	if t.count < skip {
		t.count++
		return false
	}
	t.count = 0
	return true
}
