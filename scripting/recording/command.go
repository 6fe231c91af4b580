package recording

import (
	"encoding/json"
	"fmt"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// forms gives each command its name in the file, and says under which keys its fields go. A new command needs only a row.
var forms = []form{
	formOf("pause", func(*frame.TogglePause) keys { return keys{} }),
	formOf("step", func(*frame.StepOnce) keys { return keys{} }),
	formOf("seek_time", func(c *frame.SeekTime) keys { return keys{Time: &c.Time} }),
	formOf("seek_frame", func(c *frame.SeekFrame) keys { return keys{Number: &c.By} }),
	formOf("restart", func(*frame.Restart) keys { return keys{} }),
	formOf("save", func(*frame.SaveParams) keys { return keys{} }),
	formOf("save_checkpoint", func(*frame.SaveCheckpoint) keys { return keys{} }),
	formOf("load_checkpoint", func(*frame.LoadCheckpoint) keys { return keys{} }),
	formOf("key", func(c *frame.Key) keys { return keys{Name: &c.Name, Down: &c.Down} }),
	formOf("click", func(c *frame.Click) keys { return keys{Point: (*vector)(&c.From), Vector: (*vector)(&c.Dir)} }),
	formOf("pointer", func(c *frame.Pointer) keys {
		return keys{Point: (*vector)(&c.From), Vector: (*vector)(&c.Dir), Down: &c.Down}
	}),
	formOf("script_drag", func(c *frame.ScriptDrag) keys {
		return keys{Name: &c.Phase, Point: (*vector)(&c.From), Vector: (*vector)(&c.Dir)}
	}),
	formOf("edit", func(c *frame.EditBody) keys { return keys{Body: &c.Body, Name: &c.Field, Text: &c.Value} }),
	formOf("camera", func(c *frame.MoveCamera) keys {
		return keys{Point: (*vector)(&c.Camera.Position), Vector: (*vector)(&c.Camera.Target), Body: &c.Camera.Follow}
	}),
	formOf("hold", func(c *frame.HoldWorker) keys { return keys{Name: &c.Worker} }),
	formOf("advance", func(c *frame.AdvanceWorker) keys { return keys{Name: &c.Worker} }),
	formOf("release", func(c *frame.ReleaseWorker) keys { return keys{Name: &c.Worker} }),
	formOf("break_deadlock", func(*frame.BreakDeadlock) keys { return keys{} }),
	formOf("watch", func(c *frame.Watch) keys { return keys{Name: &c.Subject, Text: &c.Schedule} }),
	formOf("hold_threads", func(c *frame.HoldThreads) keys { return keys{Down: &c.On} }),
	formOf("step_thread", func(c *frame.StepThread) keys { return keys{Name: &c.Thread, Number: &c.Way} }),
	formOf("seek", func(c *frame.SeekStep) keys { return keys{Number: &c.By} }),
	formOf("play", func(c *frame.PlayOrder) keys { return keys{Down: &c.On} }),
	formOf("set", func(c *frame.SetControl) keys { return keys{Name: &c.Name, Text: &c.Value} }),
	formOf("compare", func(c *frame.Compare) keys { return keys{Name: &c.Name, Text: &c.Values} }),
	formOf("reset", func(c *frame.ResetControl) keys { return keys{Name: &c.Name} }),
	formOf("evaluate", func(c *frame.Evaluate) keys { return keys{Text: &c.Line} }),
	formOf("select", func(c *frame.Select) keys { return keys{Body: &c.Body} }),
	formOf("follow", func(c *frame.Follow) keys { return keys{Body: &c.Body} }),
	formOf("grab", func(c *frame.Grab) keys { return keys{Body: &c.Body} }),
	formOf("drag", func(c *frame.Drag) keys { return keys{Point: (*vector)(&c.To)} }),
	formOf("throw", func(c *frame.Throw) keys { return keys{Vector: (*vector)(&c.Velocity)} }),
	formOf("open", func(c *frame.Open) keys { return keys{Name: &c.Name} }),
	formOf("time_scale", func(c *frame.SetTimeScale) keys { return keys{Multiple: &c.Scale} }),
}

// keys points at a command's fields, so that the file does not depend on their names in Go.
type keys struct {
	Do       string    `json:"do"`
	Name     *string   `json:"name,omitempty"`
	Text     *string   `json:"text,omitempty"`
	Down     *bool     `json:"down,omitempty"`
	Body     *world.ID `json:"body,omitempty"`
	Point    *vector   `json:"point,omitempty"`
	Vector   *vector   `json:"vector,omitempty"`
	Multiple *float64  `json:"multiple,omitempty"`
	Time     *float64  `json:"time,omitempty"`
	Number   *int      `json:"number,omitempty"`
}

// form is how one type of command is written and read.
type form struct {
	do    string
	write func(frame.Command) (k keys, isOfType bool)
	read  func(data []byte) (frame.Command, error)
}

func formOf[C frame.Command](do string, keysOf func(*C) keys) form {
	write := func(command frame.Command) (keys, bool) {
		c, isOfType := command.(C)
		k := keysOf(&c)
		k.Do = do
		return k, isOfType
	}
	read := func(data []byte) (frame.Command, error) {
		var c C
		err := json.Unmarshal(data, new(keysOf(&c)))
		return c, err
	}
	return form{do, write, read}
}

// Commands is a list that can be written as JSON.
type Commands []frame.Command

// MarshalJSON implements json.Marshaler.
func (c Commands) MarshalJSON() ([]byte, error) {
	written := make([]keys, len(c))
	for i, command := range c {
		if !slices.ContainsFunc(forms, func(f form) (is bool) { written[i], is = f.write(command); return is }) {
			return nil, fmt.Errorf("a %T cannot be recorded", command)
		}
	}
	return json.Marshal(written)
}

// UnmarshalJSON implements json.Unmarshaler.
func (c *Commands) UnmarshalJSON(data []byte) error {
	var list []json.RawMessage
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	for _, text := range list {
		var k keys
		if err := json.Unmarshal(text, &k); err != nil {
			return err
		}
		at := slices.IndexFunc(forms, func(f form) bool { return f.do == k.Do })
		if at < 0 {
			return fmt.Errorf("there is no command %.40q", k.Do)
		}
		command, err := forms[at].read(text)
		if err != nil {
			return err
		}
		*c = append(*c, command)
	}
	return nil
}

// vector is written as a text, "x y z", as JSON has no numbers that are not finite.
type vector world.Vec3

func (v *vector) MarshalText() ([]byte, error) { return fmt.Append(nil, v.X, v.Y, v.Z), nil }

func (v *vector) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanln(string(text), &v.X, &v.Y, &v.Z); err != nil {
		return fmt.Errorf("%.80q is not a vector", text)
	}
	return nil
}
