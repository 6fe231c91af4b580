package machine

import (
	"errors"
	"fmt"

	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
)

// cursor is a place in a recording, and the answers that hold there.
type cursor struct {
	Frame       uint64 // as recording.Event counts them
	Limit       string // as in recording.End
	Interrupted bool   // a hook was cut short from outside

	asks    int
	answers map[recording.Question]recording.Answer
	stats   machineStats
}

func newCursor() cursor { return cursor{answers: map[recording.Question]recording.Answer{}} }

func (c *cursor) Note(err error) {
	fault, isScript := errors.AsType[*sandbox.Error](err)
	switch {
	case !isScript:
	case fault.Interrupted:
		c.Interrupted = true
	case c.Limit == "" && fault.Varies:
		c.Limit = fmt.Sprintf("at frame %d, %v", c.Frame, fault)
	}
}

func (c *cursor) EndFrame(err error) {
	c.Note(err)
	if !c.Interrupted {
		c.Frame, c.asks = c.Frame+1, 0
	}
}
