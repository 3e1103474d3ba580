package plan

import (
	"context"
	"math/bits"
	"slices"

	"cpjudge/judge/internal/format/gen"
)

// minOfCommonKind is how many sub-cases a common kind may have, however rare the others are. Below that, a better
// mix would cost too much of the cases' strength.
const minOfCommonKind = 300

// roomParts limits a picked sub-case to that part of the room that the earlier ones have left. The first may take half.
const roomParts = 8

// mix orders candidates so that every prefix has the kinds in equal parts, as far as they last. It leaves out
// what would give one kind more than two thirds.
func (n notable) mix(candidates []candidate) []candidate {
	var queues [][]candidate
	groups := n.group(candidates)
	for _, k := range groups.kinds() {
		queue := largestFirst(groups[k])
		if others := len(candidates) - len(queue); others > 0 {
			queue = queue[:min(len(queue), max(2*others, minOfCommonKind))]
		}
		queues = append(queues, queue)
	}
	return takeTurns(queues)
}

// largestFirst orders candidates so that every prefix has all lengths. It takes one of each power of two in turn,
// starting with the largest.
func largestFirst(candidates []candidate) []candidate {
	queues := make([][]candidate, bits.UintSize)
	for _, c := range candidates {
		i := bits.LeadingZeros(uint(len(c.Text)))
		queues[i] = append(queues[i], c)
	}
	return takeTurns(queues)
}

// takeTurns takes the first of each queue, then the second of each, and so on.
func takeTurns(queues [][]candidate) (all []candidate) {
	for turn := 0; len(queues) > 0; turn++ {
		queues = slices.DeleteFunc(queues, func(queue []candidate) bool { return len(queue) <= turn })
		for _, queue := range queues {
			all = append(all, queue[turn])
		}
	}
	return all
}

// pick fills each file with the first of the candidates that are left and that fit. It then shuffles them,
// so that sizes go up and down, which shows state that leaks from one sub-case to the next.
func (s *sampler) pick(ctx context.Context, candidates []candidate, r room) (files [][]byte, err error) {
	candidates = slices.Clone(candidates)
	for range r.files {
		packer, bytesLeft := s.generator.NewPacker(), r.bytes
		// At first no sub-case may take most of the bytes or of a total, or the file would have only a few.
		for _, parts := range [...]int{roomParts, 1} {
			candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
				copies := min(parts, 2+2*packer.Len(), s.mostSubCases-packer.Len())
				fits := copies > 0 && c.bytes <= bytesLeft/copies && packer.HasRoom(c.Piece, copies)
				if fits {
					packer.Add(c.Piece)
					bytesLeft -= c.bytes
				}
				return fits
			})
		}
		packer.Shuffle(s.nextSeed())
		input, err := s.accepted(ctx, packer.Input())
		if err != nil {
			return nil, err
		}
		if input != nil {
			files = append(files, input)
		}
	}
	return files, nil
}

// pickOrFirst is pick, but if that gives nothing, it returns the pool's first input, if there is one.
func (s *sampler) pickOrFirst(ctx context.Context, p *pool, order []candidate, r room) ([][]byte, error) {
	files, err := s.pick(ctx, order, r)
	if len(files) == 0 && p.firstInput != nil {
		files = [][]byte{p.firstInput}
	}
	return files, err
}

// packInOrder fills files with pieces, without regard to their answers. whole says that it left none out.
func (s *sampler) packInOrder(ctx context.Context, pieces []gen.Piece, r room) (files [][]byte, whole bool, err error) {
	whole = true
	for i := 0; i < r.files && len(pieces) > 0; i++ {
		packer, bytes := s.generator.NewPacker(), 0
		for len(pieces) > 0 && bytes < r.bytes && packer.Add(pieces[0]) {
			bytes, pieces = bytes+len(pieces[0].Text), pieces[1:]
		}
		input, err := s.accepted(ctx, packer.Input())
		if err != nil {
			return nil, false, err
		}
		if input != nil {
			files = append(files, input)
		}
		whole = whole && len(input) >= bytes+len(s.source.Format.AppendCount(nil, 1))
	}
	return files, whole && len(pieces) == 0, nil
}

// fillCount makes an input with as many sub-cases as T allows, from those of the candidates that are small enough
// for that and have at most so many bytes. It repeats them if they are too few. With none, the result is nil.
func (s *sampler) fillCount(ctx context.Context, p *pool, bytes int) ([]byte, error) {
	packer, count := s.generator.NewPacker(), s.mostSubCases
	fitting := slices.DeleteFunc(slices.Clone(p.candidates), func(c candidate) bool {
		return c.bytes > bytes || !packer.HasRoom(c.Piece, count)
	})
	fitting = p.notable.mix(fitting)
	for i := 0; i < count && len(fitting) > 0; i++ {
		packer.Add(fitting[i%len(fitting)].Piece)
	}
	packer.Shuffle(s.nextSeed())
	return s.accepted(ctx, packer.Input())
}
