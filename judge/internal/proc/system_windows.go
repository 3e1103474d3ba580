package proc

import "os"

// systemEnvironment keeps PATH, by which programs here find their libraries.
func systemEnvironment() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "SystemRoot=" + os.Getenv("SystemRoot")}
}

func tempVariables() []string { return []string{"TMPDIR", "TEMP", "TMP"} }
