package threading

import "slices"

// Access is a thread's use of a field.
type Access struct {
	Thread *Object
	Site   Site
	Writes bool
}

// Race is two uses of one field, at least one of them a write, that nothing orders.
type Race struct {
	Table         *Object
	Key           Value
	First, Second Access
}

// AllKeys is the Key of a race between a listing of a table's keys and a write that changes them.
type AllKeys struct{}

func (AllKeys) String() string { return "the keys" }

// clock is a vector clock: for each thread's slot, the latest of its epochs that is known to have happened.
type clock []uint64

func (c clock) at(slot int) uint64 {
	if slot < len(c) {
		return c[slot]
	}
	return 0
}

func (c *clock) join(other clock) {
	*c = append(*c, make(clock, max(0, len(other)-len(*c)))...)
	for slot, epoch := range other {
		(*c)[slot] = max((*c)[slot], epoch)
	}
}

// history is what the Detector keeps of one object.
type history struct {
	clock       clock
	slot        int     // a thread's
	sent, freed []clock // of a channel's messages, and of the places that receivers have freed
	sends       int
	uses        map[Value][]use // of a table's fields: the latest from each slot and line
}

type use struct {
	Access
	slot  int
	epoch uint64
}

// Detector finds data races by happens-before, so it finds them whichever access came first. The zero value is ready.
type Detector struct {
	slots []slot
	known map[[2]Site]bool
}

type slot struct {
	epoch uint64 // the last of the thread that had it
	free  bool
}

// Enter gives a thread a slot in the clocks. The parent is nil for the first.
func (d *Detector) Enter(thread, parent *Object) {
	h := &thread.history
	if parent != nil {
		h.clock.join(parent.history.clock)
	}
	// A thread that comes after the end of another can carry on its count. When slots run short any free one will do,
	// though that hides the races between those two threads.
	h.slot = len(d.slots)
	for i, s := range d.slots {
		if s.free && (h.clock.at(i) >= s.epoch || len(d.slots) > 2*MostThreads) {
			h.slot = i
			break
		}
	}
	if h.slot == len(d.slots) {
		d.slots = append(d.slots, slot{})
	}
	h.clock.join(make(clock, h.slot+1))
	h.clock[h.slot], d.slots[h.slot].free = d.slots[h.slot].epoch+1, false
}

// Note takes each step as it happens, and returns the races between two lines that had none before.
func (d *Detector) Note(s *Step) (races []Race) {
	if _, failed := s.Result.(Misuse); failed || s.Object == nil {
		return nil
	}
	if !s.OnField() {
		d.order(s)
		return nil
	}
	for _, key := range s.Touched() {
		if key != nil {
			races = append(races, d.touch(s, key)...)
		}
	}
	if s.Rekeys || s.Verb == Keys {
		races = append(races, d.touch(s, AllKeys{})...)
	}
	return races
}

// order passes clocks on, as the step orders threads.
func (d *Detector) order(s *Step) {
	self, object := &s.Thread.history, &s.Object.history
	switch s.Verb {
	case Start:
		d.Enter(s.Object, s.Thread)
	case Exit:
		d.slots[self.slot] = slot{self.clock[self.slot], true}
		return
	case Join, Get, Lock, Acquire:
		self.clock.join(object.clock)
	case TryLock, Await:
		if s.Result == Bool(true) {
			self.clock.join(object.clock)
		}
	case Set, Unlock, Release, Raise, Close:
		object.clock.join(self.clock)
	case Add, Swap, CompareAndSwap, Arrive:
		self.clock.join(object.clock)
		if s.Verb != CompareAndSwap || s.Result == Bool(true) {
			object.clock.join(self.clock)
		}
	case Wait:
		s.Object.Mutex.history.clock.join(self.clock)
	case Relock:
		self.clock.join(s.Object.Mutex.history.clock)
	case Send:
		object.sends++
		if s.Object.Size > 0 && object.sends > s.Object.Size {
			self.clock.join(shift(&object.freed))
		}
		object.sent = append(object.sent, slices.Clone(self.clock))
	case Receive:
		if s.Result == nil {
			self.clock.join(object.clock)
			break
		}
		self.clock.join(shift(&object.sent))
		if s.Object.Size > 0 {
			object.freed = append(object.freed, slices.Clone(self.clock))
		}
	}
	for _, woken := range s.Woken {
		woken.history.clock.join(self.clock)
	}
	self.clock[self.slot]++
}

func shift(queue *[]clock) clock {
	first := (*queue)[0]
	(*queue)[0], *queue = nil, (*queue)[1:]
	return first
}

func (d *Detector) touch(s *Step, key Value) (races []Race) {
	self, table := &s.Thread.history, &s.Object.history
	now := use{Access{s.Thread, s.Site, s.Verb == Write}, self.slot, self.clock[self.slot]}
	uses, replaced := table.uses[key], false
	for i, old := range uses {
		if old.slot == now.slot && old.Site == now.Site && old.Writes == now.Writes {
			uses[i], replaced = now, true
		}
		conflicts := old.Writes != now.Writes || now.Writes && key != AllKeys{} // threads may add different keys at once
		if conflicts && old.epoch > self.clock.at(old.slot) && d.isNew(old.Site, now.Site) {
			races = append(races, Race{s.Object, key, old.Access, now.Access})
		}
	}
	if !replaced {
		// A queue goes through keys without end. Forgetting them can only hide a race.
		const mostAbsentKeys = 1 << 17
		if table.uses == nil || len(table.uses) > len(s.Object.Cell.Fields)+mostAbsentKeys {
			table.uses = map[Value][]use{}
		}
		table.uses[key] = append(uses, now)
	}
	return races
}

func (d *Detector) isNew(a, b Site) bool {
	if d.known[[2]Site{a, b}] {
		return false
	}
	if d.known == nil {
		d.known = map[[2]Site]bool{}
	}
	d.known[[2]Site{a, b}], d.known[[2]Site{b, a}] = true, true
	return true
}

// Precedes reports whether all other threads have ended, and all that they did comes before this thread's next step.
func (d *Detector) Precedes(thread *Object) bool {
	for i, s := range d.slots {
		if i != thread.history.slot && (!s.free || thread.history.clock.at(i) < s.epoch) {
			return false
		}
	}
	return true
}
