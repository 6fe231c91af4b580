package camera

// Turn swings the view, while the camera stays where it is, by angles in radians: to the right, and up.
func (c Camera) Turn(right, up float64) Camera {
	back := c.Orbit(-right, -up).View(1).Back
	if target := c.Position.AddScaled(back, -c.Distance()); target.InRange() {
		c.Target = target
	}
	return c
}

// Fly moves the camera and its target along the axes of the view, by multiples of the distance between them.
func (c Camera) Fly(right, up, forward float64) Camera {
	view := c.View(1)
	return c.Shift(view.Right.Scale(right).AddScaled(view.Up, up).AddScaled(view.Back, -forward).Scale(c.Distance()))
}
