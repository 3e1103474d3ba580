package proc

import "io/fs"

// noFollow is not needed, since no process of a job is left to put a link in place of a file.
const noFollow = 0

// hasOtherNames cannot tell without opening the file. With no isolation, a program could copy the other file anyway.
func hasOtherNames(fs.FileInfo) bool { return false }
