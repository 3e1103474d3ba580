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
	maxSmallFiles  = 4
	maxMediumFiles = 3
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
	small        *pool       // nil before addSmall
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
	return inTurn(ctx, m.addSmall, m.addMedium, m.addRandomShape, m.addTotalBounds, m.addMany,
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

// smallRoom is the room for some cases that are not maximal. The fewer sub-cases T allows, the more files they get.
// So does a format with no sizes, which needs few files for its maximal shapes.
func (m *defaultMaker) smallRoom(manyFit, someFit, fewFit int) room {
	const many, some, mostBytes = 2000, 10, 300_000
	r := room{files: fewFit, bytes: min(m.set.bytes/20, mostBytes)}
	if m.mostSubCases >= many {
		r.files = manyFit
	} else if m.mostSubCases >= some && m.traits.Grows {
		r.files = someFit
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
		files, _, err = m.packInOrder(ctx, pieces, m.smallRoom(1, 2, min(2, m.mostSubCases-1)))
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

func (m *defaultMaker) addSmall(ctx context.Context) error {
	// The tiny answers are few only because their inputs are tiny. Those sub-cases still show where a rare kind is.
	tiny := &pool{candidates: m.small.candidates}
	p, err := m.addPicked(ctx, "small", smallRequests(), m.smallRoom(1, 2, maxSmallFiles), tiny)
	if err != nil {
		return err
	}
	p.add(tiny.candidates)
	m.small = p
	return nil
}

func (m *defaultMaker) addMedium(ctx context.Context) error {
	r := m.smallRoom(1, 1, maxMediumFiles)
	if m.traits.Grows { // its maximal shapes need the files
		r.files = min(r.files, 2)
	}
	_, err := m.addPicked(ctx, "medium", spreadRequests(m.traits, m.largestSize(r.bytes/10)), r, m.small)
	return err
}

// addPicked adds cases whose sub-cases are picked from a new pool, with the kinds of answers mixed.
func (m *defaultMaker) addPicked(ctx context.Context, stem string, requests []gen.Request, r room, earlier *pool) (*pool, error) {
	m.start(stem)
	p, err := m.gatherMixed(ctx, requests, r, earlier)
	if err != nil {
		return nil, err
	}
	files, err := m.pickOrFirst(ctx, p, p.notable.mix(p.candidates), r)
	if err != nil {
		return nil, err
	}
	return p, m.addNumbered(ctx, stem, files)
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
