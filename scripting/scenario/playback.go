package scenario

import "rubble/engine/frame"

// playback is the pause, the single steps and the speed.
type playback struct {
	paused bool
	steps  int // that have been asked for and have not run
	scale  float64
	fps    float64 // as in Options
}

func newPlayback(fps float64) playback { return playback{scale: 1, fps: fps} }

// handle carries out a TogglePause, a StepOnce or a SetTimeScale.
func (p *playback) handle(command frame.Command) {
	switch command := command.(type) {
	case frame.TogglePause:
		p.paused = !p.paused
	case frame.StepOnce:
		p.paused = true
		p.steps++
	case frame.SetTimeScale:
		if command.Scale > 0 {
			p.scale = min(max(command.Scale, frame.SlowestTime), frame.FastestTime)
		}
	}
}

func (p *playback) playing() bool { return !p.paused || p.steps > 0 }

// countFrame uses up a single step, if one was asked for.
func (p *playback) countFrame() { p.steps = max(p.steps-1, 0) }

// frameSeconds returns how long a paced frame is meant to take.
func (s *session) frameSeconds(p playback) float64 {
	if p.fps > 0 {
		return 1 / p.fps / p.scale
	}
	seconds := s.run.InForce.StepSeconds()
	if !s.window { // nobody is watching, so nothing is gained by going slower than real time
		seconds = min(seconds, s.sim.Space().Dt)
	}
	return seconds / p.scale
}
