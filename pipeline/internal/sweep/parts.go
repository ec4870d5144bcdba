package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/reports/laws"
	"negative/retro"
)

// A part of some settings has a size of its own, which a timed run may lower: the outcomes, the rows
// or the values of a sweep, a question, or the laws.
type part struct {
	what    string
	ceiling int
	under   *part // one whose size this cannot pass, or nil
	sweeps  bool  // whether it is a sweep's

	adds    func(size int) bool                       // whether a size has boards or cases
	put     func(settings *config.Settings, size int) // adds the part to settings that have those before it
	reached func(in contents) int                     // the largest size that is finished
	shared  config.Settings                           // what it needs of the settings, to stand alone
}

// The contents of a dataset are the tables and rows that it was asked for, and those that are whole.
type contents struct {
	*dataset.Dataset
	asked, whole layout.Wants
}

// alone returns settings that ask for just this part.
func (p *part) alone(size int) config.Settings {
	settings := p.shared
	if p.under != nil {
		p.under.put(&settings, size)
	}
	p.put(&settings, size)
	return settings
}

// next returns the least size above one that adds anything, or 0. The last of them counts as the ceiling.
func (p *part) next(size int) int {
	found := 0
	for size++; size <= p.ceiling; size++ {
		if p.adds(size) && found > 0 {
			return found
		} else if p.adds(size) {
			found = size
		}
	}
	if found > 0 {
		return p.ceiling
	}
	return 0
}

// partsOf returns the parts of some settings, whose questions can read the tables of other sweeps too.
func partsOf(settings config.Settings, others []config.Sweep) (parts []*part, err error) {
	for _, s := range settings.Sweeps {
		parts = append(parts, sweepParts(s, settings.Arrow)...)
	}
	held := sweepsHolder(slices.Concat(settings.Sweeps, others))
	for _, asked := range settings.Questions() {
		q, err := ask(&settings, asked, held)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", asked, err)
		}
		parts = append(parts, questionPart(q, settings.Definitions))
	}
	if d := settings.Discover; d != nil {
		parts = append(parts, lawsPart(*d))
	}
	return slices.DeleteFunc(parts, func(p *part) bool { return p.ceiling == 0 }), nil
}

func sweepParts(s config.Sweep, arrow bool) []*part {
	shapes := fmt.Sprintf("%d shapes", len(s.Shapes))
	if s.Family != nil {
		shapes = s.Family.Plural()
	} else if len(s.Shapes) == 1 {
		shapes = s.Shapes[0].Name()
	}
	sizes := map[int]bool{}
	for _, shape := range s.Shapes {
		sizes[shape.Squares()] = true
	}
	adds := func(size int) bool { return sizes[size] || s.Family != nil && s.Family.Count(size) > 0 }
	if s.Gaps && s.Family == nil {
		adds = func(int) bool { return true }
	}
	outcomes := &part{what: "outcomes", ceiling: s.UpTo, put: func(settings *config.Settings, size int) {
		settings.Sweeps = append(settings.Sweeps, s.Lowered(size, 0, 0))
	}}
	last := func(settings *config.Settings) *config.Sweep { return &settings.Sweeps[len(settings.Sweeps)-1] }
	parts := []*part{outcomes,
		{what: "rows", ceiling: s.RowsUpTo, under: outcomes, put: func(settings *config.Settings, size int) { last(settings).RowsUpTo = size }},
		{what: "values", ceiling: s.ValuesUpTo, under: outcomes, put: func(settings *config.Settings, size int) { last(settings).ValuesUpTo = size }},
	}
	for _, p := range parts {
		p.what, p.sweeps = fmt.Sprintf("%s %s of %s", s.Rules, p.what, shapes), true
		p.adds, p.reached, p.shared.Arrow = adds, p.swept, arrow
	}
	return parts
}

// swept returns the largest size of a sweep's part that is whole. A smaller one may still be owed, as
// rows are when their values have just been found.
func (p *part) swept(in contents) (largest int) {
	var smaller layout.Wants
	for size := p.next(0); size > 0 && len(in.asked) > 0; size = p.next(size) {
		wants := layout.WantsOf(p.alone(size).Sweeps...)
		added := wants.Without(smaller)
		if smaller = wants; len(added.Without(in.asked)) > 0 {
			break
		} else if len(added.Without(in.whole)) == 0 {
			largest = size
		}
	}
	return largest
}

// sweepsHolder is [holder] for some sweeps. It lists a numerous family only if that might hold a table.
func sweepsHolder(sweeps []config.Sweep) func(retro.TableKey) bool {
	numerous := func(s config.Sweep) bool { return s.Family != nil && s.Family.Numerous() }
	few := holder(layout.WantsOf(slices.DeleteFunc(slices.Clone(sweeps), numerous)...))
	all := sync.OnceValue(func() func(retro.TableKey) bool { return holder(layout.WantsOf(sweeps...)) })
	return func(key retro.TableKey) bool {
		mayHold := func(s config.Sweep) bool { return numerous(s) && key.Shape.Squares() <= s.UpTo }
		return few(key) || slices.ContainsFunc(sweeps, mayHold) && all()(key)
	}
}

func questionPart(q Question, definitions map[string]string) *part {
	p := &part{what: q.title(), ceiling: q.UpTo, shared: config.Settings{Definitions: definitions}}
	sizeIsN := !slices.Contains(q.Variables(), "x") && q.Asked.Spec.NUpTo > 0
	if sizeIsN {
		p.ceiling = q.Asked.Spec.NUpTo
	}
	p.adds = func(size int) bool {
		if sizeIsN {
			return size >= *cmp.Or(q.Asked.Spec.NFrom, new(1))
		}
		return q.Price(size).Cases > q.Price(size-1).Cases || q.Price(p.ceiling).Cases == 0 && size == p.ceiling
	}
	p.put = func(settings *config.Settings, size int) {
		asked := q.Asked
		if size < p.ceiling && sizeIsN {
			asked.Spec.NUpTo = size
		}
		if size < p.ceiling || asked.Spec.UpTo == 0 { // the sweeps may not reach as far
			asked.Spec.UpTo = min(size, q.UpTo)
			asked.Spec.YUpTo = min(asked.Spec.YUpTo, size+max(asked.Spec.YUpTo-p.ceiling, 0))
		}
		settings.SetQuestions(append(settings.Questions(), asked))
	}
	p.reached = func(in contents) (largest int) {
		for _, was := range savedQuestions(in.Dataset) {
			size := was.Spec.UpTo
			if sizeIsN {
				size = was.Spec.NUpTo
			}
			if size = min(size, p.ceiling); size <= largest || !was.Namesake(q.Asked) {
				continue
			}
			if s, err := workOut(p.alone(size), dataset.None()); err == nil {
				if at := s.Questions[0]; in.Has(at.Recipe, at.Path()) || in.Version != dataset.Version && was.is(at) {
					largest = size
				}
			}
		}
		return largest
	}
	return p
}

func lawsPart(d config.Discover) *part {
	p := &part{what: "laws", ceiling: d.UpTo, adds: func(size int) bool { return size >= laws.MinUpTo }}
	p.put = func(settings *config.Settings, size int) {
		settings.Discover = &config.Discover{UpTo: size, Rules: d.Rules}
	}
	p.reached = func(in contents) int {
		least := d.UpTo
		for _, rules := range d.Rules {
			size := d.UpTo
			for size > 0 && !in.Has(searchRecipe(rules, size), Search{Rules: rules}.Path()) {
				size--
			}
			least = min(least, size)
		}
		return least
	}
	return p
}

// price returns what the part alone takes at a size, beside some tables that are held.
func (p *part) price(size int, held layout.Wants, env work.Env) Price {
	settings := p.alone(size)
	if FitShapes(settings, work.Env{Memory: env.Memory}) == nil {
		if s, err := workOut(settings, dataset.None()); err == nil {
			return priceOf(Work{Groups: s.Groups, Held: held, Arrow: settings.Arrow, Questions: s.Questions, Searches: s.Searches}, env)
		}
	}
	return Price{Memory: math.Inf(1)}
}
