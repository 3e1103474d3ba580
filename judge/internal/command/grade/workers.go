package grade

import (
	"context"
	"maps"
	"slices"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/queue"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/rules/verdict"
)

// workers are the `judge worker` processes, as one grader sees them.
type workers struct {
	conn  *queue.Conn
	batch *queue.Batch

	present  []queue.Machine // as they were when asked about the languages below
	surveyed []string
	used     machineSet // those whose results count, from this run or an earlier one
}

// An origin says how a worker came by a result.
type origin struct {
	Machine   queue.Machine // with only the toolchains that the request needed
	Isolation string
	TimeLimit time.Duration
}

func reachWorkers(ctx context.Context, server queue.Server, log queue.Log, show func(*queue.Status)) (*workers, error) {
	conn, err := queue.Connect(ctx, server, "judge grade", log)
	if err != nil {
		return nil, err
	}
	batch, err := conn.OpenBatch(ctx, func(status queue.Status) { show(&status) })
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &workers{conn: conn, batch: batch, used: machineSet{}}, nil
}

// close cleans up the server, and warns if the marks may depend on who judged.
func (w *workers) close(h *harness.Harness) {
	w.batch.Close()
	w.conn.Close()
	for _, machine := range w.batch.Seen() {
		w.used.add(machine)
	}
	h.WarnAll(w.used.differences(h.Languages))
}

// judge is judgeLocally on the workers. A task whose results are all in the journal needs none of them.
func (w *workers) judge(ctx context.Context, tasks []task, judged func(int, verdict.Run)) {
	var orders []queue.Order
	var indexes []int // of each order's task
	for i, t := range tasks {
		if ctx.Err() != nil {
			return
		}
		r := t.request()
		known, from := w.recall(ctx, t.problem, r)
		if run, ok := resumedRun(r, known, from); ok {
			judged(i, run)
		} else {
			orders, indexes = append(orders, queue.Order{Request: r, Files: t.problem.files, Known: known}), append(indexes, i)
		}
	}
	w.batch.Judge(ctx, orders, func(i int, result queue.Result) {
		result.Run.Worker = result.By.Name
		w.keep(ctx, tasks[indexes[i]].problem, orders[i], result)
		judged(indexes[i], result.Run)
	})
}

// recall returns the results in the journal that still hold, and the origin of one of them.
func (w *workers) recall(ctx context.Context, p *problem, r request.Request) (known queue.Known, from *origin) {
	journal := p.journal.fileOf(ctx, r)
	journal.load()
	maps.DeleteFunc(journal.entries, func(_ string, e entry) bool { return e.Origin == nil || !w.stillHolds(ctx, e.Origin.Machine) })
	for i, c := range r.Cases {
		result, ok := journal.Get(c.WithoutFiles())
		if !ok {
			continue
		}
		if known == nil {
			known = queue.Known{}
		}
		known[i], from = result, journal.entries[journal.caseKeys[result.Name]].Origin
		w.used.add(from.Machine)
	}
	return known, from
}

// stillHolds reports whether a worker's result may be reused. It may not if the workers that
// could judge it now all have other toolchains, as after an upgrade.
func (w *workers) stillHolds(ctx context.Context, then queue.Machine) bool {
	languages := slices.Collect(maps.Keys(then.Toolchains))
	if slices.ContainsFunc(languages, func(name string) bool { return !slices.Contains(w.surveyed, name) }) {
		w.surveyed = append(w.surveyed, languages...)
		w.present = w.batch.Survey(ctx, languages)
	}
	holds := true
	for _, now := range w.present {
		if !now.Has(languages) {
			continue
		}
		holds = now.Judge == then.Judge && now.Isolation == then.Isolation && maps.Equal(now.For(languages).Toolchains, then.Toolchains)
		if holds {
			break
		}
	}
	return holds
}

// resumedRun returns the run that the known results make up, unless a worker has anything to add.
func resumedRun(r request.Request, known queue.Known, from *origin) (verdict.Run, bool) {
	if from == nil || len(known) < len(r.Cases) {
		return verdict.Run{}, false
	}
	cases := make([]verdict.Case, len(known))
	for i := range cases {
		cases[i] = known[i]
	}
	run := r.RunOf(cases)
	run.Worker, run.Isolation, run.TimeLimit = from.Machine.Name, from.Isolation, from.TimeLimit
	return run, !r.Explain || run.Verdict == verdict.AC
}

// keep puts a worker's new results in the journal, without the tracing of failures, which is never kept.
func (w *workers) keep(ctx context.Context, p *problem, order queue.Order, result queue.Result) {
	if result.By.Name == "" {
		return
	}
	w.used.add(result.By)
	journal := p.journal.fileOf(ctx, order.Request)
	from := &origin{Machine: result.By, Isolation: result.Run.Isolation, TimeLimit: result.Run.TimeLimit}
	for i, c := range result.Run.Cases {
		if _, old := order.Known[i]; !old {
			c.SubCase, c.Note, c.Evidence.Dialogue = nil, "", verdict.Dialogue{}
			journal.put(c, from)
		}
	}
}
