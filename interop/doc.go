// Package interop has only tests. They have pandas, pyarrow, polars, DuckDB, fastparquet and R's
// nanoparquet read what Negative writes, and they run the examples of docs/cookbook.md,
// docs/dataset.md and docs/python.md. One has pdflatex compile our LaTeX. The folder python is the Python package.
//
// They use the Python that NEGATIVE_PYTHON names, or else python3. A missing reader skips its tests,
// unless CI is set.
package interop
