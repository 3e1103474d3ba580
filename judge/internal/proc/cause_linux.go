package proc

// InheritedCause is Outcome.Inherited for a program that the judge ran without a supervisor, and that failed.
func InheritedCause() error { return findTightLimits().blame(Limits{}, Outcome{ExitCode: 1}) }
