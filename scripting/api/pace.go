package api

import "rubble/engine/world"

// A dt outside this range would crawl or blur in real time, so by default it is played at usualStep.
const (
	shortestRealStep, LongestRealStep = 1e-4, 0.25
	usualStep                         = 1.0 / 60
)

var paceKey = Key{
	Name: "pace", Type: Number, Min: world.Smallest, Max: world.Largest,
	Help: "World time per real second in a window: by default 1, or 60 steps if dt is over 0.25 or under 0.0001.",
}

// pace returns the world time that is to pass in a real second.
func (s Settings) pace() float64 {
	if pace := s.Get("world.pace"); pace.IsSet() {
		return pace.Number
	}
	if dt := s.Get("world.dt").Number; dt < shortestRealStep || dt > LongestRealStep {
		return min(dt/usualStep, world.Largest)
	}
	return 1
}

// StepSeconds returns how much real time a step is to take at the world's pace.
func (s Settings) StepSeconds() float64 { return s.Get("world.dt").Number / s.pace() }
