package plan

import (
	"context"
	"slices"

	"cpjudge/judge/internal/format/gen"
)

const (
	// otherShapeBytes is how far an input of a shape that is not required is filled with more maximal sub-cases.
	otherShapeBytes = 1_000_000
	// leastShapeBytes is the room that earlier shapes leave for each later one. A required shape always gets it.
	leastShapeBytes = 250_000
)

// roomFor is the most bytes that the shape at an index may take.
func (m *defaultMaker) roomFor(index int) int {
	later := max(0, min(len(maxShapes(m.traits))-index, m.set.filesLeft())-1)
	return m.set.bytesLeft - min(later*leastShapeBytes, m.set.bytesLeft/2, m.set.bytes/8)
}

// addRandomShape adds the first shape at full size, even if it does not fit. To leave room, it may get shorter numbers.
func (m *defaultMaker) addRandomShape(ctx context.Context) error {
	shape, limit := maxShapes(m.traits)[0], max(m.roomFor(0)*2/3, leastShapeBytes)
	made, err := m.drawWithShorterNumbers(ctx, shape, limit, limit/2)
	if err != nil {
		return err
	}
	if made.text == nil {
		m.lacks = "random maximal case"
	}
	return m.addMaximal(shape.name, made)
}

// addHighestShape adds the second shape, which has the highest values. To fit, it may get smaller sizes.
func (m *defaultMaker) addHighestShape(ctx context.Context) error {
	shapes := maxShapes(m.traits)
	if len(shapes) < requiredShapes {
		return nil
	}
	limit := max(m.roomFor(1), leastShapeBytes)
	made, err := m.drawShape(ctx, shapes[1], gen.Request{}, limit/4)
	if err == nil && made.bytes > limit {
		made, err = m.drawWithSmallerSizes(ctx, shapes[1], anyMagnitude, limit)
	}
	if err != nil {
		return err
	}
	return m.addMaximal(shapes[1].name, made)
}

// addOtherShapes adds the other shapes while there are files and bytes left.
func (m *defaultMaker) addOtherShapes(ctx context.Context) error {
	shapes := maxShapes(m.traits)
	for i := requiredShapes; i < len(shapes) && m.set.filesLeft() > 0 && m.set.bytesLeft > 0; i++ {
		equalPart := m.set.bytesLeft / min(len(shapes)-i, m.set.filesLeft())
		made, err := m.drawOtherShape(ctx, shapes[i], equalPart, m.roomFor(i))
		if err == nil && made.bytes <= m.set.bytesLeft {
			err = m.addMaximal(shapes[i].name, made)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// drawOtherShape shortens the numbers to fit in an equal part of the bytes. Only past the limit do the sizes shrink.
func (m *defaultMaker) drawOtherShape(ctx context.Context, shape shape, equalPart, limit int) (maxInput, error) {
	const shortNumbers = 9999
	keepsSize := shape.style.Longest != ""
	if keepsSize || m.mayFit(limit) {
		made, err := m.drawWithShorterNumbers(ctx, shape, equalPart, min(equalPart, otherShapeBytes))
		if err != nil || made.bytes <= limit {
			return made, err
		}
	}
	if keepsSize {
		return maxInput{}, nil
	}
	return m.drawWithSmallerSizes(ctx, shape, shortNumbers, equalPart)
}

// mayFit reports whether another maximal sub-case is worth drawing, since with short numbers it might fit in bytes.
func (m *defaultMaker) mayFit(bytes int) bool {
	return len(m.maximal) == 0 || m.maximal[0].bytes <= 3*bytes
}

func (m *defaultMaker) addMaximal(name string, made maxInput) error {
	if made.text == nil {
		return nil
	}
	m.maximal = append(m.maximal, made.candidates...)
	return m.addMeasured(name, made.text, made.bytes)
}

// addMany adds as many small sub-cases as T allows, unless a case has so many already.
func (m *defaultMaker) addMany(ctx context.Context) error {
	if m.largestCount >= m.mostSubCases || len(m.small.candidates) == 0 {
		return nil
	}
	m.start("max-many")
	least := slices.MinFunc(m.small.candidates, func(a, b candidate) int { return a.bytes - b.bytes })
	input, err := m.fillCount(ctx, m.small, max(m.set.bytesLeft/3/m.mostSubCases, least.bytes))
	if err != nil {
		return err
	}
	return m.add(ctx, "max-many", input)
}

// addMixed adds maximal sub-cases of the kinds that small ones have, but that are rare among the maximal ones so far.
func (m *defaultMaker) addMixed(ctx context.Context) error {
	if !m.traits.Grows || len(m.maximal) == 0 || !m.mayFit(m.set.bytesLeft) {
		return nil
	}
	kinds := m.small.notable
	inSmall, inMaximal := kinds.group(m.small.candidates), kinds.group(m.maximal)
	isWanted := func(k kind) bool { return inMaximal.isRare(k, len(inSmall)) }
	if !slices.ContainsFunc(inSmall.kinds(), isWanted) {
		return nil
	}
	m.start("max-mixed")
	first := m.maximal[0].bytes
	r := room{1, min(max(first*5/4, min(m.set.bytesLeft/4, otherShapeBytes)), m.set.bytesLeft)}
	p, err := m.gather(ctx, variedMaxRequests(), r, nil)
	if err != nil {
		return err
	}
	wanted := slices.DeleteFunc(p.candidates, func(c candidate) bool { return !isWanted(kinds.kindOf(c)) })
	files, err := m.pick(ctx, kinds.mix(wanted), r)
	if len(files) == 0 {
		return err
	}
	return m.add(ctx, "max-mixed", files[0])
}
