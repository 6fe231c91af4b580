package command

import (
	"cmp"
	"fmt"
	"image"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/viewer"
	"rubble/engine/frame"
	"rubble/scripting/scenario"
)

// offscreen draws a run apart from any window, which may skip frames and change its size.
type offscreen struct {
	*viewer.Offscreen
	frame frame.Frame // reused
}

// openOffscreen must be called before the scenario opens. It may fail, and the driver's threads must not inherit
// the core that a worker is pinned to.
func (o *outputs) openOffscreen(wanted *output.File, run *RunOptions) error {
	screen, err := viewer.NewOffscreen(run.Width, run.Height)
	if err != nil {
		return fmt.Errorf("cannot draw %s: %w", wanted.Path, err)
	}
	o.offscreen, run.Options.Pictured = &offscreen{Offscreen: screen}, true
	return nil
}

func (o *offscreen) picture(s *scenario.Scenario) (image.Image, error) {
	s.Draw(&o.frame)
	return o.Picture(&o.frame)
}

// remember lets a frame that is not drawn leave its trails in a later picture.
func (o *offscreen) remember(s *scenario.Scenario) {
	if s.Look().Trails > 0 || o.frame.Look.Trails > 0 {
		s.Draw(&o.frame)
		o.Remember(&o.frame)
	}
}

// videoStream is the stream of --video.
type videoStream struct {
	file      *output.File
	offscreen *offscreen
	rate      float64      // 0 to go by the scenario's pace
	video     output.Video // from the first picture on
}

func (f *videoStream) Take(s *scenario.Scenario) error {
	picture, err := f.offscreen.picture(s)
	if err != nil {
		return fmt.Errorf("cannot draw %s: %w", f.file.Path, err)
	}
	if f.video == nil {
		const slowest, fastest = 1, 60
		rate := cmp.Or(f.rate, min(max(1/s.StepSeconds(), slowest), fastest))
		if f.video, err = output.BeginVideo(f.file, picture.Bounds().Size(), rate); err != nil {
			return err
		}
	}
	return f.video.Add(picture.(*image.RGBA))
}

func (f *videoStream) End(s *scenario.Scenario) error {
	if f.video == nil {
		if err := f.Take(s); err != nil {
			return err
		}
	}
	return f.video.Commit()
}

func (f *videoStream) Discard() {
	if f.video != nil {
		f.video.Discard()
	}
}
