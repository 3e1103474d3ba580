package language

import (
	"strings"
	"testing"
)

func FuzzReadSanitizerReport(f *testing.F) {
	f.Add("/own/a.c:1:2: runtime error: division by zero\n    #0 /own/a.c:1\n")
	f.Add("\nError: bad.\n\nObjects involved\n==1==ERROR: AddressSanitizer: ABRT on 0x1\n    #0 /lib/b.h:2\n    #1 /own/c.h:3\n    #2 /own/a.c:4\n")
	f.Fuzz(func(t *testing.T, stderr string) {
		crash, caller := ReadSanitizerReport(stderr, "/own/a.c", func(path string) bool { return strings.HasPrefix(path, "/own/") })
		if crash != nil && crash.Place != "" && !strings.Contains(stderr, "/own/") || caller != "" && caller == crash.Place {
			t.Errorf("got %+v, called from %q", crash, caller)
		}
	})
}
