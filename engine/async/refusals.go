package async

import "errors"

// ErrPotential refuses a step in async mode while there is a potential.
var ErrPotential = errors.New("async mode takes no potential, as its workers never see all bodies at one moment")
