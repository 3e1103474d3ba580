package kattis

import (
	"cmp"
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
	// Arguments for the validators. The legacy format calls them flags; inherit moves those into the Args fields.
	OutputFlags legacyFlags `yaml:"output_validator_flags"`
	OutputArgs  words       `yaml:"output_validator_args"`
	InputFlags  yaml.Node   `yaml:"input_validator_flags"`
	InputArgs   yaml.Node   `yaml:"input_validator_args"`

	// Scoring in the legacy format.
	OnReject    string  `yaml:"on_reject"`
	AcceptScore *number `yaml:"accept_score"`
	RejectScore *number `yaml:"reject_score"`
	Range       words
	Grading     string
	GraderFlags words `yaml:"grader_flags"`

	// Scoring in the new format, which is not inherited.
	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	RequirePass words  `yaml:"require_pass"`

	// Drafts of the new format have those three keys in a section; readConfig moves them out.
	Scoring struct {
		Score, Aggregation string
		RequirePass        words       `yaml:"require_pass"`
		Unknown            unknownKeys `yaml:",inline"`
	}

	Unknown unknownKeys `yaml:",inline"`
}

// legacyFlags are a validator's arguments, which YAML may give as words or as {name: v, flags: words}.
// The name does not matter, since only a package with one output validator is imported.
type legacyFlags struct{ Flags words }

func (f *legacyFlags) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return node.Decode(&f.Flags)
	}
	type plain legacyFlags // without this method
	return node.Decode((*plain)(f))
}

// inherit fills in the settings that c does not give from those of the folder around it.
func (c *config) inherit(parent config) {
	c.OutputArgs = firstGiven(c.OutputArgs, c.OutputFlags.Flags, parent.OutputArgs)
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

// allCases lists the cases in f and in the folders below it.
func (f *folder) allCases() []testCase {
	cases := slices.Clone(f.cases)
	for _, inner := range f.folders {
		cases = append(cases, inner.allCases()...)
	}
	return cases
}

// allCases lists the samples and the secret cases.
func (r *reader) allCases() []testCase { return append(r.sample.allCases(), r.secret.allCases()...) }

// readData reads the part of data/ that solutions are judged on.
func (r *reader) readData() {
	r.top = r.readConfig(r.configFile(dataFolder), config{})
	r.sample, r.secret = r.readFolder(sampleFolder, r.top), r.readFolder(secretFolder, r.top)
	switch {
	case len(r.allCases()) == 0:
		r.Refuse("there is no case in data/sample/ or data/secret/; if the package generates its cases, do that with its own tools first")
	case len(r.secret.allCases()) == 0:
		r.Note("there is no case in data/secret/, so only the samples are judged")
	}
}

func (r *reader) readFolder(name string, parent config) *folder {
	file := r.configFile(name)
	f := &folder{config: r.readConfig(file, parent), path: name, configured: r.IsFile(file)}
	for _, entry := range r.entries(name) {
		stem, isInput := strings.CutSuffix(entry, ".in")
		switch {
		case r.IsFolder(entry) && path.Ext(entry) == ".files":
			r.Note("a case's .files/ folder is not given to solutions, which may then fail on it")
		case r.IsFolder(entry):
			if inner := r.readFolder(entry, f.config); len(inner.cases)+len(inner.folders) > 0 {
				f.folders = append(f.folders, inner)
			}
		case isInput:
			f.cases = append(f.cases, testCase{r.readConfig(stem+".yaml", f.config), stem})
		}
	}
	return f
}

// configFile returns the path of a folder's settings file, which need not exist. Each format has its own name for it.
func (r *reader) configFile(folder string) string {
	if file := folder + "/test_group.yaml"; r.IsFile(file) {
		return file
	}
	return folder + "/testdata.yaml"
}

// readConfig returns the settings in file, if it exists, completed by those of parent.
func (r *reader) readConfig(file string, parent config) config {
	var c config
	r.decode(file, &c)
	r.noteUnknown("the YAML files in data/", c.Unknown)
	r.noteUnknown("scoring in the YAML files in data/", c.Scoring.Unknown)
	c.MaxScore, c.Aggregation = cmp.Or(c.MaxScore, c.Scoring.Score), cmp.Or(c.Aggregation, c.Scoring.Aggregation)
	c.RequirePass = firstGiven(c.RequirePass, c.Scoring.RequirePass)
	c.inherit(parent)
	return c
}

// addCases puts the samples under sample/ and the secret cases under hidden/, or hidden/GROUP/ in a scoring problem.
func (r *reader) addCases() {
	r.addCasesOf(r.sample, "sample")
	if r.hasType("scoring") {
		r.addGroups()
	} else {
		r.addCasesOf(r.secret, "hidden")
	}
	r.noteVerdictRules()
	var stems []string
	for _, c := range r.allCases() {
		stems = append(stems, c.stem)
	}
	slices.Sort(stems)
	r.reordered = !slices.IsSortedFunc(stems, casefile.CompareNatural)
}

// addCasesOf adds the cases of f under the folder to. For data/secret and "hidden", data/secret/a/1 becomes hidden/a/1.
func (r *reader) addCasesOf(f *folder, to string) {
	for _, c := range f.allCases() {
		name := to + strings.TrimPrefix(c.stem, f.path)
		r.AddCase(name, c.stem+".in", c.stem+".ans")
		r.formatNames[name] = strings.TrimPrefix(c.stem, dataFolder+"/")
	}
}
