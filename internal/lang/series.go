package lang

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"negative/internal/lang/plan"
	"negative/internal/packed"
	"negative/internal/usertext"
	"negative/retro"
)

// sides matches the name of a rectangle of any kind, either of whose sides may be n.
var sides = regexp.MustCompile(`(?i)^([a-z]*?)\s*(\d+|n)\s*[x×]\s*(\d+|n)$`)

// ofShape starts the plural of one shape, or of a series.
const ofShape = "boards of shape "

// overShapes reads one shape, such as 3x3, or a series, such as 2xn. Their boards are turned as they are written.
// None has more than some squares.
func overShapes(text string, most int) (plan.Over, error) {
	name, series, err := Series(text, most)
	if err != nil {
		return plan.Over{}, err
	} else if series != nil {
		return plan.OverSeries(ofShape+name, series), nil
	}
	shape, err := shapeAsWritten(text, most)
	if err != nil {
		return plan.Over{}, err
	}
	return plan.OverList(ofShape+writtenName(text, shape), []retro.Shape{shape}), nil
}

// Series reads a series such as 2xn, and returns those of its shapes that have at most some squares, smallest first.
// It returns none, and no error, for a text that is not written as a series.
func Series(text string, most int) (name string, shapes []retro.Shape, _ error) {
	match := sides.FindStringSubmatch(strings.ToLower(text))
	if match == nil || match[2] != "n" && match[3] != "n" {
		return "", nil, nil
	}
	const leastSide = 3 // that every kind of rectangle can have
	var why error
	for n := 1; n <= most; n++ {
		side := strings.NewReplacer("n", strconv.Itoa(n)).Replace
		if shape, err := shapeAsWritten(match[1]+side(match[2])+"x"+side(match[3]), most); err == nil {
			shapes = append(shapes, shape)
		} else if n == leastSide {
			why = err
		}
	}
	if shapes == nil {
		return "", nil, fmt.Errorf("the series %q has no shape to check; with n = %d, %w", usertext.Clip(text), leastSide, why)
	}
	return match[1] + match[2] + "x" + match[3], shapes, nil
}

// shapeAsWritten is [retro.ParseShape], but it does not turn the shape.
func shapeAsWritten(text string, most int) (retro.Shape, error) {
	shape, err := retro.ParseShape(text)
	if err != nil {
		return shape, err
	} else if shape.Squares() > most {
		return shape, fmt.Errorf("%s has %d squares, and a variable has at most %d", usertext.Clip(text), shape.Squares(), most)
	}
	if strings.Contains(text, "#") {
		outline, err := retro.ParseBoard(strings.ReplaceAll(text, "#", "A"))
		return outline.Trim().Shape(), err
	}
	if match := sides.FindStringSubmatch(text); match != nil && strings.TrimLeft(match[2], "0") != strconv.Itoa(shape.Height()) {
		turned, err := packed.Pack(shape.Board(0)).Transpose()
		return turned.Unpack().Shape(), err
	}
	return shape, nil
}

// writtenName returns a shape's name, or what was written if that is turned otherwise.
func writtenName(text string, shape retro.Shape) string {
	if shape == shape.Canonical() {
		return shape.Name()
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\n", "/")), "")
}
