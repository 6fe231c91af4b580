package live

import (
	"slices"

	"rubble/engine/threading"
)

// log is a ring of the latest steps. They are worded only if they are shown.
type log struct {
	steps []threading.Step
	count int // that have been logged
	taken int
	lines map[threading.Site]lineUse // of the owner
}

// lineUse is when a line last took a step, and whether it had in the frame before that too.
type lineUse struct {
	frame     uint64
	isRoutine bool
}

// isRoutine notes a step of the owner, and reports whether its line takes steps in one frame after another.
func (l *log) isRoutine(site threading.Site, frame uint64) bool {
	use, known := l.lines[site]
	if !known || use.frame != frame {
		if l.lines == nil {
			l.lines = map[threading.Site]lineUse{}
		}
		use = lineUse{frame, known && use.frame == frame-1}
		l.lines[site] = use
	}
	return use.isRoutine
}

func (l *log) at(number int) *threading.Step { return &l.steps[(number-1)%threading.LogLength] }

func (l *log) add(step *threading.Step) (number int) {
	l.count++
	if len(l.steps) < threading.LogLength {
		l.steps = append(l.steps, threading.Step{})
	}
	*l.at(l.count) = *step
	return l.count
}

// note takes each step of the thread, for the log and the timeline.
func (t *Thread) note(step *threading.Step) {
	r := t.runtime
	r.log.taken++
	if t.spin.note(step, t.Watch) {
		t.markWork()
	}
	// To spin is to wait, for as long as the frames take. But if a hook waits too, only the limit would end that.
	if t.spin.reason != "" && t != r.Owner && t.Watch != nil && !r.ownerNeedsOthers() {
		t.Watch.Rest()
	}
	t.logged = 0
	if !t.isNoise(step) {
		t.logged = r.log.add(step)
	}
}

// isNoise reports whether a step would only push others out of the log, as a spin does, or a hook that runs the scene.
func (t *Thread) isNoise(step *threading.Step) bool {
	const mostRepeats = 4
	r := t.runtime
	if t != r.Owner {
		return !r.hand.held && t.spin.repeats > mostRepeats
	}
	return changesNothing(step) || r.log.isRoutine(step.Site, r.frame.number) ||
		step.Object == r.Bodies && !r.othersUse(&step.Op)
}

// othersUse reports whether a thread other than the owner has a step on the same field in the log, or is about to take one.
func (r *Runtime) othersUse(op *threading.Op) bool {
	isOnField := func(other *threading.Op) bool { return other.Object == op.Object && other.Key == op.Key }
	for i := range r.log.steps {
		if step := &r.log.steps[i]; step.Thread != r.Owner.self && isOnField(&step.Op) {
			return true
		}
	}
	return slices.ContainsFunc(r.threads[1:], func(t *Thread) bool { return t.pending && isOnField(&t.op) })
}

// StepsTaken returns how many steps all threads have taken.
func (r *Runtime) StepsTaken() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.taken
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
