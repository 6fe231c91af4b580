package load

import (
	"errors"

	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

// SameText reports whether each file that two loads have both read was the same.
func (f *Folder) SameText(other *Folder) bool {
	for name, text := range f.texts {
		if earlier, known := other.texts[name]; known && earlier != text {
			return false
		}
	}
	for i, plugin := range f.plugins {
		if !plugin.SameText(other.plugins[i]) {
			return false
		}
	}
	return true
}

// Copy returns the texts that have been read, for a load on another goroutine to recall.
func (l *Loader) Copy(f *Folder) *Folder {
	copied := l.newFolder()
	copied.recall(f)
	return copied
}

// NewScript returns a script that has not run, and has no folder.
func (l *Loader) NewScript() *api.Script {
	return api.New(sandbox.Options{Limits: l.Limits}, l.Sim, nil)
}

// Check says what is wrong with a program that was read from a file.
func (p *Program) Check() error {
	for i, g := range p.groups {
		if g.index != i || g.count < 0 || g.first == 0 {
			return errors.New("its spawns and fields do not fit together")
		}
	}
	return p.Declared.Check()
}
