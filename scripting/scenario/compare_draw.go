package scenario

import (
	"slices"
	"strings"

	"rubble/engine/frame"
)

// labelFor tells a run of a comparison by the value that it has now.
func (s *session) labelFor(name string) string {
	if p, known := s.loader.Tuning.Params[name]; known {
		return name + " = " + p.Value.String()
	}
	return name + " = " + s.loader.Tuning.Set[name]
}

// drawCopies adds them to the frame of the first run.
func (s *Scenario) drawCopies(f *frame.Frame) {
	copies := s.compared.all()
	f.Compared, f.Label, f.Copies = s.compared.name, "", slices.Grow(f.Copies[:0], len(copies))[:len(copies)]
	if len(copies) == 0 {
		return
	}
	f.Label, f.Energy.Copies = s.session.labelFor(f.Compared), make([][]frame.Sample, len(copies))
	for i, other := range copies {
		own, shift := &f.Copies[i], s.session.firstID-other.session.firstID
		other.session.draw(own, other.session.run.Camera)
		own.Label, own.Opened, f.Energy.Copies[i] = other.session.labelFor(f.Compared), f.Opened, own.Energy.Samples
		for at := range own.Bodies {
			own.Bodies[at].ID += shift
		}
		own.Selected.ID = shiftedID(own.Selected.ID, shift)
		for _, plot := range own.Plots {
			addCopy(f, i, plot)
		}
		if own.Error != "" && !strings.Contains(f.Error, own.Error) {
			f.Error = strings.TrimSpace(f.Error + "\n" + own.Label + ": " + own.Error)
		}
	}
}

func addCopy(f *frame.Frame, index int, plot frame.Plot) {
	at := slices.IndexFunc(f.Plots, func(first frame.Plot) bool { return first.Name == plot.Name })
	if at < 0 {
		at, f.Plots = len(f.Plots), append(f.Plots, frame.Plot{Name: plot.Name, Axes: plot.Axes})
	}
	if f.Plots[at].Copies == nil {
		f.Plots[at].Copies = make([][]frame.Sample, len(f.Copies))
	}
	f.Plots[at].Copies[index] = plot.Samples
}
