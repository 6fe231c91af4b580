package hits

import "rubble/engine/physics/scene"

// happening is the kind of an event. At equal times they come in this order, and walls before bodies.
type happening uint8

const (
	leavesBound happening = iota
	liesOutside           // the body is found beyond a wall
	meetsPartner
)

// event is something that will happen to a body unless it, or its partner, changes its course first.
type event struct {
	time              float64
	rank              uint64 // settles a tie in time, by the age of the bodies
	row               int32
	partner           scene.Partner
	turn, partnerTurn uint32 // the bodies' turns when it was predicted
	what              happening
	// only says that the body has no later event queued, so it must be predicted anew if this one falls through.
	only bool
}

// rows returns the bodies of an event: the one twice if there is no other.
func (e *event) rows() [2]int32 {
	if e.partner.Kind != scene.Body {
		return [2]int32{e.row, e.row}
	}
	return [2]int32{e.row, e.partner.Index}
}

func (e *event) before(other *event) bool {
	return e.time < other.time || e.time == other.time && e.rank < other.rank
}

// queue is a binary heap with the earliest event on top. container/heap would allocate for every event.
type queue struct{ events []event }

func (q *queue) empty() bool { return len(q.events) == 0 }

// dueBy reports whether there is an event up to a time.
func (q *queue) dueBy(time float64) bool { return len(q.events) > 0 && q.events[0].time <= time }

// drain empties the queue. Events may be pushed back while they are read, one for each that has been.
func (q *queue) drain() []event {
	events := q.events
	q.events = events[:0]
	return events
}

func (q *queue) push(e event) {
	q.events = append(q.events, e)
	q.lift(len(q.events)-1, e)
}

func (q *queue) lift(hole int, e event) {
	for hole > 0 && e.before(&q.events[(hole-1)/2]) {
		q.events[hole] = q.events[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	q.events[hole] = e
}

func (q *queue) pop() event {
	last := len(q.events) - 1
	first, hole := q.events[0], 0
	for child := 1; child < last; child = 2*hole + 1 {
		if child+1 < last && q.events[child+1].before(&q.events[child]) {
			child++
		}
		q.events[hole], hole = q.events[child], child
	}
	q.lift(hole, q.events[last])
	q.events = q.events[:last]
	return first
}
