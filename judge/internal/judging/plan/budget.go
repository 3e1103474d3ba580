package plan

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
)

const (
	// problemBytes is for the inputs and answers of all groups. It leaves some of 10 MB for other cases.
	problemBytes = 9_400_000
	// folderFiles is the most cases in one folder, unless more are needed to reach every bound.
	folderFiles = 13
)

// share is a folder's part of problemBytes.
type share struct {
	bytes int
	// hasTwin says that another folder may have the same maximal sizes, and so would get the same patterned inputs.
	hasTwin bool
}

// shareOf divides problemBytes equally among the default groups, except that one with small bounds leaves what it
// cannot use to the others. It does not look at the plan, so that no entry's cases depend on another entry.
func shareOf(p *harness.Problem, scope inputs.Scope) share {
	groups := defaultGroups(p)
	if len(groups) == 1 || p.Format == nil {
		return share{problemBytes / len(groups), scope.Where != "" || !slices.Contains(groups, scope.Group)}
	}
	var needs []need
	for _, group := range groups {
		needs = append(needs, needOf(p, group))
	}
	slices.SortStableFunc(needs, func(a, b need) int { return cmp.Compare(a.bytes, b.bytes) })
	left := problemBytes
	for i, n := range needs {
		bytes := min(n.bytes, left/(len(needs)-i))
		if n.group == scope.Group {
			isTwin := func(other need) bool { return other.group != n.group && other.sizes == n.sizes }
			return share{bytes, scope.Where != "" || slices.ContainsFunc(needs, isTwin)}
		}
		left -= bytes
	}
	return share{problemBytes / len(groups), true}
}

// need is a guess at how many bytes a group could use.
type need struct {
	group string
	bytes int
	sizes string // of its largest sub-case
}

func needOf(p *harness.Problem, group string) need {
	const forSmallCases, perByteOfMaximal = 800_000, folderFiles
	n := need{group: group, bytes: problemBytes}
	generator, err := gen.New(p.Format.Group(group))
	if err != nil {
		return n // the group's own cases report this
	}
	input, err := generator.Generate(gen.Request{Max: true, Bytes: problemBytes / perByteOfMaximal, Style: styled(gen.Random)})
	if err == nil {
		n.bytes, n.sizes = forSmallCases+perByteOfMaximal*len(input.Text), input.Largest
	}
	return n
}

// caseSet is the cases of a folder so far, and what they have left of its share.
type caseSet struct {
	folder string
	share
	bytesLeft int
	inputs    map[string][]byte // by the name within the folder
	digests   map[[sha256.Size]byte]bool
}

func newCaseSet(folder string, s share) *caseSet {
	return &caseSet{folder, s, s.bytes, map[string][]byte{}, map[[sha256.Size]byte]bool{}}
}

// add adds a case whose input and answer have so many bytes, unless another has the same input.
func (c *caseSet) add(name string, input []byte, bytes int) {
	if digest := sha256.Sum256(input); !c.digests[digest] {
		c.digests[digest], c.inputs[name] = true, input
		c.bytesLeft -= bytes
	}
}

func (c *caseSet) filesLeft() int { return folderFiles - len(c.inputs) }
