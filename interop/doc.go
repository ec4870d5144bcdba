// Package interop has only tests. They have pandas, pyarrow, polars, DuckDB, fastparquet and R's
// nanoparquet read what Negative writes, and they run the examples of docs/cookbook.md and
// docs/dataset.md. One has pdflatex compile our LaTeX.
//
// They use the Python that NEGATIVE_PYTHON names, or else python3. A missing reader skips its tests,
// unless CI is set.
package interop
