package scenario

import "rubble/engine/frame"

// Outline is what a top level tells of its scenario.
type Outline struct {
	Lesson frame.Lesson
	Main   string            // the name of the main file
	Files  map[string]string // the text of each file that it read, by its name in the scenario's folder
}

// ReadOutline runs a top level and nothing else: it places no body, calls no hook and prints nothing.
func ReadOutline(options Options) (Outline, error) {
	options.Console, options.Errors = nil, nil
	s, err := newScenario(options)
	if err != nil {
		return Outline{}, err
	}
	defer s.Close()
	d := s.newDraft(load{fresh: true})
	defer d.script.Close()
	if err = d.run(); err == nil || d.misuse != nil {
		err = d.checkSet()
	}
	return Outline{d.script.Lesson(), options.Source.file(), d.folder.texts}, err
}
