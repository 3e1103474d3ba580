package casefile

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ledgerFile lists the cases that a plan made, so that they can be told from a person's:
//
//	version 1
//	"hidden/small/random-1" INPUT-DIGEST ANSWER-DIGEST
//
// It is committed with the cases, so it may come from anyone.
const ledgerFile = ".planned"

const (
	ledgerVersion  = "version 1"
	ledgerComment  = "# `judge cases` made these cases, and may replace or remove them. Commit this file with them."
	maxLedgerBytes = 4 << 20
)

// noFile is the digest of a file that is not there.
const noFile = "-"

// digests are those of a case's input and answer, in the order of caseFiles.
type digests [2]string

// A ledger has the digests of each case by its name. After a merge that kept both sides, a case has several.
type ledger map[string][]digests

// made reports whether a plan wrote each of the files that a case has.
func (l ledger) made(name string, stored digests) bool {
	return slices.ContainsFunc(l[name], stored.within)
}

// within reports whether each file of d is either missing or the same as in whole.
func (d digests) within(whole digests) bool {
	return (d[0] == noFile || d[0] == whole[0]) && (d[1] == noFile || d[1] == whole[1])
}

func (l ledger) encode() []byte {
	content := []byte(ledgerComment + "\n" + ledgerVersion + "\n")
	for _, name := range slices.SortedFunc(maps.Keys(l), CompareNatural) {
		for _, d := range l[name] {
			content = fmt.Appendf(content, "%q %s %s\n", name, d[0], d[1])
		}
	}
	return content
}

// HasPlanned reports whether a plan has made cases in dir.
func HasPlanned(dir string) bool { return exists(filepath.Join(dir, ledgerFile)) }

// readLedger returns an empty ledger if dir has none.
func readLedger(dir string) (ledger, error) {
	file := File(filepath.Join(dir, ledgerFile))
	if !exists(file.Path) {
		return ledger{}, nil
	}
	if file.Size() > maxLedgerBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB, so the judge did not write it; delete it", file.Path, maxLedgerBytes>>20)
	}
	content, err := file.Read(false)
	if err != nil {
		return nil, err
	}
	return parseLedger(file.Path, string(content))
}

func parseLedger(path, content string) (ledger, error) {
	const remedy = "restore the file, or delete it, and the cases that equal the plan are taken back"
	conflict := regexp.MustCompile(`^(<{7}|={7}|>{7}|\|{7})`)
	record := regexp.MustCompile(`^(".*") ([0-9a-f]{32}) ([0-9a-f]{32}|-)$`)
	l, versioned := ledger{}, false
	for i, line := range strings.Split(content, "\n") {
		line = strings.TrimSpace(line)
		fail := func(format string, args ...any) (ledger, error) {
			return nil, fmt.Errorf("%s:%d: %s", path, i+1, fmt.Sprintf(format, args...))
		}
		switch fields := record.FindStringSubmatch(line); {
		case line == "" || line[0] == '#':
		case line == ledgerVersion:
			versioned = true
		case conflict.MatchString(line):
			return fail("a merge conflict; remove the lines that mark it, keep those of both sides, and run `judge cases` again")
		case strings.HasPrefix(line, "version "):
			return fail("this judge reads only %s of the file; use a newer judge", ledgerVersion)
		case fields == nil || !versioned:
			return fail("the judge did not write this line; %s", remedy)
		default:
			name, err := strconv.Unquote(fields[1])
			if err != nil || checkPlannedName(name) != nil {
				return fail("%.80s is no case under %s/; %s", fields[1], PlanFolder, remedy)
			}
			l[name] = append(l[name], digests{fields[2], fields[3]})
		}
	}
	return l, nil
}
