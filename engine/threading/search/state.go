package search

import (
	"fmt"
	"slices"

	"rubble/engine/threading"
)

// state is the whole program between two steps. Once a step has made it, it never changes.
type state struct {
	threads []thread // in order of their start
	cells   []cell   // of the objects that have changed, by their ids
	err     error    // that a thread raised
}

type thread struct {
	at     *point
	ended  bool
	buffer []*threading.Op // writes that only this thread sees yet, oldest first
}

type cell struct {
	object *threading.Object
	*content
}

type content struct {
	threading.Cell
	digest digest // zero while the step that changes it is under way
}

// move is one way in which a state can go on.
type move struct {
	thread uint16
	choice uint16
	flush  bool
}

func (s *state) find(o *threading.Object) (int, bool) {
	return slices.BinarySearchFunc(s.cells, o.ID, func(c cell, id int) int { return c.object.ID - id })
}

func (s *state) Peek(o *threading.Object) *threading.Cell {
	if i, found := s.find(o); found {
		return &s.cells[i].Cell
	}
	return &o.Cell
}

func (s *state) Edit(o *threading.Object) *threading.Cell {
	i, found := s.find(o)
	if !found {
		s.cells = slices.Insert(slices.Clip(s.cells), i, cell{o, &content{Cell: *o.Cell.Clone()}})
	} else if s.cells[i].digest != (digest{}) {
		s.cells = slices.Clone(s.cells)
		s.cells[i].content = &content{Cell: *s.cells[i].Clone()}
	}
	return &s.cells[i].Cell
}

// buffered is the Memory that a thread with a store buffer reads.
type buffered struct {
	*state
	buffer []*threading.Op
}

func (b buffered) Peek(o *threading.Object) *threading.Cell {
	seen := b.state.Peek(o).Clone()
	for _, write := range b.buffer {
		if write.Object == o {
			seen.Store(write.Key, write.Value)
		}
	}
	return seen
}

// canGo reports whether a thread's own operation can happen. All but those on fields wait for an empty buffer.
func (s *state) canGo(t *thread) bool {
	op := &t.at.op
	isFence := !op.OnField() && op.Verb != threading.Compute
	return !t.ended && (!isFence || len(t.buffer) == 0) && threading.Ready(s, t.at.thread, op)
}

func (s *state) moves() (moves []move) {
	if s.err != nil {
		return nil
	}
	for i := range s.threads {
		t := &s.threads[i]
		if s.canGo(t) {
			for choice := range threading.Choices(s, &t.at.op) {
				moves = append(moves, move{thread: uint16(i), choice: uint16(choice)})
			}
		}
		if len(t.buffer) > 0 {
			moves = append(moves, move{thread: uint16(i), flush: true})
		}
	}
	return moves
}

func (s *state) hasEnded() bool {
	return !slices.ContainsFunc(s.threads, func(t thread) bool { return !t.ended })
}

// race returns two accesses of one field that are both next. A program has a data race by happens-before just if one
// of its states has such a pair, so states need no clocks, which would never let a spin loop come round.
func (s *state) race() (race threading.Race, found bool) {
	for i, writer := range s.threads {
		write := &writer.at.op
		if write.Verb != threading.Write {
			continue
		}
		for j, other := range s.threads {
			op := &other.at.op
			if i == j || !op.OnField() || op.Object != write.Object {
				continue
			}
			step := threading.Step{Op: *op, Result: threading.Number(s.Peek(op.Object).Count)}
			key, touched := write.Key, step.Touched()
			if op.Verb == threading.Keys && threading.Rekeys(s, write) {
				key, touched[0] = threading.AllKeys{}, threading.AllKeys{}
			}
			if slices.Contains(touched[:], key) {
				return threading.Race{
					Table: op.Object, Key: key,
					First:  threading.Access{Thread: writer.at.thread, Site: write.Site, Writes: true},
					Second: threading.Access{Thread: other.at.thread, Site: op.Site, Writes: op.Verb == threading.Write},
				}, true
			}
		}
	}
	return race, false
}

// machine makes states.
type machine struct {
	points
	storeBuffers bool
}

func (m *machine) begin(first *threading.Object) *state {
	s := &state{}
	m.add(s, first)
	m.seal(s)
	return s
}

func (m *machine) add(s *state, object *threading.Object) {
	s.threads = append(s.threads, thread{at: m.start(object)})
}

// step returns the state after a move.
func (m *machine) step(from *state, mv move) (*state, threading.Step) {
	m.spent++
	s := &state{threads: slices.Clone(from.threads), cells: from.cells}
	t := &s.threads[mv.thread]
	self, op := t.at.thread, &t.at.op
	var step threading.Step
	switch {
	case mv.flush:
		flush := *t.buffer[0]
		flush.Verb, t.buffer = threading.Flush, t.buffer[1:]
		step = threading.Apply(s, self, &flush, 0)
	case m.storeBuffers && op.Verb == threading.Write:
		step, t.buffer = threading.Step{Thread: self, Op: *op}, append(slices.Clip(t.buffer), op)
	case len(t.buffer) > 0:
		step = threading.Apply(buffered{s, t.buffer}, self, op, 0)
	default:
		step = threading.Apply(s, self, op, int(mv.choice))
	}
	if !mv.flush {
		t.at = m.after(t.at, step.Result)
	}
	if step.Verb == threading.Start && len(s.threads) > threading.MostThreads {
		s.err = fmt.Errorf("%s: thread limit: a program that is explored may start %d threads", op.Site, threading.MostThreads)
	} else if step.Verb == threading.Start {
		m.add(s, op.Object)
	}
	m.seal(s)
	return s, step
}

// seal ends the threads that have returned, which is no step of its own, and digests the cells that have changed.
func (m *machine) seal(s *state) {
	for i := range s.threads {
		if t := &s.threads[i]; t.at.err != nil {
			s.err = t.at.err
		} else if t.at.op.Verb == threading.Exit && s.canGo(t) {
			threading.Apply(s, t.at.thread, &t.at.op, 0)
			t.ended = true
		}
	}
	for _, c := range s.cells {
		if c.digest == (digest{}) {
			c.digest = m.digester.ofCell(&c.Cell)
			m.spent += len(c.Fields) / 4
		}
	}
}

// identify returns what is equal for equal states.
func (m *machine) identify(s *state) digest {
	d := &m.digester
	for _, c := range s.cells {
		if c.digest != m.initial[c.object.ID] { // a mutex that is free again is as it began
			d.word('c', uint64(c.object.ID))
			d.digest(c.digest)
		}
	}
	for _, t := range s.threads {
		d.word('t', uint64(t.at.id))
		for _, write := range t.buffer {
			d.word('b', uint64(write.Object.ID))
			d.emit(write.Key)
			d.emit(write.Value)
		}
	}
	return d.sum()
}
