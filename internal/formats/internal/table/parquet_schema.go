package table

import (
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/schema"
)

// Arrow's package pqarrow would do this, and [columnReader]'s work, for every type. But it brings in
// gRPC and Arrow's compute kernels, which are a fifth of the program's build.

// A parquetType is how Parquet stores one of our types.
type parquetType struct {
	arrow    arrow.DataType
	physical parquet.Type
	logical  schema.LogicalType
}

var parquetTypes = []parquetType{
	{arrow.FixedWidthTypes.Boolean, parquet.Types.Boolean, schema.NoLogicalType{}},
	{arrow.PrimitiveTypes.Int32, parquet.Types.Int32, schema.NewIntLogicalType(32, true)},
	{arrow.PrimitiveTypes.Int64, parquet.Types.Int64, schema.NewIntLogicalType(64, true)},
	{arrow.PrimitiveTypes.Float64, parquet.Types.Double, schema.NoLogicalType{}},
	{arrow.BinaryTypes.String, parquet.Types.ByteArray, schema.StringLogicalType{}},
}

func (cs Columns) parquetSchema(properties *parquet.WriterProperties) (*schema.Schema, error) {
	var nodes schema.FieldList
	for _, c := range cs {
		t := parquetTypes[slices.IndexFunc(parquetTypes, func(t parquetType) bool { return t.arrow == c.Values.arrowType() })]
		repetition := parquet.Repetitions.Required
		if c.Nullable {
			repetition = parquet.Repetitions.Optional
		}
		node, err := schema.NewPrimitiveNodeLogical(c.Name, repetition, t.logical, t.physical, -1, -1)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	root, err := schema.NewGroupNode(properties.RootName(), parquet.Repetitions.Required, nodes, -1)
	if err != nil {
		return nil, err
	}
	return schema.NewSchema(root), nil
}

// arrowSchema returns the columns of a Parquet file. Some writers give a column no logical type.
func arrowSchema(s *schema.Schema) (*arrow.Schema, error) {
	fields := make([]arrow.Field, s.NumColumns())
	for i := range fields {
		c := s.Column(i)
		at := slices.IndexFunc(parquetTypes, func(t parquetType) bool {
			return t.physical == c.PhysicalType() && (c.LogicalType().IsNone() || c.LogicalType().Equals(t.logical))
		})
		if at < 0 {
			return nil, unsupported("column %d is %q (%s, %s), and no table has that type", i+1, c.Path(), c.PhysicalType(), c.LogicalType())
		} else if len(c.ColumnPath()) > 1 || c.MaxRepetitionLevel() > 0 {
			return nil, unsupported("column %d is %q, and no table has lists or structs", i+1, c.Path())
		}
		fields[i] = arrow.Field{Name: c.Name(), Type: parquetTypes[at].arrow}
	}
	return arrow.NewSchema(fields, nil), nil
}
