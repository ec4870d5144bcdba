package ask

import (
	"context"

	"negative/internal/lang"
	"negative/internal/progress"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// AdmitFed is [Lone.Admit] for a question whose graphs may still be coming from a feed, which is nil if they are not.
// If it can, it leaves them to be read as [Lone.Answer] goes.
func (r *Lone) AdmitFed(ctx context.Context, stated lang.Statement, feed *config.Feed) (*lang.Question, error) {
	if feed == nil {
		return r.Admit(stated)
	}
	q, err := r.Settings.Compile(stated)
	if err != nil {
		return nil, work.Refuse("%w", config.WithCaret(err))
	}
	r.feed, r.stream = feed, q.Stream()
	if r.stream != nil {
		return q, nil
	}
	if err := feed.GiveAll(ctx, &stated.Spec); err != nil {
		return nil, err
	}
	return r.Admit(stated)
}

// Answer is [Runner.Answer], and also takes graphs that come a batch at a time. Their sizes are logged at the
// end, since a later graph may have any size, and with an error they give no answer.
func (r *Lone) Answer(ctx context.Context, q *lang.Question, wish Wish) (lang.Answer, error) {
	if r.stream == nil {
		return r.Runner.Answer(ctx, q, wish)
	}
	atTheEnd := wish.Counterexample
	if wish.StopAtFirst { // only the smallest is wanted, and any batch may have that
		wish.Counterexample = nil
	}
	err := r.countStream(ctx, wish)
	if smallest, found := r.stream.Smallest(); err == nil && found && wish.StopAtFirst && atTheEnd != nil {
		err = atTheEnd(smallest)
	}
	if err != nil {
		return lang.Answer{}, err
	}
	answer, err := r.stream.Answer(ctx, r.answerBudget())
	if err != nil {
		return lang.Answer{}, r.overBudget(err)
	}
	log := r.sizeLogger(q.UpTo(1))
	for _, size := range answer.BySize() {
		log(size)
	}
	return answer, nil
}

func (r *Lone) countStream(ctx context.Context, wish Wish) (err error) {
	defer r.Close()
	task := r.Display.Start("checking", "graphs", progress.Unknown)
	defer task.End(&err)
	isFirst, wasRefuted := true, false
	for graphs := r.feed.First; graphs != nil; graphs, err = r.feed.Next(ctx) {
		batch, err := r.stream.Batch(graphs)
		if err != nil {
			return work.Refuse("%w", err)
		}
		if err := r.Fit(batch, r.Runner); err != nil {
			return err
		}
		if isFirst {
			r.nameSlowParts(batch)
			isFirst = false
		}
		if err := r.countBatch(ctx, batch, wish, func(share float64) { task.Add(share * float64(len(graphs))) }); err != nil {
			return err
		}
		if smallest, found := r.stream.Smallest(); found && !wasRefuted {
			r.Display.Logf("there is a counterexample with x = %s; a later graph may have a smaller one", smallest.X)
			wasRefuted = true
		}
	}
	return err
}

// countBatch adds a batch to the stream, and tells a function of each further share of it that is done.
func (r *Lone) countBatch(ctx context.Context, batch *lang.Question, wish Wish, done func(share float64)) error {
	units, err := unitsOf(batch)
	if err != nil {
		return err
	}
	all, left := max(casesIn(units), 1), 1.0
	defer func() { done(left) }() // which is not 0 if the check stops, or leaves out the larger graphs
	return r.withTables(ctx, batch, func(tables retro.Tables, options lang.Options) error {
		options.StopAtFirst, options.Counterexample, options.Rows = wish.StopAtFirst, wish.Counterexample, wish.Rows
		options.Progress = func(cases int64) {
			done(float64(cases) / all)
			left -= float64(cases) / all
		}
		tally, err := batch.Count(ctx, tables, units, options)
		if err != nil {
			return err
		}
		return r.stream.Add(batch, tally, wish.StopAtFirst)
	})
}
