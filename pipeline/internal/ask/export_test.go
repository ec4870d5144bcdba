package ask

// What the tests outside the package, which may import package sweep, need of it.
var (
	TablesOf = tablesOf
	ToMap    = toMap
)
