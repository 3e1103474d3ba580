package plan

import (
	"bytes"
	"context"
	"errors"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/inputs"
)

// The most cases of each sort in a folder.
const (
	maxTinyFiles   = 10 // more than two only if they hold every possible sub-case
	maxPickedFiles = 3  // of each of small, wide and medium
	maxBoundsFiles = 4
	generatedFiles = 6
)

// maxEnumerated is the most sub-cases that are enumerated for one folder or entry.
const maxEnumerated = 100_000

// defaultMaker adds the default cases of one source to a set.
type defaultMaker struct {
	*sampler
	set   *caseSet
	lacks string // the cases that could not be made, in words

	reach        *format.Reach  // of the cases that came from the format
	largestCount int            // the most sub-cases in one of them
	hopeless     []*format.Rule // the bounds that no input was found for
	boundsFiles  int
	small        *pool       // the tiny sub-cases, and after addWide its own too
	maximal      []candidate // the sub-cases of the maximal cases
}

// addAll adds every sort of case. Those that must be there come first, and the other shapes get what is left.
func (m *defaultMaker) addAll(ctx context.Context) error {
	m.reach = m.source.Format.NewReach()
	exhaustive, err := m.addTiny(ctx)
	switch {
	case err != nil:
		return err
	case exhaustive:
		return inTurn(ctx, m.addMany, m.addBounds)
	}
	return inTurn(ctx, m.addSmall, m.addWide, m.addMedium, m.addRandomShape, m.addTotalBounds, m.addMany,
		m.addHighestShape, m.addBounds, m.addMixed, m.addOtherShapes)
}

func inTurn(ctx context.Context, steps ...func(context.Context) error) error {
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// start begins the work on the case with a name within the folder.
func (m *defaultMaker) start(name string) { m.sampler.start(m.set.folder + "/" + name) }

// add adds a valid input, which may be nil.
func (m *defaultMaker) add(ctx context.Context, name string, input []byte) error {
	if input == nil {
		return nil
	}
	answer, err := m.answer(ctx, input)
	if err != nil {
		return err
	}
	return m.addMeasured(name, input, len(input)+len(answer))
}

// addMeasured adds a valid input that takes so many bytes with its answer.
func (m *defaultMaker) addMeasured(name string, input []byte, size int) error {
	m.set.add(name, input, size)
	if m.reach == nil {
		return nil
	}
	subcases, err := m.source.Format.Split("", input)
	m.largestCount = max(m.largestCount, len(subcases))
	return errors.Join(err, m.reach.Observe(bytes.NewReader(input)))
}

func (m *defaultMaker) addNumbered(ctx context.Context, stem string, files [][]byte) error {
	for i, name := range numbered(stem, len(files)) {
		if err := m.add(ctx, name, files[i]); err != nil {
			return err
		}
	}
	return nil
}

// manySubCases is the T from which one file is enough for each sort of small case.
const manySubCases = 2000

// smallRoom is the room for some cases that are not maximal. The fewer sub-cases T allows, the more files they get.
// So does a format with no sizes, which needs few files for its maximal shapes.
func (m *defaultMaker) smallRoom() room {
	const some, mostBytes = 10, 300_000
	r := room{files: 2, bytes: min(m.set.bytes/20, mostBytes)}
	switch {
	case m.mostSubCases >= manySubCases, m.mostSubCases >= some && m.traits.Grows:
		r.files = 1
	case m.mostSubCases == 1 && !m.traits.Grows:
		r.files = maxPickedFiles
	}
	return r
}

// addTiny adds the smallest sub-case by itself, and then the smallest ones in order. It reports whether those are all.
func (m *defaultMaker) addTiny(ctx context.Context) (exhaustive bool, err error) {
	m.start("tiny")
	pieces, complete := m.generator.Enumerate(min(maxTinyFiles*m.mostSubCases, maxEnumerated), m.set.bytes/8)
	var files [][]byte
	if complete {
		files, exhaustive, err = m.packInOrder(ctx, pieces, room{maxTinyFiles, m.set.bytes})
	}
	if err == nil && !exhaustive {
		r := m.smallRoom()
		if m.mostSubCases < manySubCases {
			r.files = min(2, m.mostSubCases-1) // alone in a file, a tiny sub-case tests little
		}
		files, _, err = m.packInOrder(ctx, pieces, r)
	}
	if err == nil {
		err = m.addNumbered(ctx, "tiny", files)
	}
	if err != nil {
		return false, err
	}
	m.small = &pool{seen: map[string]bool{}}
	for _, input := range files {
		if err := m.addInput(ctx, m.small, input); err != nil {
			return false, err
		}
	}
	m.small.notable = notableIn(m.small.candidates)
	return exhaustive && len(files) > 0, m.addSmallest(ctx, pieces)
}

// addSmallest adds the first of the pieces that the validator accepts alone.
func (m *defaultMaker) addSmallest(ctx context.Context, pieces []gen.Piece) error {
	m.start("min")
	for i := range min(len(pieces), validatorCalls) {
		files, _, err := m.packInOrder(ctx, pieces[i:i+1], room{1, 1})
		if err != nil {
			return err
		}
		if len(files) > 0 {
			return m.add(ctx, "min", files[0])
		}
	}
	return nil
}

// addSmall adds sub-cases that a brute force can finish, but that are not tiny.
// Their values grow only if the tiny ones leave too few, as they do when a sub-case is one or two numbers.
func (m *defaultMaker) addSmall(ctx context.Context) error {
	const mostBytes, enough, largestScale = 5000, 100, 10_000
	m.start("small")
	r := m.smallRoom()
	r.bytes = min(r.bytes, mostBytes)
	for scale := int64(1); ; scale *= 10 {
		p, err := m.gatherMixed(ctx, smallRequests(scale), r, &pool{candidates: m.small.candidates, stored: m.small.seen})
		if err != nil {
			return err
		}
		if m.traits.Grows || len(p.candidates) >= min(enough, r.files*m.mostSubCases) || scale == largestScale {
			return m.addPicked(ctx, "small", p, r)
		}
	}
}

// addWide adds short sub-cases with any values.
func (m *defaultMaker) addWide(ctx context.Context) error {
	m.start("wide")
	// The tiny answers are few only because their inputs are tiny. Those sub-cases still show where a rare kind is.
	r, tiny := m.smallRoom(), &pool{candidates: m.small.candidates}
	p, err := m.gatherMixed(ctx, wideRequests(), r, tiny)
	if err == nil {
		err = m.addPicked(ctx, "wide", p, r)
	}
	if err != nil {
		return err
	}
	p.add(tiny.candidates)
	m.small = p
	return nil
}

func (m *defaultMaker) addMedium(ctx context.Context) error {
	m.start("medium")
	r := m.smallRoom()
	p, err := m.gatherMixed(ctx, spreadRequests(m.traits, m.largestSize(randomMax(), r.bytes/10)), r, m.small)
	if err != nil {
		return err
	}
	return m.addPicked(ctx, "medium", p, r)
}

// addPicked adds cases whose sub-cases are picked from a pool, with the kinds of answers mixed.
func (m *defaultMaker) addPicked(ctx context.Context, stem string, p *pool, r room) error {
	files, err := m.pickOrFirst(ctx, p, p.notable.mix(p.candidates), r)
	if err != nil {
		return err
	}
	return m.addNumbered(ctx, stem, files)
}

// addGenerated adds inputs from the problem's generator, until they have used half of the share.
func (m *defaultMaker) addGenerated(ctx context.Context) error {
	for _, name := range numbered("random", generatedFiles) {
		m.start(name)
		input, err := m.source.DrawWithRetry(ctx, gen.Request{Seed: seedOf(m.name)})
		if errors.Is(err, inputs.ErrRejected) {
			m.refusal, m.lacks = err, "more cases from the generator"
			return nil
		}
		if err == nil {
			err = m.add(ctx, name, input.Text)
		}
		if err != nil || m.set.bytesLeft < m.set.bytes/2 {
			return err
		}
	}
	return nil
}
