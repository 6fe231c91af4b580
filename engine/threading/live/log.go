package live

import "rubble/engine/threading"

// log is a ring of the latest steps. They are worded only if they are shown.
type log struct {
	steps []threading.Step
	count int
}

func (l *log) at(number int) *threading.Step { return &l.steps[(number-1)%threading.LogLength] }

func (l *log) add(step *threading.Step) (number int) {
	if l.count++; len(l.steps) < threading.LogLength {
		l.steps = append(l.steps, threading.Step{})
	}
	*l.at(l.count) = *step
	return l.count
}

// note takes each step of the thread, for the log and the timeline.
func (t *Thread) note(step *threading.Step) {
	r := t.runtime
	t.logged = 0
	// What the hooks read for every frame would soon push the steps by hand out of the log.
	if t != r.Owner || !r.hand.held || !changesNothing(step) {
		t.logged = r.log.add(step)
	}
	if t.spin.note(step, r.lanes.Now) {
		t.markWork()
	}
}

// Tell gives the thread's last step, on a field whose value is kept elsewhere, that value in the log.
func (t *Thread) Tell(value threading.Value) {
	r := t.runtime
	r.mu.Lock()
	defer r.mu.Unlock()
	if t.logged > max(r.log.count-threading.LogLength, 0) {
		r.log.at(t.logged).Value = value
	}
}
