package scenario

import (
	"maps"
	"slices"
	"sync"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/recording"
)

// catalog lists what a window can open by name.
var catalog = sync.OnceValue(func() (listings []frame.Listing) {
	for _, listing := range BuiltIn() {
		listings = append(listings, frame.Listing{Name: listing.Name, Summary: listing.Summary})
	}
	for _, lesson := range Lessons() {
		outline, _ := ReadOutline(Options{Source: lesson}) // opening one that is broken will say why
		listings = append(listings, frame.Listing{Name: lesson.Name, Summary: outline.Lesson.Title, IsLesson: true})
	}
	return listings
})

// openInstead lets another scenario take the run over. It is tried out first, up to the end of its init,
// so that one which fails costs the running one nothing. The error is one that ends the run.
func (s *Scenario) openInstead(name string) error {
	next, file, err := s.tryOut(name)
	if err != nil {
		s.options.tape.note(err)
		s.notice("Cannot open " + name + ": " + err.Error())
		return nil
	}
	if !s.halted() {
		if err := s.survive(tuneFault, s.script.Finish()); err != nil {
			return err
		}
	}
	s.quit, s.restartAsked = false, false
	if s.watchesFiles() && next.Source.Path != "" && s.sources.watcher == nil {
		s.refuse(s.sources.start(s.notice))
	}
	before, watched := s.origin, slices.Clone(s.sources.paths)
	s.origin = origin{options: next, paramsFile: file, overrides: maps.Clone(file.settings), params: map[string]api.Param{}}
	if err := s.load(load{fresh: true, first: true}); err != nil { // its files have changed since the trial
		s.origin = before
		s.sources.replace(watched)
		return s.survive(tuneFault, err)
	}
	s.threadSettings.replace(nil)
	s.opened++
	s.faults, s.paused, s.stepsAsked, s.reloads, s.timeScale = [faultKinds]string{}, false, 0, 0, 1
	clear(s.held)
	s.log(frame.NoticeLine, "Opened "+next.Source.Name)
	s.warnOfMisspeltHooks()
	return s.start()
}

// tryOut returns the options for another scenario: the same but for the overrides, which were meant for this one.
func (s *Scenario) tryOut(name string) (next Options, file paramsFile, err error) {
	o := &s.options
	next = Options{Limits: o.Limits, OwnParams: o.OwnParams, tape: o.tape}
	if next.Source, err = o.tape.find(recording.FindScenario, name, findAny); err != nil {
		return next, file, err
	}
	trial, err := Open(next)
	if err != nil {
		return next, file, err
	}
	trial.Close()
	next.NoFrames = o.NoFrames
	next.Frames, next.FPS, next.RealTime, next.Watch, next.Pictured = o.Frames, o.FPS, o.RealTime, o.Watch, o.Pictured
	next.Console, next.Errors, next.Link, next.AfterFrame, next.WriteFile = o.Console, o.Errors, o.Link, o.AfterFrame, o.WriteFile
	next.Record, next.Replay = o.Record, o.Replay
	return next, trial.paramsFile, nil
}

// findAny is Find, but also takes a lesson's name.
func findAny(name string) (Source, error) {
	source, err := Find(name)
	if err != nil {
		if lesson, notLesson := FindLesson(name); notLesson == nil {
			return lesson, nil
		}
	}
	return source, err
}
