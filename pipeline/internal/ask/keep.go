package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"negative/internal/formats"
	"negative/internal/guard"
	"negative/internal/lang"
	"negative/internal/proof"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// This file keeps answers in a dataset. An answer is kept with its counts by size, so a question that stops
// sooner reads part of them, and one that goes farther counts only the further sizes.

// talliesDir holds the counts of unfinished checks.
const talliesDir = layout.WorkDir + "/tallies"

type storedAnswer struct {
	lang.Answer
	storedCounts
}

type storedCounts struct {
	Counts lang.Tally `json:"counts"`
}

// Keep returns the dataset's answer to a question, first finding and storing it if it is not there.
func (r *Runner) Keep(ctx context.Context, q *lang.Question) (answer lang.Answer, err error) {
	path := KeyOf(q).Path()
	if err := r.data.Remember(path, Recipe, &answer, func() (any, error) { return r.find(ctx, q) }); err != nil {
		return answer, err
	}
	if (answer.Table == nil) == (answer.Verdict == nil) {
		return answer, r.data.Damaged(path, "it holds no answer")
	}
	q.Label(answer)
	return answer, nil
}

func (r *Runner) find(ctx context.Context, q *lang.Question) (found storedAnswer, err error) {
	tally, err := r.Count(ctx, q, work.Whole)
	if err != nil {
		return found, err
	}
	if found.Counts, err = q.BySize(tally); err != nil {
		return found, err
	}
	if found.Answer, err = r.conclude(ctx, q, found.Counts); err == nil {
		found.Unlabel()
	}
	return found, err
}

// Count counts a share of the cases that the dataset has no count of, and stores those counts as it goes.
// It returns them with the earlier ones.
func (r *Runner) Count(ctx context.Context, q *lang.Question, share work.Share) (lang.Tally, error) {
	tally, batches, err := r.counted(q)
	if err != nil {
		return nil, err
	}
	firstTurn := int(crc32.ChecksumIEEE([]byte(q.Subject())) >> 8) // so that short questions go to different tasks
	for i := range batches {
		if !share.Owns(firstTurn + i) {
			batches[i] = nil
		}
	}
	owed := slices.Concat(batches...)
	if len(owed) == 0 {
		return tally, nil
	}
	r.nameSlowParts(q)
	var written []string
	task, err := r.run(ctx, q, Title(q), owed, func(tables retro.Tables, options lang.Options) error {
		for i, units := range batches {
			if len(units) == 0 {
				continue
			}
			counts, err := q.Count(ctx, tables, units, options)
			if changed := r.tables.reader.Untouched(); changed != nil {
				return changed
			}
			// Even a batch that was cut short is stored, unless there is no memory left to encode it.
			if len(counts) > 0 && !errors.Is(context.Cause(ctx), guard.ErrBudget) {
				path := fmt.Sprintf("%s/%s_%05d.json", talliesDir, KeyOf(q), i)
				err = cmp.Or(err, r.data.WriteJSON(path, Recipe, storedCounts{Counts: counts}))
				written = append(written, path)
			}
			if err != nil {
				return err
			}
			tally = append(tally, counts...)
		}
		return nil
	})
	if errors.Is(err, formats.ErrDamaged) {
		err = errors.Join(err, r.data.Remove(written...))
	}
	if err != nil {
		return nil, err
	}
	task.End(&err)
	return tally, nil
}

// Drop deletes the answer to a question, and the counts that were stored on the way to it.
func (r *Runner) Drop(q *lang.Question) error {
	key := KeyOf(q)
	counts := work.Where(r.data.List(talliesDir), func(path string) bool { return strings.Contains(path, key.String()+"_") })
	return r.data.Remove(append(counts, key.Path())...)
}

// IsCounted reports whether the dataset has counts of all of a question's cases.
func (r *Runner) IsCounted(q *lang.Question) bool {
	if len(r.sources(q)) == 0 {
		return false
	}
	_, batches, err := r.counted(q)
	return err == nil && len(slices.Concat(batches...)) == 0
}

// sources returns the results that have the same cases at each size as a question.
func (r *Runner) sources(q *lang.Question) []Result {
	if r.results == nil {
		r.results = ResultsIn(r.data).Current()
	}
	key := KeyOf(q)
	return work.Where(r.results[key.Subject], func(s Result) bool { return s.Y == key.Y && s.N == key.N })
}

// counted returns the stored counts that serve a question, and what they leave of each of its batches.
func (r *Runner) counted(q *lang.Question) (tally lang.Tally, owed [][]lang.Unit, err error) {
	bySize := map[int][]lang.Unit{}
	for _, source := range r.sources(q) {
		var stored storedCounts
		if err := r.data.ReadJSON(source.Path, &stored); err != nil {
			return nil, nil, err
		}
		for _, part := range stored.Counts {
			// A check to another size has other tables, which may decide what these left undecided.
			if part.Undecided == 0 || source.Extent == q.Extent() {
				tally = append(tally, part)
				bySize[part.Squares] = append(bySize[part.Squares], part.Unit)
			}
		}
	}
	isCounted := func(u lang.Unit) bool {
		return slices.ContainsFunc(bySize[u.Squares], func(done lang.Unit) bool { return done.From <= u.From && u.To <= done.To })
	}
	owed, err = batchesOf(q)
	for i := range owed {
		owed[i] = slices.DeleteFunc(owed[i], isCounted)
	}
	return tally, owed, err
}

// batchesOf cuts a question into runs of units, each of which is stored when it is counted.
func batchesOf(q *lang.Question) ([][]lang.Unit, error) {
	const batchSeconds = 30 // about, on one core
	units, err := unitsOf(q)
	if err != nil {
		return nil, err
	}
	price := q.Price()
	most := price.Cases * batchSeconds / max(price.Seconds, 1e-3)
	batches, cases := [][]lang.Unit{nil}, 0.0
	for _, unit := range units {
		if cases > 0 && cases+float64(unit.Cases()) > most {
			batches, cases = append(batches, nil), 0
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], unit)
		cases += float64(unit.Cases())
	}
	return batches, nil
}

// ProofPath returns the file that holds the proof of a conjecture, or why there is none. A proof is
// for every size, and quotes its claim word for word.
func ProofPath(q *lang.Question) string {
	return proofPrefix + layout.Recipe(q.Statement().Wording(), q.Subject()) + ".json"
}

const proofPrefix = layout.ResultsDir + "/proof-"

// IsProofPath reports whether a file of a dataset is the [ProofPath] of some question.
func IsProofPath(path string) bool { return strings.HasPrefix(path, proofPrefix) }

// KeepWithProof is [Runner.Keep], and likewise keeps the proof of a conjecture that asks for one and holds
// as far as it was decided. For any other the proof is nil.
func (r *Runner) KeepWithProof(ctx context.Context, q *lang.Question) (lang.Answer, *proof.Proof, error) {
	answer, err := r.Keep(ctx, q)
	if err != nil || !q.Spec().Prove || answer.Verdict.Status == lang.Refuted || answer.Verdict.Status == lang.Vacuous {
		return answer, nil, err
	}
	found := new(proof.Proof)
	err = r.data.Remember(ProofPath(q), Recipe, found, func() (any, error) {
		r.Close()
		r.Display.Logf("looking for a proof of %s", q.Statement())
		return proof.Prove(ctx, q)
	})
	answer.Verdict.Proved = found.Status == proof.Proved
	return answer, found, err
}
