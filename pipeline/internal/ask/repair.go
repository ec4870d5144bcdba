package ask

import (
	"context"
	"fmt"

	"negative/internal/lang"
	"negative/internal/proof"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// Repair returns the further hypotheses under which a conjecture holds, best first.
func (r *Runner) Repair(ctx context.Context, h *lang.Hypotheses) (found lang.Repairs, err error) {
	units, err := unitsOf(h.Question)
	if err != nil {
		return found, err
	}
	r.nameSlowParts(h.Question)
	_, err = r.run(ctx, h.Question, "trying hypotheses", units, func(tables retro.Tables, options lang.Options) (err error) {
		found, err = h.Repair(ctx, tables, options)
		return err
	})
	if err != nil {
		return lang.Repairs{}, err
	}
	return found, nil
}

// repairSample is the price of the sample that each repair meets, in seconds on one core.
const repairSample = 0.25

// Confirm cuts some repairs down to a number of the best. It marks those that are proved, and tries the others on a
// sample of larger sizes, which may refute them. A repair of one hypothesis is handed to the prover wherever it
// ranks, and is kept too if it is proved.
func (r *Runner) Confirm(ctx context.Context, q *lang.Question, h *lang.Hypotheses, found *lang.Repairs, most int) error {
	return r.confirm(ctx, h, found, most, r.probeWithin(q, repairSample))
}

func (r *Runner) confirm(ctx context.Context, h *lang.Hypotheses, found *lang.Repairs, most int, beyond probe) error {
	repairs := found.Best
	task := r.Display.Start("proving", "repairs", float64(len(repairs)))
	defer task.Hide()
	found.Best = nil
	for _, repair := range repairs {
		task.Add(1)
		isWanted := len(found.Best) < most
		if !isWanted && len(repair.Added) > 1 {
			continue
		}
		q, err := h.Repaired(repair)
		if err != nil {
			return err
		}
		attempt, err := proof.Prove(ctx, q)
		if err != nil {
			return err
		}
		switch {
		case attempt.Status == proof.Proved:
			repair.Status = string(proof.Proved)
			found.Best = append(found.Best, repair)
		case isWanted:
			sampled, err := r.tryBeyond(ctx, q, beyond)
			if err != nil {
				return err
			}
			addUnproved(found, repair, sampled)
		}
	}
	return nil
}

// addUnproved adds a repair to the best, unless its verdict on a sample of larger sizes refutes it. That may be nil.
func addUnproved(r *lang.Repairs, repair lang.Repair, sampled *lang.Verdict) {
	if sampled == nil {
		r.Best = append(r.Best, repair)
		return
	}
	r.SampledUpTo = max(r.SampledUpTo, sampled.UpTo)
	if sampled.Status == lang.Refuted {
		r.Dropped++
		return
	}
	repair.Sampled = max(sampled.Tested-sampled.Undecided, 0)
	r.Best = append(r.Best, repair)
}

// A Refutation is a conjecture with the verdict that refutes it.
type Refutation struct {
	Question *lang.Question
	Verdict  lang.Verdict

	hypotheses *lang.Hypotheses // nil if no search is quick enough
}

// QuickRepairs returns the best few repairs of each claim by its name, with proofs where it asks for one.
// They are cheap, so they are never stored, and nothing is logged.
func (r *Runner) QuickRepairs(ctx context.Context, refuted []*Refutation) (map[string]lang.Repairs, error) {
	const shown = 5
	r.Close()
	quiet := r.Quiet()
	defer quiet.Close()
	if err := work.Each(ctx, r.Workers, refuted, planRepair); err != nil {
		return nil, err
	}
	all := map[string]lang.Repairs{}
	for _, c := range refuted {
		if c.hypotheses == nil {
			continue
		}
		found, err := quiet.Repair(ctx, c.hypotheses)
		found.Best = found.Best[:min(len(found.Best), shown)]
		if err == nil && c.Question.Spec().Prove {
			err = quiet.confirm(ctx, c.hypotheses, &found, shown, probe{})
		}
		if err != nil {
			return nil, fmt.Errorf("%s: repairs: %w", c.Question.Statement(), err)
		}
		all[c.Verdict.Spec.Name] = found
	}
	return all, nil
}

// planRepair finds the largest search for repairs that is slight, or a small share of the check. That depends
// on the question alone, and not on the machine.
func planRepair(ctx context.Context, c *Refutation) error {
	const (
		slightCases, mostCases            = 1 << 17, 1 << 23
		slightSeconds, slightBytes, share = 0.05, 2 << 20, 32
	)
	q := c.Question
	whole, wholeBytes, upTo := q.Price(), tablesOf(q).Bytes(), max(q.Spec().UpTo, q.Extent().Size(), 1)
	smaller := func() int { return upTo - max(upTo/32, 1) } // which is quick for n too
	for upTo > 0 && q.UpTo(upTo).Price().Cases > min(max(whole.Cases/share, slightCases), mostCases) {
		upTo = smaller()
	}
	h, err := q.UpTo(upTo).QuickHypotheses(ctx, c.Verdict)
	for ; err == nil && upTo > 0; upTo = smaller() {
		h.Question = h.UpTo(upTo)
		if h.Price().Seconds > max(whole.Seconds/share, slightSeconds) || tablesOf(h.Question).Bytes() > max(wholeBytes/share, slightBytes) {
			continue
		}
		if _, noCase := h.Units(); noCase == nil {
			c.hypotheses = h
			break
		}
	}
	return err
}
