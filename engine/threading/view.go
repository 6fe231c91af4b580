package threading

// LogLength is how many of the steps that have happened a View holds.
const LogLength = 200

// View is a program between two steps, in words, for someone who steps it by hand.
type View struct {
	Stands []Stand
	Lines  []Line // of the latest steps and, if they are known, of the next ones
	Done   int    // the number of the last step that has happened
}

// State says whether a thread can take a step.
type State uint8

// The states.
const (
	CanStep State = iota
	Busy          // it is between two steps, or has yet to start
	Blocked
	Asleep
	Ended
)

// Stand is where a thread stands.
type Stand struct {
	Thread string
	State  State
	Site   Site
	Key    Value    // of the field that it is about to use
	Doing  string   // as in "next: read box.count"
	Ways   []string // in which it can go on; "" is the only or the ordinary one
	Sleep  float64  // the time until it wakes
	Err    error    // that has ended it
}

// Line is a step in a log.
type Line struct {
	Number int
	Thread string
	Site   Site
	Key    Value
	Text   string
}

var nextWords = [...]string{
	Compute: "compute", Call: "call $V", Sleep: "end its sleep", Start: "start $O", Exit: "end", Join: "join $O",
	Read: "read $F", Write: "write $F = $V", Length: "read #$O", Keys: "list the keys of $O",
	Get: "get $O", Set: "set $O = $V", Add: "add $V to $O", Swap: "swap $O = $V", CompareAndSwap: "cas $O from $K to $V",
	Lock: "lock $O", TryLock: "try to lock $O", Unlock: "unlock $O", Wait: "wait on $O", Relock: "wake from $O",
	Signal: "signal $O", Broadcast: "broadcast $O", Acquire: "take a permit of $O", Release: "signal $O",
	Arrive: "arrive at $O", Await: "wait for $O", Raise: "set $O", Reset: "reset $O", Send: "send $V to $O",
	Receive: "receive from $O", Close: "close $O", Resume: "pass $O", Flush: "flush $F = $V",
}

// Next says what an operation will do, as in "read box.count".
func (n *Names) Next(op *Op) string { return n.fill(nextWords[op.Verb], &Step{Op: *op}) }

// Stand words where a thread is that has asked for an operation.
func (n *Names) Stand(m Memory, thread *Object, op *Op) Stand {
	stand := Stand{Thread: n.Of(thread), Site: op.Site, Key: op.Key}
	if !Ready(m, thread, op) {
		stand.State, stand.Doing = Blocked, n.Wait(m, thread, op)
		return stand
	}
	stand.Doing, stand.Ways = "next: "+n.Next(op), []string{""}
	if Choices(m, op) > 1 {
		stand.Ways = nil
		for _, waiter := range m.Peek(op.Object).Waiting {
			stand.Ways = append(stand.Ways, "wake "+n.Of(waiter))
		}
	}
	return stand
}

// Line words a step for a log.
func (n *Names) Line(number int, s *Step) Line {
	return Line{Number: number, Thread: n.Of(s.Thread), Site: s.Site, Key: s.Key, Text: n.Step(s)}
}
