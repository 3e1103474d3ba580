package atomicfile

import "os"

// syncFiles opens the files for writing, since Windows syncs no others.
func syncFiles(paths []string) error { return withEachFile(paths, os.O_WRONLY, syncFile) }
