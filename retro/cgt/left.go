package cgt

// AppendLeftOptions appends Left's options in g's canonical form. Their order depends on timing, so
// never let it reach output; but it is many times as fast as [Store.Options].
func (s *Store) AppendLeftOptions(options []Game, g Game) []Game {
	v := s.value(g)
	if v.isNumber() {
		return append(options, mapped(s.lefts(v), s.game)...)
	}
	for _, option := range s.list(v.form) {
		options = append(options, s.game(s.shift(option, v.right)))
	}
	return options
}
