package stage

import "rubble/engine/frame"

// Playback is the pause, the single steps and the speed.
type Playback struct {
	Paused bool
	Steps  int // that have been asked for and have not run
	Scale  float64
	FPS    float64 // 0 is one frame per dt
}

// NewPlayback returns one that plays at the normal speed.
func NewPlayback(fps float64) Playback { return Playback{Scale: 1, FPS: fps} }

// Handle carries out a TogglePause, a StepOnce or a SetTimeScale.
func (p *Playback) Handle(command frame.Command) {
	switch command := command.(type) {
	case frame.TogglePause:
		p.Paused = !p.Paused
	case frame.StepOnce:
		p.Paused = true
		p.Steps++
	case frame.SetTimeScale:
		if command.Scale > 0 {
			p.Scale = min(max(command.Scale, frame.SlowestTime), frame.FastestTime)
		}
	}
}

// SetPaused also drops the single steps that wait.
func (p *Playback) SetPaused(paused bool) { p.Paused, p.Steps = paused, 0 }

// Playing reports whether a frame is wanted.
func (p *Playback) Playing() bool { return !p.Paused || p.Steps > 0 }

// CountFrame uses up a single step, if one was asked for.
func (p *Playback) CountFrame() { p.Steps = max(p.Steps-1, 0) }
