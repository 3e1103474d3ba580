package proc

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// roomForFiles is how many bytes the named files may take in a sandbox, on top of the cap on its scratch folder.
func (c *Command) roomForFiles() (room int64, err error) {
	if c.Files.Output != "" {
		room = min(cmp.Or(c.Limits.Output, maxNamedFile), maxNamedFile)
	}
	if c.Files.Input == "" || c.Stdin == nil {
		return room, nil
	}
	info, err := c.Stdin.Stat()
	if err != nil {
		return 0, err
	}
	if info.Size() > maxNamedFile {
		return 0, fmt.Errorf("the input is over %d GiB, the most that the file %s may hold", maxNamedFile>>30, c.Files.Input)
	}
	return room + info.Size(), nil
}

// moveStdinToFile makes the input file from the stdin among files, and returns the others.
func (s *server) moveStdinToFile(named NamedFiles, files []int) ([]int, error) {
	var stdin *os.File
	if len(files) == maxFiles {
		stdin, files = os.NewFile(uintptr(files[maxFiles-1]), "input"), files[:maxFiles-1]
		defer stdin.Close()
	}
	return files, named.placeInput(s.scratch.Path, stdin)
}

// takeOutputFile opens the output file for the judge, which can then read it after the scratch folder is emptied.
func (m *monitor) takeOutputFile() (*os.File, FileKind, error) {
	file, kind, err := m.named.openOutput(m.scratch.Path)
	if m.named.outputOver(m.scratch.Path, m.limits.Output) {
		m.exceeded = OutputLimit
	}
	if err == nil && m.exceeded == "" {
		err = m.outputCutShort()
	}
	return file, kind, err
}

// outputCutShort returns an error if the machine had no room for all of the output file.
// Few programs notice that a write has failed, so the verdict would be a WA.
func (m *monitor) outputCutShort() error {
	if most := hardLimit(unix.RLIMIT_FSIZE); most < maxNamedFile && m.named.outputOver(m.scratch.Path, int64(most)-1) {
		return &os.PathError{Op: "write", Path: m.named.Output, Err: unix.EFBIG}
	}
	if m.scratch.DiskFull() {
		return errors.New("there is no room for the output file; set TMPDIR to a folder with free space")
	}
	return nil
}
