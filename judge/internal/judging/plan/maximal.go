package plan

import (
	"context"

	"cpjudge/judge/internal/format/gen"
)

// maxInput is a maximal input that the reference has answered. Its text is nil if none could be made.
type maxInput struct {
	text       []byte
	bytes      int // with the answer
	candidates []candidate
}

// inputPartOf is how many of some bytes are left for an input like this one, once its answer has its part.
func (m maxInput) inputPartOf(bytes int) int {
	return max(1, int(int64(len(m.text))*int64(bytes)/int64(m.bytes)))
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

// drawWithShorterNumbers draws a shape at full size, with the longest numbers that fit in limit, or else the shortest
// that save much.
func (m *defaultMaker) drawWithShorterNumbers(ctx context.Context, shape shape, limit, fill int) (best maxInput, err error) {
	for _, magnitude := range shape.magnitudes() {
		made, err := m.drawShape(ctx, shape, gen.Request{Magnitude: magnitude}, fill)
		if err != nil {
			return maxInput{}, err
		}
		if best.text == nil || made.text != nil && made.bytes < best.bytes-best.bytes/10 {
			best = made
		}
		if best.text != nil && (best.bytes <= limit || !m.traits.Values) {
			break
		}
	}
	return best, nil
}

// drawWithSmallerSizes draws one sub-case of a shape, about as large as fits in limit.
func (m *defaultMaker) drawWithSmallerSizes(ctx context.Context, shape shape, magnitude int64, limit int) (maxInput, error) {
	request := gen.Request{Max: true, Magnitude: magnitude, Style: shape.style}
	request.Style.FullPositions = true
	request.Size = m.largestSize(request, limit)
	made, err := m.drawShape(ctx, shape, request, 1)
	if err == nil && made.bytes > limit {
		request.Size = m.largestSize(request, made.inputPartOf(limit))
		made, err = m.drawShape(ctx, shape, request, 1)
	}
	return made, err
}

// drawShape makes an input with one maximal sub-case, or as many as fit in the bytes of fill.
func (m *defaultMaker) drawShape(ctx context.Context, shape shape, request gen.Request, fill int) (maxInput, error) {
	const othersWhenOneIsLongest = 3
	m.start(shape.name)
	request.Max, request.Bytes, request.Style = true, max(1, fill), shape.style
	request.Style.OneOff, request.Style.FullPositions = m.set.hasTwin, true
	if shape.style.Longest != "" {
		request.Size, request.SubCases = othersWhenOneIsLongest, 1
	}
	if !m.traits.Grows && m.small != nil && m.mostSubCases > 1 {
		return m.pickShape(ctx, request, fill)
	}
	made, err := m.drawMeasured(ctx, request)
	if err == nil && made.bytes > fill && len(made.candidates) > 1 { // the answers take room too
		request.Bytes = made.inputPartOf(fill)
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
