package proc

import "fmt"

// Probe reports what isolation this machine offers, found by trying it.
func Probe() Support {
	s, err := Start(&Sandbox{})
	if err != nil {
		return Support{Level: None, Missing: []string{fmt.Sprintf("No program can be run: %v.", err)}}
	}
	defer s.Close()
	return s.Support()
}

// Support reports what this supervisor really got.
func (s *Supervisor) Support() Support { return s.support }
