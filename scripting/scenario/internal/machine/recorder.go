package machine

import (
	"errors"
	"io/fs"

	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/recording"
)

// Recorder is the real machine, with each answer written down if it differs from the last one.
type Recorder struct {
	cursor
	writer *recording.Writer // nil once the recording has ended
}

// NewRecorder begins a recording.
func NewRecorder(header recording.Header) *Recorder {
	return &Recorder{newCursor(), recording.NewWriter(header)}
}

// Ended reports whether End has been called. From then on the Recorder acts as Live does.
func (r *Recorder) Ended() bool { return r.writer == nil }

func (r *Recorder) write(event recording.Event) {
	if !r.Ended() {
		event.Frame, event.Ask = r.Frame, r.asks
		r.writer.Add(event)
	}
}

func (r *Recorder) Ask(question recording.Question, look func(*recording.Answer) error) (recording.Answer, error) {
	answer, err := Live{}.Ask(question, look)
	if err != nil {
		answer.Error, answer.Missing = files.WithoutPath(err).Error(), errors.Is(err, fs.ErrNotExist)
	}
	r.asks++
	if r.answers[question] != answer {
		r.answers[question] = answer
		r.write(recording.Event{Answer: &answer})
	}
	return answer, err
}

// Stats rounds as the recording does, so that the script sees the same numbers in the replay.
func (r *Recorder) Stats(stats api.Stats) api.Stats {
	if r.Ended() {
		return stats
	}
	r.asks++
	if change := r.stats.changeTo(&stats, r.Frame, r.asks); change.Clock != 0 || change.Threads != nil || change.Figures != nil {
		r.stats.add(&change)
		r.write(recording.Event{Stats: &change})
	}
	r.stats.fill(&stats)
	return stats
}

func (*Recorder) IsReplay() bool                              { return false }
func (*Recorder) Settings(settings api.Settings) api.Settings { return settings }

// Input writes down an input that is about to be applied.
func (r *Recorder) Input(input recording.Input) {
	r.asks = 0
	r.write(recording.Event{Input: &input})
}

// Cut writes down where the frame was broken off.
func (r *Recorder) Cut(cut recording.Cut) { r.write(recording.Event{Cut: &cut}) }

// End ends the recording, and returns its file.
func (r *Recorder) End(end recording.End) ([]byte, error) {
	end.Limit, r.asks = r.Limit, 0
	r.write(recording.Event{End: &end})
	writer := r.writer
	r.writer = nil
	return writer.Bytes()
}
