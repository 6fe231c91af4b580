version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - nilnesserr
    - nolintlint
    - unconvert
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # What goes to a terminal has nowhere else to go; files are written through checked buffers.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # ST1005 forbids an error that ends in "did you mean ...?".
      checks: [all, -ST1005]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
