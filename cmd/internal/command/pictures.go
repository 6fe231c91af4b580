package command

import (
	"fmt"
	"image"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/viewer"
	"rubble/engine/frame"
	"rubble/scripting/scenario"
)

// studio draws a run apart from any window, which may skip frames and change its size.
type studio struct {
	*viewer.Offscreen
	frame frame.Frame // reused
}

// openStudio comes before the scenario: it may fail, and the driver's threads must not inherit a worker's core.
func (o *outputs) openStudio(wanted *output.File, run *RunOptions) error {
	screen, err := viewer.NewOffscreen(run.Width, run.Height)
	if err != nil {
		return fmt.Errorf("cannot draw %s: %w", wanted.Path, err)
	}
	o.studio, run.Options.Pictured = &studio{Offscreen: screen}, true
	return nil
}

func (st *studio) picture(s *scenario.Scenario) (image.Image, error) {
	s.Draw(&st.frame)
	return st.Picture(&st.frame)
}

// remember lets a frame that is not drawn leave its trails in a later picture.
func (st *studio) remember(s *scenario.Scenario) {
	if s.Look().Trails > 0 || st.frame.Look.Trails > 0 {
		s.Draw(&st.frame)
		st.Remember(&st.frame)
	}
}

// film is the stream of --video.
type film struct {
	file   *output.File
	studio *studio
	rate   float64      // 0 to go by the scenario's dt
	video  output.Video // from the first picture on
}

func (f *film) Take(s *scenario.Scenario) error {
	picture, err := f.studio.picture(s)
	if err != nil {
		return fmt.Errorf("cannot draw %s: %w", f.file.Path, err)
	}
	if f.video == nil {
		if f.rate == 0 {
			const slowest, fastest = 1, 60 // dt need not be in seconds
			f.rate = min(max(1/s.Sim().Settings().Space.Dt, slowest), fastest)
		}
		if f.video, err = output.BeginVideo(f.file, picture.Bounds().Size(), f.rate); err != nil {
			return err
		}
	}
	return f.video.Add(picture.(*image.RGBA))
}

func (f *film) End(s *scenario.Scenario) error {
	if f.video == nil {
		if err := f.Take(s); err != nil {
			return err
		}
	}
	return f.video.Commit()
}

func (f *film) Discard() {
	if f.video != nil {
		f.video.Discard()
	}
}
