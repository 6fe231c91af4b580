package viewer

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// overTable shows a flat world without perspective, a unit to a point, to a script that wants some input.
func overTable(input frame.Input) *controller {
	s, eye := startedController(), front
	eye.Position.Z, eye.Fov, eye.Orthographic = 300, 90, true
	show(s, dawn, frame.Frame{Camera: eye, Input: input, Space: world.Space{Flat: true}})
	s.feed.link.Commands()
	return s
}

func TestTakenKeysGoToTheScriptUnlessTheUserTypes(t *testing.T) {
	s := overTable(frame.Input{Taken: []string{"space", "f3", "p"}})
	s.keyDown(keystroke{code: 1, name: "space"})
	s.keyDown(keystroke{code: 1, name: "space", repeat: true})
	s.keyUp(1)
	s.keyDown(keystroke{code: 2, name: "f3"})
	s.keyDown(keystroke{code: 3, name: "p", modifiers: modifiers{control: true}})
	s.toggleConsole()
	s.keyDown(keystroke{code: 1, name: "space"})
	wantSent(t, s, frame.Key{Name: "space", Down: true}, frame.Key{Name: "space"}, frame.Key{Name: "f3", Down: true}, frame.TogglePause{})
}

func TestATakenDragLeavesTheCameraAndIsToldOnceAPicture(t *testing.T) {
	s := overTable(frame.Input{Taken: []string{frame.Drags}})
	s.pointAt(499.5, 299.5, dawn)
	s.buttonDown(leftButton, modifiers{}, dawn)
	s.pointAt(520, 299.5, dawn)
	s.pointAt(599.5, 299.5, dawn)
	s.update(dawn)
	s.update(dawn)
	s.buttonUp(leftButton, dawn)
	var phases []string
	for i, command := range s.feed.link.Commands() {
		drag, _ := command.(frame.ScriptDrag)
		phases = append(phases, drag.Phase)
		if off := drag.From.With(2, 0).Sub(world.Vec3{X: float64(min(100+100*i, 200))}); off.Length() > 1e-6 || drag.Dir != (world.Vec3{Z: -1}) {
			t.Errorf("command %d is %+v", i, command)
		}
	}
	if !slices.Equal(phases, []string{"start", "move", "end"}) {
		t.Errorf("the phases are %q", phases)
	}
}

func TestThePointerIsToldOnlyToAScriptThatAsks(t *testing.T) {
	for _, asks := range []bool{false, true} {
		s := overTable(frame.Input{Pointer: asks})
		s.pointAt(10, 10, dawn)
		s.update(dawn)
		s.update(dawn)
		s.buttonDown(leftButton, modifiers{}, dawn)
		s.buttonUp(leftButton, dawn)
		var downs []bool
		for _, command := range s.feed.link.Commands() {
			if pointer, is := command.(frame.Pointer); is {
				downs = append(downs, pointer.Down)
			}
		}
		if asks && !slices.Equal(downs, []bool{false, true, false}) || !asks && downs != nil {
			t.Errorf("a script that asks (%v) was told of the button %v", asks, downs)
		}
	}
}

func TestADragPansAFlatWorldWithThePointer(t *testing.T) {
	s := overTable(frame.Input{})
	s.pointAt(400, 300, dawn)
	s.buttonDown(leftButton, modifiers{}, dawn)
	s.pointAt(450, 300, dawn)
	if eye := s.rig.camera; eye.Target.Sub(world.Vec3{X: -50}).Length() > 1e-6 || eye.Position.X != eye.Target.X {
		t.Errorf("the camera is %+v", eye)
	}
}

func TestThePickerOffersTheFolderAndRecentFiles(t *testing.T) {
	here, there := t.TempDir(), t.TempDir()
	write := func(folder, name, text string) string {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(folder, name)
	}
	open, older, newer := write(here, "a.lua", "\ufeff-- The first. More.\r\n"), write(there, "b.lua", ""), write(there, "c.lua", "")
	write(here, "a_test.lua", "")
	store := filepath.Join(there, "config", "recent.txt")
	var files recentFiles
	for _, path := range []string{newer, older, filepath.Join(there, "gone.lua"), newer, open} {
		files = recentFiles{store: store}
		files.note(path)
	}
	folder, recent := files.listings()
	if !slices.Equal(folder, []frame.Listing{{Name: open, Summary: "The first."}}) || !slices.Equal(recent, []frame.Listing{{Name: newer}, {Name: older}}) {
		t.Errorf("the folder has %v, and recent are %v", folder, recent)
	}
}
