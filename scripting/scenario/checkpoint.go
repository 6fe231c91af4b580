package scenario

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/internal/checkpoint"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
)

// checkpoint returns the file of the run as it is now, and warns of what that lacks.
func (s *session) checkpoint() ([]byte, error) {
	if !s.run.Started {
		return nil, errors.New("the run has not started")
	}
	lost := s.run.Script.RunningThreads()
	for path, value := range s.run.InForce {
		if value.Type == api.Function && value != s.run.Declared[path] {
			lost = append(lost, fmt.Sprintf("the function that a hook gave %s at %s", path.Name, value.Site))
		}
	}
	if slices.Sort(lost); len(lost) > 0 {
		s.console.Warn("The checkpoint lacks these: " + strings.Join(lost, "; "))
	}
	file := checkpoint.File{Scenario: s.loader.Source.Name, Plugins: s.pluginNames(), Tuned: s.loader.Tuning.Values(), Run: s.run.Store()}
	return file.Bytes()
}

func (s *session) pluginNames() (names []string) {
	for _, plugin := range s.loader.Plugins {
		names = append(names, plugin.Name)
	}
	return names
}

func (s *session) readCheckpoint(path string) (*checkpoint.File, error) {
	text, err := machine.Read(s.machine, recording.Checkpoint, filepath.ToSlash(path), func() (string, error) {
		largest := min(checkpoint.Largest(s.loader.Limits), math.MaxInt-1)
		data, err := files.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path), int(largest))
		return base64.StdEncoding.EncodeToString(data), err
	})
	if err != nil {
		return nil, files.ErrorIn(path, err)
	}
	data, _ := base64.StdEncoding.DecodeString(text) // what is cut off shows as damage
	file, err := checkpoint.Parse(data, s.loader.Limits)
	if err != nil {
		return nil, files.ErrorIn(path, err)
	}
	if file.Scenario != s.loader.Source.Name {
		s.console.Warn(fmt.Sprintf("%s was saved from %q, not from %q; only the spawns and fields that both have keep their bodies",
			path, file.Scenario, s.loader.Source.Name))
	}
	if !slices.Equal(file.Plugins, s.pluginNames()) {
		s.console.Warn(fmt.Sprintf("%s was saved with --use of %q, and this run has %q", path, file.Plugins, s.pluginNames()))
	}
	return file, nil
}

// resume goes on from a checkpoint under the present text. After an error the run is not fit to go on.
func (s *session) resume(file *checkpoint.File, atStart bool) error {
	// The number of workers belongs to this machine.
	workers := api.Path{Name: "threads.workers"}
	threads := api.Settings{}
	if _, wasTuned := file.Tuned.Overrides[workers]; wasTuned {
		delete(file.Tuned.Overrides, workers)
		threads[workers] = api.Value{}
	}
	if own, isTuned := s.loader.Tuning.Overrides[workers]; isTuned {
		file.Tuned.Overrides[workers], threads[workers] = own, own
	}
	named := s.loader.Tuning.Resume(file.Tuned, atStart)
	if err := s.run.Resume(&file.Run, s.loader.NewScript(), threads); err != nil {
		return fmt.Errorf("cannot go on from the checkpoint: %w", err)
	}
	if err := s.load(load.Request{First: atStart, Resumed: true}); err != nil {
		return err
	}
	maps.DeleteFunc(named, func(path api.Path, value api.Value) bool { return s.run.InForce[path] == value })
	return s.run.Configure(named)
}

// openCheckpoint takes the place of the first load and of init.
func (s *session) openCheckpoint(path string) error {
	file, err := s.readCheckpoint(path)
	if err != nil {
		return &UsageError{Message: "--resume: " + err.Error()}
	}
	if err := s.resume(file, true); err != nil || !s.run.Restarting {
		return err
	}
	return s.restart()
}

// ownCheckpointPath returns SCENARIO.checkpoint, which the window's keys write and read.
func (s *session) ownCheckpointPath() string {
	return filepath.Join(filepath.Dir(s.loader.Source.Path), s.loader.Source.Name+".checkpoint")
}

// saveOwnCheckpoint carries out a SaveCheckpoint.
func (s *session) saveOwnCheckpoint() {
	if s.machine.IsReplay() {
		return
	}
	path, err := s.ownCheckpointPath(), s.cannotSave
	if err == nil {
		var file []byte
		if file, err = s.checkpoint(); err == nil {
			err = s.writeFile(path, string(file))
		}
	}
	if err != nil {
		s.console.Warn("Not saved: " + err.Error())
	} else {
		s.console.Tell(frame.NoticeLine, "Saved a checkpoint to "+path)
	}
}

// loadOwnCheckpoint carries out a LoadCheckpoint. If that fails the run is as it was.
func (s *session) loadOwnCheckpoint() error {
	if s.run.Script == nil {
		return s.survive(commandFailure, errNotLoaded)
	}
	file, err := s.readCheckpoint(s.ownCheckpointPath())
	if err != nil {
		return s.survive(commandFailure, err)
	}
	before, tuned, earlier := s.run.Moment(), s.loader.Tuning.Values(), s.ghosts
	s.leaveFuture(true)
	if err := s.resume(file, false); err != nil {
		s.loader.Tuning.Restore(tuned)
		s.ghosts = earlier
		err = errors.Join(err, s.run.Restore(before))
		s.meetScript()
		return s.survive(commandFailure, err)
	}
	s.forgetHistory()
	s.drag, s.failures[hookFailure], s.firstID = run.Drag{}, "", 0
	s.console.Tell(frame.NoticeLine, "Loaded "+s.ownCheckpointPath())
	return nil
}
