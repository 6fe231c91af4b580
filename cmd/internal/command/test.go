package command

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

const testSuffix = "_test.lua"

// Test runs each scenario headless. One passes if it calls quit() within options.Frames, without an error.
func Test(ctx context.Context, terminal Terminal, paths []string, options scenario.Options) error {
	var sources []catalog.Source
	for _, path := range paths {
		found, err := testsAt(path)
		if err != nil {
			return err
		}
		sources = append(sources, found...)
	}
	options.Console, options.Errors = terminal.Out, terminal.Err
	passed, failed := 0, 0
	for _, options.Source = range sources {
		name, start := cmp.Or(options.Source.Path, options.Source.Name), time.Now()
		err := CatchPanics(func() error { return runTest(ctx, options) })
		switch {
		case ctx.Err() != nil:
			fmt.Fprintf(terminal.Out, "interrupted in %s, after %d passed and %d failed\n", name, passed, failed)
			return nil
		case endsBatch(err, len(sources)):
			return Usagef("%s: %v", name, err)
		case err != nil:
			failed++
			fmt.Fprintf(terminal.Out, "FAIL  %s\n%s\n", name, Explain(err))
		default:
			passed++
			fmt.Fprintf(terminal.Out, "ok    %s (%.2f s)\n", name, time.Since(start).Seconds())
		}
	}
	fmt.Fprintf(terminal.Out, "%d passed, %d failed\n", passed, failed)
	if failed > 0 {
		return ErrReported
	}
	return nil
}

func runTest(ctx context.Context, options scenario.Options) error {
	s, err := open(ctx, options)
	if err != nil {
		return err
	}
	defer s.Close()
	if err := s.Run(ctx); err != nil || s.Quit() {
		return err
	}
	return fmt.Errorf("it did not call quit() within %d frames; --frames allows more", options.Frames)
}

func testsAt(path string) ([]catalog.Source, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		source, err := find(path)
		return []catalog.Source{source}, err
	}
	var sources []catalog.Source
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("cannot search %s: %w", path, err)
		}
		switch hidden := name != "." && strings.HasPrefix(entry.Name(), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && strings.HasSuffix(name, testSuffix):
			source, err := find(filepath.Join(path, name))
			sources = append(sources, source)
			return err
		}
		return nil
	})
	if err == nil && len(sources) == 0 {
		err = Usagef("there is no *%s file in %s", testSuffix, path)
	}
	return sources, err
}
