package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
)

// tape stands between a run and its machine. It writes down what the machine answers or, in a replay, answers
// in its place. A run that does neither has a nil tape, which passes every question on.
type tape struct {
	writer *recording.Writer // nil in a replay, and once the recording has ended
	replay *Replay

	frame   uint64 // as recording.Event counts them
	asks    int
	answers map[recording.Question]recording.Answer
	stats   machineStats

	limit       string // as in recording.End
	interrupted bool
	finishing   bool // the hook finish has been called
}

func newTape() *tape { return &tape{answers: map[recording.Question]recording.Answer{}} }

func (t *tape) isRecording() bool { return t != nil && t.writer != nil }

func (t *tape) isReplay() bool { return t != nil && t.replay != nil }

func (t *tape) write(event recording.Event) {
	event.Frame, event.Ask = t.frame, t.asks
	t.writer.Add(event)
}

// beginAsk is due before each question.
func (t *tape) beginAsk() {
	if t.asks++; t.isReplay() {
		t.replay.catchUp()
	}
}

// ask has the machine fill in an answer, unless this is a replay.
func (t *tape) ask(topic recording.Topic, name string, machine func(*recording.Answer) error) (recording.Answer, error) {
	answer := recording.Answer{Question: recording.Question{Topic: topic, Name: name}}
	if t.isReplay() {
		t.beginAsk()
		answer, known := t.answers[answer.Question]
		switch {
		case !known:
			return answer, recordedError{fmt.Sprintf("%q is not in the recording", name), true}
		case answer.Error != "":
			return answer, recordedError{answer.Error, answer.Missing}
		}
		return answer, nil
	}
	err := machine(&answer)
	if t.isRecording() {
		if err != nil {
			answer.Error, answer.Missing = withoutPath(err).Error(), errors.Is(err, fs.ErrNotExist)
		}
		if t.beginAsk(); t.answers[answer.Question] != answer {
			t.answers[answer.Question] = answer
			t.write(recording.Event{Answer: &answer})
		}
	}
	return answer, err
}

type recordedError struct {
	text    string
	missing bool
}

func (e recordedError) Error() string { return e.text }

func (e recordedError) Is(target error) bool { return e.missing && target == fs.ErrNotExist }

func (t *tape) read(topic recording.Topic, name string, read func() (string, error)) (string, error) {
	answer, err := t.ask(topic, name, func(answer *recording.Answer) (err error) {
		answer.Text, err = read()
		return err
	})
	return answer.Text, err
}

func (t *tape) find(topic recording.Topic, name string, find func(string) (Source, error)) (Source, error) {
	answer, err := t.ask(topic, name, func(answer *recording.Answer) error {
		source, err := find(name)
		answer.Source = recording.Source(source)
		return err
	})
	return Source(answer.Source), err
}

// pace returns the real seconds of a frame as they were for the hand that threw.
func (t *tape) pace(seconds float64) float64 {
	answer, err := t.ask(recording.Pace, "", func(answer *recording.Answer) error {
		answer.Number = seconds
		return nil
	})
	if err != nil {
		return seconds
	}
	return answer.Number
}

// endFrame is due after every frame, whether or not it failed.
func (t *tape) endFrame(err error) {
	if t.note(err); t != nil && !t.interrupted {
		t.frame, t.asks = t.frame+1, 0
	}
}

// note keeps track of the errors that come at no certain instruction, and so may leave a replay with other bodies.
func (t *tape) note(err error) {
	fault, isScript := errors.AsType[*sandbox.Error](err)
	switch {
	case t == nil || !isScript:
	case fault.Interrupted:
		t.interrupted = true
	case t.limit == "" && (strings.Contains(fault.Message, "time limit: ") || strings.Contains(fault.Message, "memory limit: ")):
		t.limit = fmt.Sprintf("at frame %d, %v", t.frame, fault)
	}
}
