package search

import (
	"slices"

	"rubble/engine/threading"
)

// Order is the moves of a schedule. It never changes.
type Order struct {
	moves        []move
	storeBuffers bool
}

// ParseOrder reads a schedule. The empty one has store buffers if it is told so.
func ParseOrder(schedule string, storeBuffers bool) (Order, error) {
	moves, buffers, err := parseSchedule(schedule)
	return Order{moves, buffers || storeBuffers && schedule == ""}, err
}

// Len returns the number of steps.
func (o Order) Len() int { return len(o.moves) }

// String returns the schedule.
func (o Order) String() string { return formatSchedule(o.moves, o.storeBuffers) }

// Place is a program part of the way along an order. It holds no thread, as each visit plays the order afresh.
type Place struct {
	threading.View
	Order   Order
	Steps   []threading.Step // that lead here
	Verdict Verdict          // what is wrong here; OK if all threads have ended, and "" if there is nothing to say
	Finding string

	ways [][]move // of each of the Stands
}

// Visit plays an order, and returns the place after so many of its steps.
func Visit(code threading.Code, options Options, order Order, steps int) (*Place, error) {
	options.StoreBuffers = order.storeBuffers
	s, start := newSearcher(code, options)
	defer s.close()
	here, before, err := s.play(start, order.moves[:steps])
	var end *state
	var all []threading.Step
	if err == nil {
		end, all, err = s.play(start, order.moves)
	}
	if s.cancelled() {
		return nil, ErrCancelled
	} else if err != nil {
		return nil, err
	}
	var names threading.Names
	p := &Place{Order: order, Steps: before, View: threading.View{Done: steps}, ways: make([][]move, len(end.threads))}
	for _, t := range end.threads {
		p.Stands = append(p.Stands, threading.Stand{Thread: names.Of(t.at.thread), State: threading.Busy, Doing: "has yet to start"})
	}
	for i := max(steps-threading.LogLength, 0); i < min(steps+threading.LogLength, len(all)); i++ {
		p.Lines = append(p.Lines, names.Line(i+1, &all[i]))
	}
	for _, mv := range here.moves() {
		p.ways[mv.thread] = append(p.ways[mv.thread], mv)
	}
	for i := range here.threads {
		p.Stands[i] = standOf(here, &here.threads[i], &names)
	}
	p.judge(here, &names)
	return p, nil
}

func standOf(st *state, t *thread, names *threading.Names) threading.Stand {
	stand := threading.Stand{Thread: names.Of(t.at.thread), State: threading.Ended, Doing: "has ended", Err: t.at.err}
	if t.at.err != nil {
		stand.Doing = "has raised an error"
	}
	if t.ended || t.at.err != nil {
		return stand
	}
	stand = names.Stand(st, t.at.thread, &t.at.op)
	if stand.State == threading.CanStep && !st.canGo(t) {
		stand.State, stand.Doing, stand.Ways = threading.Blocked, "waits for its store buffer to empty", nil
	}
	if len(t.buffer) > 0 {
		oldest := *t.buffer[0]
		oldest.Verb = threading.Flush
		stand.Ways = append(stand.Ways, names.Next(&oldest))
	}
	if st.err != nil {
		stand.Ways = nil
	}
	return stand
}

func (p *Place) judge(st *state, names *threading.Names) {
	_, races := st.race()
	switch {
	case st.err != nil:
		p.Verdict = Error
	case st.hasEnded():
		p.Verdict, p.Finding = OK, "all threads have ended"
		if outcome := st.threads[0].at.op.Value; outcome != nil {
			p.Finding += ", and the function has returned " + names.Of(outcome)
		}
		return
	case len(st.moves()) == 0:
		p.Verdict = Deadlock
	case races:
		p.Verdict = Race
	default:
		return
	}
	p.Finding = diagnose(p.Verdict, st, names)
}

// Branch returns the order in which the thread of a Stand goes next, in one of its Ways. If that is what the place's
// own order does, the rest of that is kept.
func (p *Place) Branch(stand, way int) Order {
	mv, moves := p.ways[stand][way], p.Order.moves
	if p.Done < len(moves) && moves[p.Done] == mv {
		return p.Order
	}
	return Order{append(slices.Clip(moves[:p.Done]), mv), p.Order.storeBuffers}
}
