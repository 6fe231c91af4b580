package machine

import (
	"fmt"
	"io/fs"
	"sync"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/recording"
)

// Player answers from a recording, and never looks at the real machine.
type Player struct {
	cursor
	recorded   *recording.Recording
	events     *recording.Events
	next       recording.Event
	inputsLeft int
	firstStats func() *machineStats
}

// NewPlayer returns a player at the start of a recording.
func NewPlayer(recorded *recording.Recording) *Player {
	p := &Player{cursor: newCursor(), recorded: recorded, events: recorded.Events(), inputsLeft: recorded.Inputs}
	p.firstStats = sync.OnceValue(func() *machineStats {
		var first machineStats
		if change := p.first(func(e recording.Event) bool { return e.Stats != nil }).Stats; change != nil {
			first.add(change)
		}
		return &first
	})
	p.advance()
	return p
}

func (p *Player) Ask(question recording.Question, _ func(*recording.Answer) error) (recording.Answer, error) {
	p.asks++
	p.catchUp()
	answer, known := p.answers[question]
	if !known {
		answer = p.firstAnswer(question)
		p.answers[question] = answer
	}
	if answer.Error != "" {
		return answer, recordedError{answer.Error, answer.Missing}
	}
	return answer, nil
}

// firstAnswer serves a question that comes sooner than it did, as one may under other physics.
func (p *Player) firstAnswer(question recording.Question) recording.Answer {
	if answer := p.first(func(e recording.Event) bool { return e.Answer != nil && e.Answer.Question == question }).Answer; answer != nil {
		return *answer
	}
	return recording.Answer{Question: question, Error: fmt.Sprintf("%q is not in the recording", question.Name), Missing: true}
}

// first returns the first event of the whole recording that matches, or an empty one.
func (p *Player) first(matches func(recording.Event) bool) recording.Event {
	events := p.recorded.Events()
	for event, ok := events.Next(); ok; event, ok = events.Next() {
		if matches(event) {
			return event
		}
	}
	return recording.Event{}
}

func (p *Player) Stats(stats api.Stats) api.Stats {
	p.asks++
	p.catchUp()
	told := &p.stats
	if told.figures == nil { // sooner than the recorded run asked
		told = p.firstStats()
	}
	told.fill(&stats)
	return stats
}

func (*Player) IsReplay() bool { return true }

// Settings gives the default number of workers of the machine that made the recording.
func (p *Player) Settings(settings api.Settings) api.Settings {
	if !settings.Get("threads.workers").IsSet() && settings.Get("threads.mode").Text == string(world.Lockstep) {
		settings.Put("threads.workers", api.NumberValue(float64(p.recorded.Header.Machine.Workers)))
	}
	return settings
}

// Input returns the next input if it is due. A run that can go no further without one is stuck, and gets it early.
func (p *Player) Input(stuck bool) (input recording.Input, ok bool) {
	if p.inputsLeft == 0 {
		return input, false
	}
	p.catchUp()
	for stuck && p.nextIsOfAFrame() {
		p.advance()
	}
	if p.next.Input == nil || p.next.Frame > p.Frame && !stuck {
		return input, false
	}
	input = *p.next.Input
	p.advance()
	p.inputsLeft--
	p.asks = 0
	return input, true
}

// Cut returns where the coming frame was broken off, or nil.
func (p *Player) Cut() *recording.Cut { return p.recorded.Cuts[p.Frame] }

// FramesLeft reports whether the recorded run had more frames than have been played.
func (p *Player) FramesLeft() bool { return p.Frame < p.recorded.Frames }

// IsOver reports whether every frame and every input has been played.
func (p *Player) IsOver() bool { return !p.FramesLeft() && p.inputsLeft == 0 }

// catchUp takes in the answers that had been given by this point of the run. It stops at an input.
func (p *Player) catchUp() {
	for p.nextIsOfAFrame() && (p.next.Frame < p.Frame || p.next.Frame == p.Frame && p.next.Ask <= p.asks) {
		p.advance()
	}
}

func (p *Player) nextIsOfAFrame() bool {
	return p.next.Answer != nil || p.next.Stats != nil || p.next.Cut != nil
}

func (p *Player) advance() {
	if answer := p.next.Answer; answer != nil {
		p.answers[answer.Question] = *answer
	} else if p.next.Stats != nil {
		p.stats.add(p.next.Stats)
	}
	p.next, _ = p.events.Next() // the End is never passed
}

type recordedError struct {
	text    string
	missing bool
}

func (e recordedError) Error() string { return e.text }

func (e recordedError) Is(target error) bool { return e.missing && target == fs.ErrNotExist }
