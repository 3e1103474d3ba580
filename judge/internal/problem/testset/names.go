package testset

import (
	"encoding/xml"
	"errors"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/protocol"
)

// KeptFile is where, in its folder, an imported problem keeps its problem.xml.
const KeptFile = "original/problem.xml"

// Names are Polygon's own names for a problem's testset and groups. They are zero for any other problem.
type Names struct {
	Testset string
	Folders map[string]string // from a folder under hidden/ to its group, which is "" if the judge made the folder up
	Samples map[string]string // from the name of a sample case to its group
}

// ReadNames reads them from the content of a problem.xml.
func ReadNames(content []byte) (Names, error) {
	var problem struct {
		Sets []Set `xml:"judging>testset"`
	}
	if err := xml.Unmarshal(content, &problem); err != nil {
		return Names{}, err
	}
	if len(problem.Sets) == 0 {
		return Names{}, errors.New("it has no testset")
	}
	set := problem.Sets[Main(problem.Sets)]
	names := Names{Testset: set.Name, Folders: map[string]string{}, Samples: map[string]string{}}
	for _, folder := range set.Folders() {
		names.Folders[folder.Name] = folder.Tests[0].Group
	}
	for i, t := range set.Tests {
		if t.Sample {
			names.Samples[SampleName(i)] = t.Group
		}
	}
	return names, nil
}

// Place returns where the case of this name belongs; "" stands for an input that is no case.
// A group that did not come from Polygon goes by the name of its folder.
func (n Names) Place(caseName string) protocol.Place {
	folder := casefile.GroupOf(caseName)
	group, imported := n.Folders[folder]
	switch {
	case folder == "":
		group = n.Samples[caseName]
	case !imported:
		group = folder
	}
	return protocol.Place{Testset: n.Testset, Group: group}
}
