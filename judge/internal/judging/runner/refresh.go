package runner

// Refresh forgets the trials of toolchains, which may since have been broken or mended.
func (r *Runner) Refresh() { r.trials.Clear() }
