package pages

import (
	"errors"

	"negative/reports/laws"
)

func (p *page) inequalities(f laws.Findings) {
	if len(f.Inequalities) == 0 {
		return
	}
	p.heading(3, "Inequalities")
	file := certificateFile(f.Inequalities[0].Certificate)
	if _, ok := p.site.files[file]; !ok {
		p.site.fail(errors.New("the inequalities are called proved, but have no certificate"))
	}
	p.paragraph("Each is **proved** for every strip v by one %s, and fails with the next integer. "+
		"It stays true read backwards, and with its colours swapped and its two strips exchanged.", p.link("certificate", file))
	const columns = 3
	t, rows := newTable("Inequality", "Inequality", "Inequality"), (len(f.Inequalities)+columns-1)/columns
	for row := range rows {
		cells := make([]string, columns)
		for column := 0; column*rows+row < len(f.Inequalities); column++ {
			cells[column] = code(f.Inequalities[column*rows+row].String())
		}
		t.add(cells...)
	}
	p.table(t.withoutBlanks())
}
