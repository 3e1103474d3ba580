package language

// ForDebugging returns l with its debug command in place of its compile command, or nil if it has no debug command.
func (l *Language) ForDebugging() *Language {
	debugging := *l
	switch {
	case l.debug != nil:
		debugging.Compile = *l.debug
	case l.Base.DebugCommand != nil:
		debugging.Compile = l.Base.DebugCommand(l.Compile)
	default:
		return nil
	}
	if len(debugging.Compile) == 0 {
		return nil
	}
	return &debugging
}

// checkDebug returns the first mistake in the debug command that languages.toml gives l, or nil.
func (l *Language) checkDebug() *mistake {
	if l.debug == nil || len(*l.debug) == 0 {
		return nil
	}
	switch debug := *l.debug; {
	case debug.Tool() == "" || !debug.Mentions(Source):
		return &mistake{"debug", `debug must start with a program and use {source}, as in ["cc", "-g", "-o", "{binary}", "{source}"]`}
	case l.Run.Mentions(Binary) && !debug.Mentions(Binary):
		return &mistake{"debug", "run uses {binary}, so debug must write {binary}"}
	}
	return checkCommand("debug", *l.debug)
}
