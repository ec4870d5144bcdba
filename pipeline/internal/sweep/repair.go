package sweep

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/lang"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/work"
	"negative/reports/laws"
)

// A RepairSearch looks for a conjecture's repairs. Its question has the stock of hypotheses too, so
// that is what is priced.
type RepairSearch struct {
	Question
	stock *lang.Hypotheses
}

// RepairSearch returns the search for the question's repairs among a stock.
func (q Question) RepairSearch(stock *lang.Hypotheses) RepairSearch {
	q.Conjecture = stock.Conjecture
	return RepairSearch{q, stock}
}

// Find returns the repairs. It reads what it can from a dataset, which may be nil.
func (m RepairSearch) Find(ctx context.Context, env work.Env, data *dataset.Dataset) (lang.Repairs, error) {
	var tables gathered
	defer tables.close()
	return m.find(ctx, env, data, &tables)
}

func (m RepairSearch) find(ctx context.Context, env work.Env, data *dataset.Dataset, tables *gathered) (lang.Repairs, error) {
	units, err := m.Units(m.UpTo)
	if err != nil {
		return lang.Repairs{}, work.Refuse("%w", err)
	}
	m.nameSlowParts(env)
	if err := tables.replace(ctx, env, tablesOf(m.Conjecture, m.UpTo), data); err != nil {
		return lang.Repairs{}, err
	}
	task := env.Display.Start("trying hypotheses", "cases", casesIn(units))
	defer task.Hide()
	tables.options.Progress = func(cases int64) { task.Add(float64(cases)) }
	found, err := use(tables, func() (lang.Repairs, error) {
		return m.stock.Repair(ctx, tables.MemoryTables, m.UpTo, tables.options)
	})
	return found, overBudget(err, env)
}

// Prove returns a number of the best of some repairs, marked if they are proved. A repair of one
// hypothesis is handed to the prover wherever it ranks, and is kept too if it is proved.
func (m RepairSearch) Prove(ctx context.Context, env work.Env, repairs []lang.Repair, most int) (best []lang.Repair, _ error) {
	task := env.Display.Start("proving", "repairs", float64(len(repairs)))
	defer task.Hide()
	for rank, repair := range repairs {
		if task.Add(1); rank >= most && len(repair.Added) > 1 {
			continue
		}
		c, err := m.stock.Repaired(repair)
		if err != nil {
			return nil, err
		}
		proof, err := laws.Prove(ctx, c)
		if err != nil {
			return nil, err
		}
		if proof.Status == laws.Proved {
			repair.Status = string(laws.Proved)
		}
		if rank < most || proof.Status == laws.Proved {
			best = append(best, repair)
		}
	}
	return best, nil
}

// repairs returns the best few repairs of each refuted claim, with proofs where it asks for one. They are
// cheap, so they are never saved.
func (s *Sweep) repairs(ctx context.Context, env work.Env, verdicts []lang.Verdict) (map[string]lang.Repairs, error) {
	const shown = 5
	env.Display = work.NewDisplay(nil)
	defer env.Display.Close()
	searches, err := s.quickRepairSearches(ctx, env, verdicts)
	if err != nil {
		return nil, err
	}
	var tables gathered
	defer tables.close()
	all := map[string]lang.Repairs{}
	for _, m := range searches {
		found, err := m.find(ctx, env, s.Data, &tables)
		if found.Best = found.Best[:min(len(found.Best), shown)]; err == nil && m.Spec().Prove {
			found.Best, err = m.Prove(ctx, env, found.Best, shown)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: repairs: %w", m.Asked, err)
		}
		all[m.Spec().Name] = found
	}
	return all, nil
}

// quickRepairSearches plans a search for each refuted claim that can have a quick one.
func (s *Sweep) quickRepairSearches(ctx context.Context, env work.Env, verdicts []lang.Verdict) ([]*RepairSearch, error) {
	var searches []*RepairSearch
	refuted := map[string]lang.Verdict{}
	for _, v := range verdicts {
		if v.Status == lang.Refuted {
			refuted[v.Spec.Name] = v
		}
	}
	for _, q := range s.Questions {
		if _, ok := refuted[q.Spec().Name]; ok && q.Spec().Claim != "" {
			searches = append(searches, &RepairSearch{Question: q})
		}
	}
	err := work.Each(ctx, env.Workers, searches, func(ctx context.Context, m *RepairSearch) (err error) {
		*m, err = m.quickRepairSearch(ctx, refuted[m.Spec().Name])
		return err
	})
	return slices.DeleteFunc(searches, func(m *RepairSearch) bool { return m.stock == nil }), err
}

// quickRepairSearch returns the largest search for a verdict's repairs that is slight, or a small share of
// its check. It has no stock if there is none. That depends on the question alone, and not on the machine.
func (q Question) quickRepairSearch(ctx context.Context, v lang.Verdict) (RepairSearch, error) {
	const (
		slightCases, mostCases            = 1 << 17, 1 << 23
		slightSeconds, slightBytes, share = 0.05, 2 << 20, 32
	)
	whole, upTo := q.Price(q.UpTo), q.UpTo
	smaller := func() int { return upTo - max(upTo/32, 1) } // which is quick for n too
	for upTo > 0 && q.Price(upTo).Cases > min(max(whole.Cases/share, slightCases), mostCases) {
		upTo = smaller()
	}
	stock, err := q.QuickStock(ctx, upTo, v)
	if err != nil {
		return RepairSearch{}, err
	}
	for m := q.RepairSearch(stock); upTo > 0; upTo = smaller() {
		if m.UpTo = upTo; m.Price(upTo).Seconds <= max(whole.Seconds/share, slightSeconds) &&
			tableBytes(tablesOf(m.Conjecture, upTo)) <= max(tableBytes(q.Tables)/share, slightBytes) {
			if _, noCase := m.Units(upTo); noCase == nil {
				return m, nil
			}
		}
	}
	return RepairSearch{}, nil
}
