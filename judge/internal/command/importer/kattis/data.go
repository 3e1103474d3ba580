package kattis

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/problem/casefile"
)

const (
	dataFolder   = "data"
	sampleFolder = "data/sample"
	secretFolder = "data/secret"
)

// config is a testdata.yaml, a test_group.yaml, or one case's own YAML file.
type config struct {
	OutputFlags words     `yaml:"output_validator_flags"`
	OutputArgs  words     `yaml:"output_validator_args"`
	InputFlags  yaml.Node `yaml:"input_validator_flags"`
	InputArgs   yaml.Node `yaml:"input_validator_args"`

	// Scoring in the legacy format.
	OnReject    string   `yaml:"on_reject"`
	AcceptScore *float64 `yaml:"accept_score"`
	RejectScore *float64 `yaml:"reject_score"`
	Range       words
	Grading     string
	GraderFlags words `yaml:"grader_flags"`

	// Scoring in the new format, which is not inherited.
	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	RequirePass words  `yaml:"require_pass"`

	Other others `yaml:",inline"`
}

func (c *config) inherit(parent config) {
	c.OutputArgs = firstGiven(c.OutputArgs, c.OutputFlags, parent.OutputArgs)
	for _, args := range []yaml.Node{c.InputFlags, parent.InputArgs} {
		if c.InputArgs.IsZero() {
			c.InputArgs = args
		}
	}
	c.OnReject, c.Grading = cmp.Or(c.OnReject, parent.OnReject), cmp.Or(c.Grading, parent.Grading)
	c.AcceptScore, c.RejectScore = cmp.Or(c.AcceptScore, parent.AcceptScore), cmp.Or(c.RejectScore, parent.RejectScore)
	c.Range, c.GraderFlags = firstGiven(c.Range, parent.Range), firstGiven(c.GraderFlags, parent.GraderFlags)
}

// folder is a folder under data/, with the settings that hold in it.
type folder struct {
	config
	path       string
	configured bool // it has a settings file of its own
	cases      []testCase
	folders    []*folder // those with a case somewhere inside
}

type testCase struct {
	config
	stem string // its path without .in
}

// all lists the cases at any depth.
func (f *folder) all() []testCase {
	cases := append([]testCase(nil), f.cases...)
	for _, inner := range f.folders {
		cases = append(cases, inner.all()...)
	}
	return cases
}

// data is the part of data/ that solutions are judged on.
type data struct {
	top            config
	sample, secret *folder
}

func (d data) all() []testCase { return append(d.sample.all(), d.secret.all()...) }

func (r *reader) readData() (d data, err error) {
	if d.top, _, err = r.readConfig(config{}, dataFolder+"/test_group.yaml", dataFolder+"/testdata.yaml"); err != nil {
		return d, err
	}
	if d.sample, err = r.readFolder(sampleFolder, d.top); err != nil {
		return d, err
	}
	if d.secret, err = r.readFolder(secretFolder, d.top); err != nil {
		return d, err
	}
	switch {
	case len(d.all()) == 0:
		return d, errors.New("there is no case in data/sample/ or data/secret/; if the package generates its cases, do that with its own tools first")
	case len(d.secret.all()) == 0:
		r.Note("there is no case in data/secret/, so only the samples are judged")
	}
	return d, nil
}

func (r *reader) readFolder(name string, parent config) (_ *folder, err error) {
	f := &folder{path: name}
	if f.config, f.configured, err = r.readConfig(parent, name+"/test_group.yaml", name+"/testdata.yaml"); err != nil {
		return nil, err
	}
	for _, entry := range r.entries(name) {
		stem, isInput := strings.CutSuffix(entry, ".in")
		switch {
		case r.IsFolder(entry) && path.Ext(entry) == ".files":
			r.Note("a case's .files/ folder is not given to solutions, which may then fail on it")
		case r.IsFolder(entry):
			inner, err := r.readFolder(entry, f.config)
			if err != nil {
				return nil, err
			}
			if len(inner.cases)+len(inner.folders) > 0 {
				f.folders = append(f.folders, inner)
			}
		case isInput:
			c := testCase{stem: stem}
			if c.config, _, err = r.readConfig(f.config, stem+".yaml"); err != nil {
				return nil, err
			}
			f.cases = append(f.cases, c)
		}
	}
	return f, nil
}

// readConfig reads the first of files that exists.
func (r *reader) readConfig(parent config, files ...string) (c config, found bool, err error) {
	for _, file := range files {
		if found = r.IsFile(file); found {
			err = r.decode(file, &c)
			r.noteOthers("the YAML files in data/", c.Other)
			break
		}
	}
	c.inherit(parent)
	return c, found, err
}

// addCases puts the cases of data/secret/ under hidden/, where each group needs a folder.
func (r *reader) addCases(d data) {
	for _, c := range d.sample.all() {
		r.addCase("sample", sampleFolder, c)
	}
	var grouped map[string]bool
	if r.is("scoring") {
		grouped = r.addGroups(d)
	}
	r.noteVerdictRules(d)
	for _, c := range d.secret.all() {
		if !grouped[c.stem] {
			r.addCase("hidden", secretFolder, c)
		}
	}
	var stems []string
	for _, c := range d.all() {
		stems = append(stems, c.stem)
	}
	slices.Sort(stems)
	r.reordered = !slices.IsSortedFunc(stems, casefile.CompareNatural)
}

// addCase moves a case from under one folder to under another.
func (r *reader) addCase(to, from string, c testCase) {
	r.AddCase(to+strings.TrimPrefix(c.stem, from), c.stem+".in", c.stem+".ans")
}
