package recording

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// Command is a frame.Command that can be written as JSON.
type Command struct{ frame.Command }

// written has a field for whatever any command holds, so that the file does not depend on names in Go.
type written struct {
	Do       string   `json:"do"`
	Name     string   `json:"name,omitempty"`
	Text     string   `json:"text,omitempty"`
	Down     bool     `json:"down,omitempty"`
	Body     world.ID `json:"body,omitempty"`
	Point    *vector  `json:"point,omitempty"`
	Vector   *vector  `json:"vector,omitempty"`
	Multiple float64  `json:"multiple,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (c Command) MarshalJSON() ([]byte, error) {
	var w written
	switch c := c.Command.(type) {
	case frame.TogglePause:
		w = written{Do: "pause"}
	case frame.StepOnce:
		w = written{Do: "step"}
	case frame.Restart:
		w = written{Do: "restart"}
	case frame.Key:
		w = written{Do: "key", Name: c.Name, Down: c.Down}
	case frame.Click:
		w = written{Do: "click", Point: new(vector(c.From)), Vector: new(vector(c.Dir))}
	case frame.MoveCamera:
		w = written{Do: "camera", Point: new(vector(c.Camera.Position)), Vector: new(vector(c.Camera.Target)), Body: c.Camera.Follow}
	case frame.HoldWorker:
		w = written{Do: "hold", Name: c.Worker}
	case frame.AdvanceWorker:
		w = written{Do: "advance", Name: c.Worker}
	case frame.ReleaseWorker:
		w = written{Do: "release", Name: c.Worker}
	case frame.SetControl:
		w = written{Do: "set", Name: c.Name, Text: c.Value}
	case frame.ResetControl:
		w = written{Do: "reset", Name: c.Name}
	case frame.SaveParams:
		w = written{Do: "save"}
	case frame.Evaluate:
		w = written{Do: "evaluate", Text: c.Line}
	case frame.Select:
		w = written{Do: "select", Body: c.Body}
	case frame.Follow:
		w = written{Do: "follow", Body: c.Body}
	case frame.Grab:
		w = written{Do: "grab", Body: c.Body}
	case frame.Drag:
		w = written{Do: "drag", Point: new(vector(c.To))}
	case frame.Throw:
		w = written{Do: "throw", Vector: new(vector(c.Velocity))}
	case frame.Open:
		w = written{Do: "open", Name: c.Name}
	case frame.SetTimeScale:
		w = written{Do: "time_scale", Multiple: c.Scale}
	default:
		return nil, fmt.Errorf("a %T cannot be recorded", c)
	}
	return json.Marshal(w)
}

// UnmarshalJSON implements json.Unmarshaler.
func (c *Command) UnmarshalJSON(data []byte) error {
	var w written
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	if c.Command = w.command(); c.Command == nil {
		return fmt.Errorf("there is no command %.40q", w.Do)
	}
	return nil
}

func (w *written) command() frame.Command {
	switch w.Do {
	case "pause":
		return frame.TogglePause{}
	case "step":
		return frame.StepOnce{}
	case "restart":
		return frame.Restart{}
	case "key":
		return frame.Key{Name: w.Name, Down: w.Down}
	case "click":
		return frame.Click{From: w.Point.orZero(), Dir: w.Vector.orZero()}
	case "camera":
		return frame.MoveCamera{Camera: frame.Camera{Position: w.Point.orZero(), Target: w.Vector.orZero(), Follow: w.Body}}
	case "hold":
		return frame.HoldWorker{Worker: w.Name}
	case "advance":
		return frame.AdvanceWorker{Worker: w.Name}
	case "release":
		return frame.ReleaseWorker{Worker: w.Name}
	case "set":
		return frame.SetControl{Name: w.Name, Value: w.Text}
	case "reset":
		return frame.ResetControl{Name: w.Name}
	case "save":
		return frame.SaveParams{}
	case "evaluate":
		return frame.Evaluate{Line: w.Text}
	case "select":
		return frame.Select{Body: w.Body}
	case "follow":
		return frame.Follow{Body: w.Body}
	case "grab":
		return frame.Grab{Body: w.Body}
	case "drag":
		return frame.Drag{To: w.Point.orZero()}
	case "throw":
		return frame.Throw{Velocity: w.Vector.orZero()}
	case "open":
		return frame.Open{Name: w.Name}
	case "time_scale":
		return frame.SetTimeScale{Scale: w.Multiple}
	}
	return nil
}

// vector is written as a text, "x y z", as JSON has no numbers that are not finite.
type vector world.Vec3

func (v *vector) orZero() world.Vec3 {
	if v == nil {
		return world.Vec3{}
	}
	return world.Vec3(*v)
}

func (v *vector) MarshalText() ([]byte, error) { return fmt.Append(nil, v.X, v.Y, v.Z), nil }

func (v *vector) UnmarshalText(text []byte) error {
	parts := strings.SplitN(string(text), " ", 3)
	for i, into := range []*float64{&v.X, &v.Y, &v.Z} {
		var err error
		if len(parts) == 3 {
			*into, err = strconv.ParseFloat(parts[i], 64)
		}
		if len(parts) != 3 || err != nil {
			return fmt.Errorf("%.80q is not a vector", text)
		}
	}
	return nil
}
