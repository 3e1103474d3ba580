package plan

import (
	"context"
	"slices"

	"cpjudge/judge/internal/format/gen"
)

// otherShapeBytes is how far an input of a shape that is not required is filled with more maximal sub-cases.
const otherShapeBytes = 1_000_000

// leastMaxBytes is the room that a required shape gets when the share is used up.
const leastMaxBytes = 200_000

// addRandomShape adds the first shape at full size, even if it does not fit. To leave room, it may get shorter numbers.
func (m *defaultMaker) addRandomShape(ctx context.Context) error {
	shape, limit := maxShapes(m.traits)[0], max(m.set.bytesLeft*2/3, leastMaxBytes)
	var best maxInput
	for _, magnitude := range []int64{anyMagnitude, 99_999, 999, 8} {
		made, err := m.drawShape(ctx, shape, gen.Request{Magnitude: magnitude}, limit/2)
		if err != nil {
			return err
		}
		if best.text == nil || made.text != nil && made.bytes < best.bytes*9/10 {
			best = made
		}
		if best.text != nil && (best.bytes <= limit || !m.traits.Values) {
			break
		}
	}
	if best.text == nil {
		m.lacks = "random maximal case"
	}
	return m.addMaximal(shape.name, best)
}

// addHighestShape adds the second shape, which has the highest values. To fit, it may get smaller sizes.
func (m *defaultMaker) addHighestShape(ctx context.Context) error {
	shapes := maxShapes(m.traits)
	if len(shapes) < requiredShapes {
		return nil
	}
	limit := max(m.set.bytesLeft*9/10, leastMaxBytes)
	made, err := m.drawShape(ctx, shapes[1], gen.Request{}, limit/4)
	for _, bytes := range []int{limit * 2 / 3, limit / 8} {
		if err == nil && made.bytes > limit {
			made, err = m.drawShape(ctx, shapes[1], gen.Request{Size: m.largestSize(bytes)}, limit/4)
		}
	}
	if err != nil {
		return err
	}
	return m.addMaximal(shapes[1].name, made)
}

// addOtherShapes adds each of the other shapes that fits.
func (m *defaultMaker) addOtherShapes(ctx context.Context) error {
	shapes := maxShapes(m.traits)
	for i := requiredShapes; i < len(shapes) && m.set.filesLeft() > 0 && m.set.bytesLeft > 0; i++ {
		shape := shapes[i]
		if shape.style.Longest == "" && !m.mayFit() {
			continue
		}
		equalPart := m.set.bytesLeft / min(len(shapes)-i, m.set.filesLeft())
		fill := min(equalPart, otherShapeBytes)
		made, err := m.drawShape(ctx, shape, gen.Request{}, fill)
		if err == nil && made.bytes > equalPart && m.traits.Values && shape.style.Values != gen.Lowest {
			made, err = m.drawShape(ctx, shape, gen.Request{Magnitude: 99_999}, fill) // an order needs no long numbers
		}
		if err == nil && made.bytes <= m.set.bytesLeft {
			err = m.addMaximal(shape.name, made)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mayFit reports whether another maximal sub-case is worth drawing, since with short numbers it might fit.
func (m *defaultMaker) mayFit() bool {
	return len(m.maximal) == 0 || m.maximal[0].bytes <= 5*m.set.bytesLeft
}

// maxInput is a maximal input that the reference has answered. Its text is nil if none could be made.
type maxInput struct {
	text       []byte
	bytes      int // with the answer
	candidates []candidate
}

func (s *sampler) measure(ctx context.Context, input []byte) (made maxInput, err error) {
	if input == nil {
		return made, nil
	}
	made.text, made.bytes = input, len(s.source.Format.AppendCount(nil, s.mostSubCases))
	made.candidates, err = s.candidates(ctx, input)
	for _, c := range made.candidates {
		made.bytes += c.bytes
	}
	return made, err
}

func (m *defaultMaker) addMaximal(name string, made maxInput) error {
	if made.text == nil {
		return nil
	}
	m.maximal = append(m.maximal, made.candidates...)
	return m.addMeasured(name, made.text, made.bytes)
}

// drawShape makes an input with one maximal sub-case, or as many as fit in the bytes of fill.
func (m *defaultMaker) drawShape(ctx context.Context, shape shape, request gen.Request, fill int) (maxInput, error) {
	const othersWhenOneIsLongest = 3
	m.start(shape.name)
	request.Max, request.Bytes, request.Style = true, max(1, fill), shape.style
	request.Style.OneOff = m.set.hasTwin
	if shape.style.Longest != "" {
		request.Size, request.SubCases = othersWhenOneIsLongest, 1
	}
	if !m.traits.Grows && m.small != nil && m.mostSubCases > 1 {
		return m.pickShape(ctx, request, fill)
	}
	made, err := m.drawMeasured(ctx, request)
	if err == nil && made.bytes > fill && len(made.candidates) > 1 { // the answers take room too
		request.Bytes = max(1, int(int64(len(made.text))*int64(fill)/int64(made.bytes)))
		made, err = m.drawMeasured(ctx, request)
	}
	return made, err
}

func (s *sampler) drawMeasured(ctx context.Context, request gen.Request) (maxInput, error) {
	input, err := s.drawMaximal(ctx, request)
	if err != nil {
		return maxInput{}, err
	}
	return s.measure(ctx, input.Text)
}

// drawMaximal is draw with a few tries, since a validator may reject a large input for one value in it.
func (s *sampler) drawMaximal(ctx context.Context, request gen.Request) (input gen.Input, err error) {
	const tries = 3
	for i := 0; i < tries && input.Text == nil && err == nil; i++ {
		input, err = s.draw(ctx, request)
	}
	return input, err
}

// pickShape is drawShape for a format whose sub-cases are only a few numbers. There are many, so their answers are mixed.
func (m *defaultMaker) pickShape(ctx context.Context, request gen.Request, fill int) (maxInput, error) {
	r := room{1, min(fill, otherShapeBytes)}
	p, err := m.gatherMixed(ctx, []gen.Request{request}, r, m.small)
	if err != nil {
		return maxInput{}, err
	}
	files, err := m.pick(ctx, p.notable.mix(p.candidates), r)
	if len(files) == 0 {
		return maxInput{}, err
	}
	return m.measure(ctx, files[0])
}

// addMany adds as many small sub-cases as T allows, unless a case has so many already.
func (m *defaultMaker) addMany(ctx context.Context) error {
	if m.largestCount >= m.mostSubCases || len(m.small.candidates) == 0 {
		return nil
	}
	m.start("max-many")
	least := slices.MinFunc(m.small.candidates, func(a, b candidate) int { return a.bytes - b.bytes })
	input, err := m.fillCount(ctx, m.small, max(m.set.bytesLeft/3, least.bytes*m.mostSubCases))
	if err != nil {
		return err
	}
	return m.add(ctx, "max-many", input)
}

// addMixed adds maximal sub-cases of the kinds that small ones have, but that are rare among the maximal ones so far.
func (m *defaultMaker) addMixed(ctx context.Context) error {
	if !m.traits.Grows || len(m.maximal) == 0 || !m.mayFit() {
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
