package threading

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Verb is what an operation does. A call that waits to be woken is two operations: one that joins the object's waiting
// threads, and then Resume or Relock.
type Verb uint8

const (
	Compute Verb = iota // a long stretch of work that touches nothing shared
	Call                // into the world; Value names it
	Sleep
	Start
	Exit
	Join
	Read
	Write
	Length
	Keys
	Get
	Set
	Add
	Swap
	CompareAndSwap // Key is the value expected
	Lock
	TryLock
	Unlock
	Wait // on a condition
	Relock
	Signal
	Broadcast
	Acquire // a semaphore's permit
	Release
	Arrive // at a barrier; the result says whether the thread may pass without Resume
	Await  // an event, with a result like Arrive's
	Raise
	Reset
	Send // with a result like Arrive's
	Receive
	Close
	Resume
	Flush // a store buffer's oldest write reaches the table
)

// Site is a line of a script.
type Site struct {
	File string
	Line int
}

func (s Site) String() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// Op is an operation that a thread asks for.
type Op struct {
	Verb       Verb
	Object     *Object
	Key, Value Value
	Site       Site
}

// Step is an operation that has happened.
type Step struct {
	Thread *Object
	Op
	Result Value
	Woken  []*Object
	Rekeys bool // it is a write that has added a key or removed one
}

// Rekeys reports whether a write would add a key to its table or remove one, and so race with a listing of the keys.
func Rekeys(m Memory, write *Op) bool {
	return (m.Peek(write.Object).Fields[write.Key] == nil) != (write.Value == nil)
}

// OnField reports whether the operation uses a table's fields, and so orders no threads.
func (op *Op) OnField() bool { return op.Verb >= Read && op.Verb <= Keys }

// Ready reports whether the thread's operation can happen.
func Ready(m Memory, thread *Object, op *Op) bool {
	switch op.Verb {
	case Join:
		return m.Peek(op.Object).Flag
	case Lock:
		owner := m.Peek(op.Object).Owner
		return owner == nil || owner == thread
	case Relock:
		return !slices.Contains(m.Peek(op.Object).Waiting, thread) && m.Peek(op.Object.Mutex).Owner == nil
	case Acquire:
		return m.Peek(op.Object).Count > 0
	case Send:
		c := m.Peek(op.Object)
		return c.Flag || op.Object.Size == 0 || len(c.Queue) < op.Object.Size
	case Receive:
		c := m.Peek(op.Object)
		return c.Flag || len(c.Queue) > 0
	case Resume:
		c := m.Peek(op.Object)
		return !slices.Contains(c.Waiting, thread) || op.Object.Kind == Channel && c.Flag
	}
	return true
}

// Blocker returns the one thread that can let an operation that is not ready happen, or nil if any thread might.
func Blocker(m Memory, op *Op) *Object {
	switch op.Verb {
	case Join:
		return op.Object
	case Lock:
		return m.Peek(op.Object).Owner
	case Relock:
		return m.Peek(op.Object.Mutex).Owner
	}
	return nil
}

// WaitsForMutex reports whether an operation that is not ready lacks only a mutex.
func WaitsForMutex(m Memory, thread *Object, op *Op) bool {
	return op.Verb == Lock || op.Verb == Relock && !slices.Contains(m.Peek(op.Object).Waiting, thread)
}

// Choices returns in how many ways an operation can happen: a signal wakes any one waiter.
func Choices(m Memory, op *Op) int {
	if op.Verb == Signal {
		return max(1, len(m.Peek(op.Object).Waiting))
	}
	return 1
}

// Apply makes an operation happen that is ready, in the way chosen.
func Apply(m Memory, thread *Object, op *Op, choice int) Step {
	step := Step{Thread: thread, Op: *op}
	switch {
	case op.Object == nil:
	case op.Object.Kind == Thread:
		step.onThread(m)
	case op.Object.Kind == Table:
		step.onTable(m)
	case op.Object.Kind == Atomic:
		step.onAtomic(m)
	case op.Object.Kind == Mutex:
		step.onMutex(m, op.Object)
	case op.Object.Kind == Channel:
		step.onChannel(m)
	default:
		step.onSignaller(m, choice)
	}
	return step
}

// Abandon takes a thread that gives up an operation off its object's waiting list.
func Abandon(m Memory, thread *Object, op *Op) {
	if op.Verb != Resume && op.Verb != Relock {
		return
	}
	c := m.Edit(op.Object)
	if i := slices.Index(c.Waiting, thread); i >= 0 {
		c.Waiting = slices.Delete(c.Waiting, i, i+1)
		if op.Object.Kind == Channel && !c.Flag {
			c.Queue = slices.Delete(c.Queue, i, i+1)
		}
	}
}

func (s *Step) onThread(m Memory) {
	switch s.Verb {
	case Exit:
		*m.Edit(s.Object) = Cell{Flag: true, Value: s.Value}
	case Join:
		s.Result = m.Peek(s.Object).Value
	}
}

func (s *Step) onTable(m Memory) {
	switch s.Verb {
	case Read:
		s.Result = m.Peek(s.Object).Fields[s.Key]
	case Write, Flush:
		s.Rekeys = Rekeys(m, &s.Op)
		m.Edit(s.Object).Store(s.Key, s.Value)
	case Length:
		s.Result = Number(m.Peek(s.Object).Count)
	case Keys:
		s.Result = &List{slices.SortedFunc(maps.Keys(m.Peek(s.Object).Fields), CompareKeys)}
	}
}

// CompareKeys orders a table's keys: numbers, then strings, then the rest by name.
func CompareKeys(a, b Value) int {
	type order struct {
		rank   int
		number Number
		text   string
	}
	of := func(v Value) order {
		switch v := v.(type) {
		case Number:
			return order{number: v}
		case Text:
			return order{rank: 1, text: string(v)}
		case *Object:
			return order{2, Number(v.ID), v.Name}
		}
		return order{rank: 3, text: v.String()}
	}
	x, y := of(a), of(b)
	return cmp.Or(x.rank-y.rank, cmp.Compare(x.text, y.text), cmp.Compare(x.number, y.number))
}

func (s *Step) onAtomic(m Memory) {
	old := m.Peek(s.Object).Value
	switch s.Verb {
	case Get:
		s.Result = old
	case Set:
		m.Edit(s.Object).Value = s.Value
	case Swap:
		m.Edit(s.Object).Value, s.Result = s.Value, old
	case CompareAndSwap:
		s.Result = Bool(old == s.Key)
		if old == s.Key {
			m.Edit(s.Object).Value = s.Value
		}
	case Add:
		s.Result = Misuse(fmt.Sprintf("%s holds %s, which is not a number", s.Object, Show(old)))
		if n, ok := old.(Number); ok {
			s.Result = n + s.Value.(Number)
			m.Edit(s.Object).Value = s.Result
		}
	}
}

func (s *Step) onMutex(m Memory, mutex *Object) {
	owner, takes := m.Peek(mutex).Owner, s.Verb != Unlock && s.Verb != Wait
	switch {
	case takes && owner == s.Thread:
		s.Result = Misuse(fmt.Sprintf("this thread already holds %s, and a mutex cannot be locked twice", mutex))
	case takes:
		s.Result = Bool(owner == nil)
		if owner == nil {
			m.Edit(mutex).Owner = s.Thread
		}
	case owner == nil:
		s.Result = Misuse(fmt.Sprintf("%s is not locked; this thread must hold it", mutex))
	case owner != s.Thread:
		s.Result = Misuse(fmt.Sprintf("%s is held by %s; this thread must hold it", mutex, owner))
	default:
		m.Edit(mutex).Owner = nil
	}
}

func (s *Step) onChannel(m Memory) {
	c := m.Edit(s.Object)
	closed := func() Value { return Misuse(s.Object.Name + " is closed") }
	switch {
	case s.Verb == Resume:
		if slices.Contains(c.Waiting, s.Thread) { // it was closed before anyone took the message
			Abandon(m, s.Thread, &s.Op)
			s.Result = closed()
		}
	case s.Verb == Receive && len(c.Queue) > 0:
		s.Result, c.Queue[0], c.Queue = c.Queue[0], nil, c.Queue[1:]
		if s.Object.Size == 0 {
			s.wake(c, 0, 1)
		}
	case s.Verb == Receive:
	case c.Flag:
		s.Result = closed()
	case s.Verb == Send:
		c.Queue = append(c.Queue, s.Value)
		s.passIf(c, s.Object.Size > 0)
	default:
		c.Flag = true
		if s.Object.Size == 0 {
			c.Queue = nil
		}
	}
}

// onSignaller has the rules of conditions, semaphores, barriers and events.
func (s *Step) onSignaller(m Memory, choice int) {
	c := m.Edit(s.Object)
	switch s.Verb {
	case Wait:
		s.onMutex(m, s.Object.Mutex)
		if s.Result == nil {
			c.Waiting = append(c.Waiting, s.Thread)
		}
	case Relock:
		s.onMutex(m, s.Object.Mutex)
	case Signal:
		s.wake(c, choice, min(choice+1, len(c.Waiting)))
	case Broadcast:
		s.wake(c, 0, len(c.Waiting))
	case Acquire:
		c.Count--
	case Release:
		c.Count++
	case Arrive:
		last := len(c.Waiting)+1 == s.Object.Size
		s.passIf(c, last)
		if last {
			s.wake(c, 0, len(c.Waiting))
		}
	case Await:
		s.passIf(c, c.Flag)
	case Raise:
		c.Flag = true
		s.wake(c, 0, len(c.Waiting))
	case Reset:
		c.Flag = false
	}
}

func (s *Step) passIf(c *Cell, passes bool) {
	s.Result = Bool(passes)
	if !passes {
		c.Waiting = append(c.Waiting, s.Thread)
	}
}

func (s *Step) wake(c *Cell, from, to int) {
	s.Woken = slices.Clone(c.Waiting[from:to])
	c.Waiting = slices.Delete(c.Waiting, from, to)
}

// Touched returns the keys of the fields that a step has read or written. A length depends on two items.
func (s *Step) Touched() (keys [2]Value) {
	switch s.Verb {
	case Read, Write:
		keys[0] = s.Key
	case Length:
		keys[0] = s.Result.(Number) + 1
		if s.Result != Number(0) {
			keys[1] = s.Result
		}
	}
	return keys
}
