package sweep

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"negative/internal/lang"
	"negative/internal/usertext"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// Settle answers the question in one go, and saves nothing. It reads what it can from a dataset,
// which may be nil.
func (q Question) Settle(ctx context.Context, env work.Env, data *dataset.Dataset) (Answer, error) {
	return q.settle(ctx, env, data, []pass{{q.UpTo, q.Tables}}, lang.Options{})
}

// SettleBySize is [Question.Settle] for someone who is waiting: it logs each size as that is settled,
// and comes to the small ones before it solves the largest tables. Held is what the dataset holds.
// With an error, a table still has the sizes that were settled, if any were.
func (q Question) SettleBySize(ctx context.Context, env work.Env, data *dataset.Dataset, held layout.Wants, options lang.Options) (Answer, error) {
	passes, err := q.passes(held, env)
	if err != nil {
		return nil, err
	}
	q.nameSlowParts(env)
	options.Settled = q.sizeLogger(env.Display)
	return q.settle(ctx, env, data, passes, options)
}

// A pass gathers some tables, and counts the sizes up to one that the passes before it have left.
type pass struct {
	upTo   int
	tables layout.Wants
}

// passes cuts a check short of each pass whose tables take long, at the largest size whose own tables
// add no more than a sixteenth to that pass.
func (q Question) passes(held layout.Wants, env work.Env) ([]pass, error) {
	const shortWait, mostAdded = 0.5, 1.0 / 16 // in seconds, and as a share
	passes := []pass{{q.UpTo, q.Tables}}
	solving := gatherCost(q.Tables, held, env).Seconds
	if solving < shortWait || !slices.Contains(q.Variables(), "x") {
		return passes, nil
	}
	c, err := q.withFixedBounds()
	for upTo := q.UpTo - 1; upTo > 0 && solving >= shortWait && err == nil; upTo-- {
		tables := tablesOf(c, upTo)
		if seconds := gatherCost(tables, held, env).Seconds; seconds <= mostAdded*(solving+c.Price(passes[0].upTo).Seconds/float64(env.Workers)) {
			passes, solving = slices.Insert(passes, 0, pass{upTo, tables}), seconds
		}
	}
	return passes, err
}

// withFixedBounds returns the question with y and n going as far as they do, however far x goes.
func (q Question) withFixedBounds() (*lang.Question, error) {
	if len(q.Variables()) == 1 {
		return q.Conjecture, nil // whose plans are already made
	}
	asked, settings := q.Asked, config.Settings{Definitions: map[string]string{}}
	if slices.Contains(q.Variables(), "y") {
		asked.Spec.YUpTo = cmp.Or(asked.Spec.YUpTo, q.UpTo)
	}
	if slices.Contains(q.Variables(), "n") && !asked.Spec.NUpToZero {
		asked.Spec.NUpTo = cmp.Or(asked.Spec.NUpTo, q.UpTo)
	}
	for _, d := range q.Definitions() {
		settings.Definitions[d.Name] = d.Expression
	}
	return settings.Compile(asked)
}

func (q Question) settle(ctx context.Context, env work.Env, data *dataset.Dataset, passes []pass, options lang.Options) (Answer, error) {
	units, err := q.Units(q.UpTo)
	if err != nil {
		return nil, work.Refuse("%w", err)
	}
	var tallies []lang.Tally
	for i, p := range passes {
		end := len(units)
		if i+1 < len(passes) {
			end = slices.IndexFunc(units, func(u lang.Unit) bool { return u.Squares > p.upTo })
		}
		tally, err := q.runPass(ctx, env, data, p.tables, units[:end], options)
		if tallies, units = append(tallies, tally), units[end:]; err != nil {
			if table, none := q.Table(tallies...); none == nil {
				return table, err
			}
			return nil, err
		}
		if last := len(tally.Parts) - 1; options.StopAtFirst && tally.Parts[last].Counterexamples > 0 {
			break
		}
	}
	return q.answer(ctx, env, tallies...)
}

func (q Question) runPass(ctx context.Context, env work.Env, data *dataset.Dataset, wants layout.Wants, units []lang.Unit, options lang.Options) (lang.Tally, error) {
	var tables gathered
	defer tables.close()
	if err := tables.replace(ctx, env, wants, data); err != nil {
		return lang.Tally{}, err
	}
	task := env.Display.Start("checking", "cases", casesIn(units))
	defer task.Hide()
	options.Workers, options.Memory, options.Budget = tables.options.Workers, tables.options.Memory, tables.options.Budget
	options.Progress = func(cases int64) { task.Add(float64(cases)) }
	tally, err := use(&tables, func() (lang.Tally, error) { return q.Check(ctx, tables.MemoryTables, units, options) })
	return tally, overBudget(err, env)
}

// nameSlowParts warns of each part of the question that goes one case at a time, and takes long.
func (q Question) nameSlowParts(env work.Env) {
	const longWait = 10 // seconds on one core
	for _, part := range q.SlowParts(q.UpTo) {
		if part.Seconds > longWait {
			env.Display.Logf("note: %s goes one board at a time, which takes about %s on one core", usertext.Clip(part.Expression), usertext.Duration(part.Seconds))
		}
	}
}

// sizeLogger returns a function that logs a size's counts. Without x a size is one case, so those are
// added up, and logged at most once a second until the last.
func (q Question) sizeLogger(display *work.Display) func(lang.Size) {
	if slices.Contains(q.Variables(), "x") {
		return func(s lang.Size) { display.Logf("%s: %s", usertext.Plural(s.Squares, "square"), q.counted(s)) }
	}
	var sum lang.Size
	logged := time.Now()
	return func(s lang.Size) {
		sum.Tested, sum.Counterexamples, sum.Undecided = sum.Tested+s.Tested, sum.Counterexamples+s.Counterexamples, sum.Undecided+s.Undecided
		if sum.Smallest = cmp.Or(sum.Smallest, s.Smallest); time.Since(logged) > time.Second || s.Squares == q.UpTo {
			display.Logf("n up to %d: %s", s.Squares, q.counted(sum))
			logged = time.Now()
		}
	}
}

func (q Question) counted(s lang.Size) string {
	text := usertext.Count(s.Tested) + " tested, " + usertext.Plural(s.Counterexamples, "counterexample")
	switch {
	case q.Asked.Of != nil:
		text = usertext.Count(s.Tested) + " counted"
	case s.Total != nil:
		text = fmt.Sprintf("%s tested, total %s, term %s", usertext.Count(s.Tested), usertext.Count(*s.Total), usertext.Count(*s.Term))
	case s.Smallest != "":
		text += ", the smallest " + s.Smallest
	}
	if s.Undecided > 0 {
		text += "; " + usertext.Count(s.Undecided) + " undecided"
	}
	return text
}
