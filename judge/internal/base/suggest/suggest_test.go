package suggest

import "testing"

func TestRemedy(t *testing.T) {
	known := []string{"time_limit", "memory_limit", "title"}
	for name, want := range map[string]string{
		"timelimit":  `did you mean "time_limit"?`,
		"TIME-LIMIT": `did you mean "time_limit"?`,
		"memory":     `did you mean "memory_limit"?`,
		"x":          "choose from time_limit, memory_limit, title",
		"difficulty": "choose from time_limit, memory_limit, title",
	} {
		if got := Remedy(name, known); got != want {
			t.Errorf("Remedy(%q) = %q, want %q", name, got, want)
		}
	}
}
