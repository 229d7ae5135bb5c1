package ipynb

import (
	"errors"
	"fmt"
	"go/parser"
	"regexp"
	"slices"
	"strings"
)

// An Edit is a notebook in which one parameter has another value. It holds only the cells that the
// parameter can reach, and the setup cells.
type Edit struct {
	Notebook
	Cell int    // the number of the edited cell in the whole notebook
	Line string // as edited, without its comment
	Kind EditKind
}

// An EditKind says what is expected of an edit.
type EditKind int

// No edit may panic, or fail to compile.
const (
	Invited   EditKind = iota // the cell suggests the value, so it must run and change the output
	WrongName                 // it must stop with an error
	OddNumber                 // it may run, or stop with an error
)

func (e Edit) String() string { return fmt.Sprintf("cell [%d] with %s", e.Cell, e.Line) }

const str = `"(?:[^"\\]|\\.)*"`

var (
	// A line that gives one name a value: what comes before the value, the value, and any comment.
	assignment = regexp.MustCompile(`^(\w+ := |(?:const|var) \w+ (?:\S+ )?= )((?:` + str + `|[^"])+?)\s*(?:// (.*))?$`)
	invitation = regexp.MustCompile(`(?:^|[;:.,] )[Tt]ry (.+)$`)

	text    = regexp.MustCompile(`^` + str + `$`)
	number  = regexp.MustCompile(`^-?\d[\d_.e+-]*$`)
	whole   = regexp.MustCompile(`^-?\d+$`)
	literal = regexp.MustCompile(`^(?:` + str + `|-?\d[\d_.e+-]*|true|false|\[\]\w+\{.+\})$`)
	several = regexp.MustCompile(`^\w+(?:, \w+)+ := (?:(?:` + str + `|[\d.]+|true|false)(?:, |$| +//))+`)
)

// Edits returns an edit for each value that a parameter invites, and for some slips. The error names
// each line that breaks the rules for parameters, which CONTRIBUTING.md gives.
func (nb Notebook) Edits() (edits []Edit, err error) {
	for i, c := range nb.Code() {
		lines, top := strings.Split(string(c.Source), "\n"), false
		for j, line := range lines {
			p, fault := parameterOf(line)
			if fault == nil && p != nil && !top && j > slices.Index(lines, "%%") && slices.Contains(lines, "%%") {
				fault = errors.New("a parameter belongs at the top, between %% and the first blank line")
			}
			top = line == "%%" || top && line != ""
			if fault != nil {
				err = errors.Join(err, fmt.Errorf("cell [%d], line %d: %s: %w", c.Number, j+1, line, fault))
			}
			if fault != nil || p == nil {
				continue
			}
			for kind, values := range p.values {
				for _, value := range values {
					edited := slices.Clone(lines)
					edited[j] = p.head + value
					edits = append(edits, Edit{nb.Edited(i, Text(strings.Join(edited, "\n"))), c.Number, edited[j], EditKind(kind)})
				}
			}
		}
	}
	return edits, err
}

// Edited returns the cells that run when the code cell of index at has a new source.
func (nb Notebook) Edited(at int, source Text) (edited Notebook) {
	code := nb.Code()
	for i, c := range code {
		if i == at {
			c.Source = source
		}
		if i == at || i < at && (i == 0 || c.IsSetup()) || i > at && (at == 0 || code[at].IsSetup()) {
			c.Outputs = nil
			edited.Cells = append(edited.Cells, c)
		}
	}
	return edited
}

// A parameter is a line up to its value, and the other values to give it, by kind of edit.
type parameter struct {
	head   string
	values [OddNumber + 1][]string
}

// parameterOf returns nil for a line that is no parameter, or one that is not to be tried.
func parameterOf(line string) (*parameter, error) {
	if several.MatchString(line) {
		return nil, errors.New("give each parameter a line of its own")
	}
	m := assignment.FindStringSubmatch(line)
	if m == nil || strings.Contains(m[3], "not tried: ") {
		return nil, nil
	}
	p := &parameter{head: m[1]}
	value := m[2]
	invited := invitation.FindStringSubmatch(m[3])
	if invited == nil {
		if literal.MatchString(value) {
			return nil, errors.New(`a parameter needs a comment that ends with "try" and another value, or says "not tried: " and why`)
		}
		return nil, nil
	}
	listType, _, isList := strings.Cut(value, "{")
	pending := ""
	for part := range strings.SplitSeq(invited[1], " or ") {
		other := pending + part
		if isList && strings.HasPrefix(other, "{") {
			other = listType + other
		}
		if _, err := parser.ParseExpr(other); err != nil {
			pending += part + " or " // perhaps the word stood in a string
			continue
		}
		p.values[Invited] = append(p.values[Invited], other)
		pending = ""
	}
	switch {
	case pending != "":
		return nil, fmt.Errorf("%s is no value in Go", strings.TrimSuffix(pending, " or "))
	case text.MatchString(value):
		p.values[WrongName] = []string{`"nonesuch"`}
	case listType == "[]string":
		p.values[WrongName] = []string{`[]string{"nonesuch"}`}
	case listType == "[]int", listType == "[]float64":
		p.values[OddNumber] = []string{listType + "{-1}"}
	case number.MatchString(value) && !strings.Contains(p.head, "uint"):
		p.values[OddNumber] = []string{"-1"} // which also shows that a whole number will do for a fraction
		if whole.MatchString(value) && !strings.HasPrefix(p.head, "const") {
			p.values[OddNumber] = append(p.values[OddNumber], "0")
		}
	}
	return p, nil
}

// Judge says what is wrong with the result of an edit, given the notebook as it ran unedited.
func (e Edit) Judge(unedited Notebook, r Result) error {
	cause := r.Err
	if cell, ok := errors.AsType[*CellError](r.Err); ok {
		cause = cell.Cause
	}
	switch {
	case Crashed(r.Err) && strings.Contains(cause.Error(), "undefined"):
		return fmt.Errorf("%v: %w\nA cell is tried alone: give the tag %q to any earlier cell that it needs, besides the first", e, cause, setup)
	case Crashed(r.Err), r.Err != nil && e.Kind == Invited:
		return fmt.Errorf("%v: %w", e, cause)
	case r.Err == nil && e.Kind == WrongName:
		return fmt.Errorf("%v: the wrong name is taken in silence", e)
	case e.Kind == Invited && len(r.Differences(unedited)) == 0:
		return fmt.Errorf("%v: nothing that it shows has changed", e)
	}
	return nil
}

// Crashed reports whether a cell ended in a way that no edit may cause.
func Crashed(err error) bool { return err != nil && crash.MatchString(err.Error()) }

var crash = regexp.MustCompile(`goroutine \d+|not finished after|` + DoesNotCompile)
