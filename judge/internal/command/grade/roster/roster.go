// Package roster reads a course platform's download into students, and finds each student's program for each problem.
//
// For the problems double and square, a Canvas download might hold these files:
//
//	one_11_501_double.py
//	one_11_507_double-1.py
//	one_11_502_hw.zip        with src/b.py, which imports src/util.py
//
// Read finds the student "one" with the id 11. By name, double-1.py is the latest upload for double. No name tells what
// is for square, so hw.zip/src/b.py is a candidate. The caller judges it on the samples, and gives the verdicts to
// Student.Settle. Whatever stays unclear is a doubt, and never a guess.
//
// The download is not unpacked. Each program is copied, with just the files that it may need, into a folder of its own.
package roster

import (
	"cmp"
	"context"
	"slices"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/problem/casefile"
)

// Options say how to read a download.
type Options struct {
	Kind     Kind // "" to have it recognised
	Problems []string
	// OtherProblems are known too, so a file that is named for one of them is not for any of Problems. It may repeat those.
	OtherProblems []string
	Languages     *language.Table
	// IsOutput picks, by path, the judge's own reports at the top of a folder.
	IsOutput func(path string) bool
}

// Class is a download that has been read.
type Class struct {
	Kind     Kind
	Students []*Student // by name
	Strays   []string   // the entries that belong to nobody
}

// Student is one person's work. Late, Notes and Matches are final once Settle has been called.
type Student struct {
	Name, ID string
	Late     bool
	Notes    []string
	Matches  []Match // one for each problem

	unclaimed []string // the programs whose names fit no problem
	lateFiles []string
}

// Match says what to judge on one problem. With no Program and no doubt, the student handed in nothing for it.
type Match struct {
	Program *Program
	InDoubt bool
	Note    string

	// candidates are what the samples must choose from. The other fields hold only if all go to other problems.
	candidates []*Program
	// unlikely are the candidates that seem to serve another purpose, so it raises no doubt if they fail the samples.
	unlikely []*Program
}

// Read finds the students in source, which is a folder or a zip. It writes only into the folder copies.
// What is wrong with one student's files is a doubt for that student, and no error.
func Read(ctx context.Context, source, copies string, options Options) (Class, error) {
	d, err := openDownload(source, options)
	if err != nil {
		return Class{}, err
	}
	defer d.Close()
	kind, err := d.kind()
	if err != nil {
		return Class{}, err
	}
	handIns, strays := d.handIns(kind)
	slices.SortFunc(handIns, func(a, b *handIn) int {
		return cmp.Or(casefile.CompareNatural(fold(a.name), fold(b.name)), casefile.CompareNatural(a.id, b.id), cmp.Compare(a.name, b.name))
	})
	class := Class{Kind: kind, Strays: strays}
	copier := newCopier(copies, len(handIns))
	for i, h := range handIns {
		if err := ctx.Err(); err != nil {
			return Class{}, err
		}
		zips := &archive.InnerZips{Temp: copies}
		class.Students = append(class.Students, d.readWork(h, zips).student(copier))
		zips.Close()
		handIns[i] = nil
	}
	return class, nil
}
