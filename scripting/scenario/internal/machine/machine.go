// Package machine is all that a run learns from the computer that it runs on: files, timings and the number of cores.
// Live passes each question on, a Recorder also writes the answers down, and a Player answers from a recording.
package machine

import (
	"cmp"

	"rubble/scripting/api"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/catalog"
)

// Machine answers a run's questions. Each method is given the real answer, or a function that finds it.
type Machine interface {
	// Ask returns the answer that look fills in.
	Ask(question recording.Question, look func(*recording.Answer) error) (recording.Answer, error)
	// IsReplay reports whether the real machine must not be looked at.
	IsReplay() bool
	// Stats returns the stats as the script is to see them.
	Stats(api.Stats) api.Stats
	// Settings returns the settings as the script is to read them back. It may change its argument.
	Settings(api.Settings) api.Settings
	// Note must be given every error of a script, since a script that was cut short may not replay.
	Note(error)
	// EndFrame must be called after every frame, with its error if it failed.
	EndFrame(error)
}

// Live is the real machine.
type Live struct{}

func (Live) Ask(question recording.Question, look func(*recording.Answer) error) (recording.Answer, error) {
	answer := recording.Answer{Question: question}
	err := look(&answer)
	return answer, err
}

func (Live) IsReplay() bool                              { return false }
func (Live) Stats(stats api.Stats) api.Stats             { return stats }
func (Live) Settings(settings api.Settings) api.Settings { return settings }
func (Live) Note(error)                                  {}
func (Live) EndFrame(error)                              {}

// Guest is a machine for a run that goes along with another, which alone counts the frames.
type Guest struct{ Machine }

func (g Guest) EndFrame(err error) { g.Note(err) }

// Read asks for a file's text.
func Read(m Machine, topic recording.Topic, name string, read func() (string, error)) (string, error) {
	answer, err := m.Ask(recording.Question{Topic: topic, Name: name}, func(answer *recording.Answer) (err error) {
		answer.Text, err = read()
		return err
	})
	return answer.Text, err
}

// Find asks which source a name stands for.
func Find(m Machine, topic recording.Topic, name string, find func(string) (catalog.Source, error)) (catalog.Source, error) {
	answer, err := m.Ask(recording.Question{Topic: topic, Name: name}, func(answer *recording.Answer) error {
		source, err := find(name)
		answer.Source = recording.Source(source)
		return err
	})
	return catalog.Source(answer.Source), err
}

// Pace asks how many real seconds a frame takes. If a recording does not say, the real answer holds.
func Pace(m Machine, seconds float64) float64 {
	answer, _ := m.Ask(recording.Question{Topic: recording.Pace}, func(answer *recording.Answer) error {
		answer.Number = seconds
		return nil
	})
	return cmp.Or(answer.Number, seconds)
}
