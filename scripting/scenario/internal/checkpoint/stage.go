package checkpoint

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/stage"
	"rubble/scripting/scenario/internal/tuning"
)

// Of returns a checkpoint of the run as it is now.
func Of(s *stage.Stage) *File {
	return &File{Scenario: s.Loader.Source.Name, Plugins: pluginNames(s), Tuned: s.Loader.Tuning.Values(), Run: s.Run.Store()}
}

// Save returns the file of the run as it is now, and warns of what that lacks.
func Save(s *stage.Stage) ([]byte, error) {
	if !s.Run.Started {
		return nil, errors.New("the run has not started")
	}
	lost := s.Run.Script.RunningThreads()
	for path, value := range s.Run.InForce {
		if value.Type == api.Function && value != s.Run.Declared[path] {
			lost = append(lost, fmt.Sprintf("the function that a hook gave %s at %s", path.Name, value.Site))
		}
	}
	if len(lost) > 0 {
		slices.Sort(lost)
		s.Console.Warn("The checkpoint lacks these: " + strings.Join(lost, "; "))
	}
	return Of(s).Bytes()
}

func pluginNames(s *stage.Stage) (names []string) {
	for _, plugin := range s.Loader.Plugins {
		names = append(names, plugin.Name)
	}
	return names
}

// Read reads a file for a stage to go on from, and warns if it was saved from something else.
func Read(s *stage.Stage, path string) (*File, error) {
	text, err := machine.Read(s.Loader.Machine, recording.Checkpoint, filepath.ToSlash(path), func() (string, error) {
		largest := min(Largest(s.Loader.Limits), math.MaxInt-1)
		data, err := files.ReadPath(path, int(largest))
		return base64.StdEncoding.EncodeToString(data), err
	})
	if err != nil {
		return nil, files.ErrorIn(path, err)
	}
	data, _ := base64.StdEncoding.DecodeString(text) // what is cut off shows as damage
	file, err := Parse(data, s.Loader.Limits)
	if err != nil {
		return nil, files.ErrorIn(path, err)
	}
	if name := s.Loader.Source.Name; file.Scenario != name {
		s.Console.Warn(fmt.Sprintf("%s was saved from %q, not from %q; only the spawns and fields that both have keep their bodies",
			path, file.Scenario, name))
	}
	if plugins := pluginNames(s); !slices.Equal(file.Plugins, plugins) {
		s.Console.Warn(fmt.Sprintf("%s was saved with --use of %q, and this run has %q", path, file.Plugins, plugins))
	}
	return file, nil
}

// Resume goes on from a checkpoint under the present text. After an error the run is not fit to go on.
func Resume(s *stage.Stage, file *File, atStart bool) error {
	// The number of workers belongs to this machine.
	workers := api.Path{Name: "threads.workers"}
	threads := api.Settings{}
	if _, wasTuned := file.Tuned.Overrides[workers]; wasTuned {
		delete(file.Tuned.Overrides, workers)
		threads[workers] = api.Value{}
	}
	if own, isTuned := s.Loader.Tuning.Overrides[workers]; isTuned {
		file.Tuned.Overrides[workers], threads[workers] = own, own
	}
	named := s.Loader.Tuning.Resume(file.Tuned, atStart)
	if err := s.Run.Resume(&file.Run, s.Loader.NewScript(), threads); err != nil {
		return fmt.Errorf("cannot go on from the checkpoint: %w", err)
	}
	if err := s.Load(load.Request{First: atStart, Resumed: true}); err != nil {
		return err
	}
	maps.DeleteFunc(named, func(path api.Path, value api.Value) bool { return s.Run.InForce[path] == value })
	return s.Run.Configure(named)
}

// Start takes the place of a stage's first load and of init.
func Start(s *stage.Stage, path string) error {
	file, err := Read(s, path)
	if err != nil {
		return &tuning.UsageError{Message: "--resume: " + err.Error()}
	}
	if err := Resume(s, file, true); err != nil || !s.Run.Restarting {
		return err
	}
	return s.Restart()
}
