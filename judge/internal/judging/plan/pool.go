package plan

import (
	"context"
	"maps"
	"slices"

	"cpjudge/judge/internal/format/gen"
)

// These limit the work on one pool. Each input costs a run of the reference, which matters where T is small.
const (
	maxPoolInputs     = 32
	maxPoolCandidates = 24_000
	neighbourRounds   = 4
	inputsPerRound    = 6
)

// room is the space that some cases have.
type room struct {
	files int
	bytes int // in each, for the input and the answer
}

// pool is the different sub-cases from which some cases are picked.
type pool struct {
	candidates []candidate
	bytes      int
	seen       map[string]bool
	notable    notable
	stored     map[string]bool // the sub-cases that a later pool must not repeat
	firstInput []byte          // as it was drawn, for a format whose sub-cases cannot be packed in another way
}

func (p *pool) add(candidates []candidate) {
	for _, c := range candidates {
		if !p.seen[string(c.Text)] {
			p.seen[string(c.Text)] = true
			p.candidates, p.bytes = append(p.candidates, c), p.bytes+c.bytes
		}
	}
}

// gather follows the requests in turn until it has a few times what fits in the room. The answers that were
// notable in an earlier pool, which may be nil, are notable here too.
func (s *sampler) gather(ctx context.Context, requests []gen.Request, r room, earlier *pool) (*pool, error) {
	const surplus = 3
	wanted := min(max(surplus*r.files*s.mostSubCases, maxPoolInputs), maxPoolCandidates)
	bytes := surplus * r.files * r.bytes
	p := &pool{seen: map[string]bool{}}
	if earlier != nil {
		maps.Copy(p.seen, earlier.stored)
	}
	drawn := 0 // repeats count too, or a request with few possible results would be followed in vain
	for i := 0; i < len(requests) || i < maxPoolInputs && drawn < wanted && p.bytes < bytes; i++ {
		request := requests[i%len(requests)]
		request.Bytes = 1 + bytes/len(requests)
		if request.SubCases == 0 {
			request.SubCases = 1 + wanted/len(requests)
		}
		input, err := s.draw(ctx, request)
		if err == nil {
			err = s.addInput(ctx, p, input.Text)
		}
		if err != nil {
			return nil, err
		}
		drawn += input.SubCases
	}
	p.notable = notableIn(p.candidates)
	if earlier != nil {
		maps.Copy(p.notable, earlier.notable)
	}
	return p, nil
}

// addInput adds the sub-cases of a valid input, which may be nil.
func (s *sampler) addInput(ctx context.Context, p *pool, input []byte) error {
	if input == nil {
		return nil
	}
	if p.firstInput == nil {
		p.firstInput = input
	}
	candidates, err := s.candidates(ctx, input)
	p.add(candidates)
	return err
}

// gatherMixed is gather, and then looks for more of each rare kind among the neighbours of the sub-cases that have it.
// If it has few of those, it starts from the ones in the earlier pool. It tries some others too, since the rare ones
// that chance gives tend to be short or uniform.
func (s *sampler) gatherMixed(ctx context.Context, requests []gen.Request, r room, earlier *pool) (*pool, error) {
	p, err := s.gather(ctx, requests, r, earlier)
	if err != nil {
		return nil, err
	}
	var older byKind
	if earlier != nil {
		older = p.notable.group(earlier.candidates)
	}
	count, bytes := min(len(p.candidates), maxPoolCandidates/2), p.bytes/2
	for range neighbourRounds {
		parents := rarePieces(p.notable.group(p.candidates), older)
		if len(parents) == 0 {
			break
		}
		for _, c := range largestFirst(p.candidates)[:min(len(p.candidates), len(parents)/2)] {
			parents = append(parents, c.Piece)
		}
		gen.Shuffle(parents, s.nextSeed())
		affordable := 1 + bytes/meanLength(parents)
		neighbours := s.generator.Neighbours(parents, min(count, affordable, inputsPerRound*s.mostSubCases), largestMagnitude(requests), s.nextSeed())
		neighbours = slices.DeleteFunc(neighbours, func(piece gen.Piece) bool { return p.seen[string(piece.Text)] })
		packed, _, err := s.packInOrder(ctx, neighbours, room{inputsPerRound, bytes})
		if err != nil {
			return nil, err
		}
		for _, input := range packed {
			if err := s.addInput(ctx, p, input); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

// rarePieces returns the sub-cases of each kind that is rare in own. If they are few, it adds some from older.
func rarePieces(own, older byKind) (pieces []gen.Piece) {
	const enough = 100
	all := byKind{}
	maps.Copy(all, older)
	maps.Copy(all, own)
	for _, k := range all.kinds() {
		if !own.isRare(k, len(all)) {
			continue
		}
		borrowed := min(len(older[k]), max(0, enough-len(own[k])))
		for _, c := range slices.Concat(own[k], largestFirst(older[k])[:borrowed]) {
			pieces = append(pieces, c.Piece)
		}
	}
	return pieces
}

func meanLength(pieces []gen.Piece) int {
	sum := 0
	for _, piece := range pieces {
		sum += len(piece.Text)
	}
	return max(1, sum/len(pieces))
}
