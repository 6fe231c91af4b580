package sim

import "rubble/engine/physics/broad"

// CrowdError is the error of a step in which too many bodies overlap. That step has missed hits.
type CrowdError = broad.CrowdError
