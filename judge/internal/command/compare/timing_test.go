package compare

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestChooseCases(t *testing.T) {
	type milliseconds = [2]time.Duration // OLD's and NEW's
	toTimes := func(ms milliseconds) cpuTimes { return cpuTimes{ms[0] * time.Millisecond, ms[1] * time.Millisecond} }
	for name, test := range map[string]struct {
		startUp      milliseconds
		judged, want []milliseconds
	}{
		"the heaviest first":        {judged: []milliseconds{{20, 20}, {3, 3}, {30, 40}}, want: []milliseconds{{30, 40}, {20, 20}}},
		"at most four":              {judged: slices.Repeat([]milliseconds{{9, 9}}, 6), want: slices.Repeat([]milliseconds{{9, 9}}, 4)},
		"one, however slow":         {judged: []milliseconds{{900, 900}, {800, 800}}, want: []milliseconds{{900, 900}}},
		"no start-up beside work":   {milliseconds{40, 1}, []milliseconds{{50, 1}, {150, 9}}, []milliseconds{{150, 9}}},
		"start-up, if there is all": {milliseconds{1, 1}, []milliseconds{{1, 1}, {2, 1}}, []milliseconds{{2, 1}}},
		"a loss behind a gain":      {judged: []milliseconds{{500, 250}, {490, 240}, {150, 450}, {140, 440}}, want: []milliseconds{{500, 250}, {150, 450}}},
	} {
		var cases []*timedCase
		for _, ms := range test.judged {
			cases = append(cases, &timedCase{judged: toTimes(ms)})
		}
		var got []milliseconds
		for _, h := range chooseCases(cases, toTimes(test.startUp), 10*time.Second) {
			got = append(got, milliseconds{h.judged.old / time.Millisecond, h.judged.new / time.Millisecond})
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
