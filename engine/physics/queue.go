package physics

// What a body can meet besides another body. A wall w is firstWall + w. At equal times they come in this order.
const (
	leavesBound int32 = -8
	liesOutside int32 = -7
	firstWall   int32 = -6
)

// event is something that will happen to row a unless it, or row b, changes its course first.
type event struct {
	time         float64
	rank         uint64 // settles a tie in time, by the age of the bodies
	a, b         int32
	turnA, turnB uint32
	// only says that no later event of a's is queued, so that a must be predicted anew if this one falls through.
	only bool
}

func (e *event) before(other *event) bool {
	return e.time < other.time || e.time == other.time && e.rank < other.rank
}

// queue is a binary heap with the earliest event on top. container/heap would allocate for every event.
type queue struct{ events []event }

func (q *queue) clear()      { q.events = q.events[:0] }
func (q *queue) empty() bool { return len(q.events) == 0 }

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
