package batch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"csp4sdg/notebooks/internal/ipynb"
)

// ErrNeedsKernel marks a notebook that only GoNB can run.
var ErrNeedsKernel = errors.New("only the kernel can run this")

// kernelOnly refuses a cell for something that it has.
func kernelOnly(what string) error { return fmt.Errorf("%w: it has %s", ErrNeedsKernel, what) }

// Check returns an error that wraps [ErrNeedsKernel] if only GoNB can run nb.
func Check(nb ipynb.Notebook) error {
	_, err := cellsOf(nb)
	return err
}

// OnlyDeclares reports whether running a cell would run none of its code: it has no main, no special
// line but %noautoget, and no work that is done as a program starts.
func OnlyDeclares(source ipynb.Text) bool {
	all, err := parse(source, 1)
	return err == nil && all[len(all)-1].code == emptyMain
}

// A cell is one package of the program, or the reason why it does not parse.
type cell struct {
	file string
	err  error
}

func (c cell) pkg() string { return fmt.Sprintf("c%.8x", sha256.Sum256([]byte(c.file))) }

// A declaration is a piece of a cell's top level.
type declaration struct {
	names    []string // each with its kind, as in "var x", since GoNB replaces only one of the same kind
	code     string
	isImport bool
}

// cellsOf returns each code cell with all that the cells before it declared. Its error wraps [ErrNeedsKernel].
func cellsOf(nb ipynb.Notebook) (cells []cell, err error) {
	known, err := parse(ipynb.Opening, 1)
	if err != nil {
		return nil, err
	}
	for _, c := range nb.Code() {
		own, err := parse(c.Source, c.Number)
		if err == nil {
			known, err = redeclare(known, own)
		}
		if errors.Is(err, ErrNeedsKernel) {
			return nil, fmt.Errorf("cell [%d]: %w", c.Number, err)
		}
		cells = append(cells, cell{fileOf(known), err})
	}
	return cells, nil
}

// redeclare adds a cell's declarations to the known ones. As in GoNB, they replace those of the same names.
func redeclare(known, own []declaration) ([]declaration, error) {
	replaced := func(name string) bool {
		return name != "var _" && slices.ContainsFunc(own, func(d declaration) bool { return slices.Contains(d.names, name) })
	}
	var kept []declaration
	for _, d := range known {
		left := slices.DeleteFunc(slices.Clone(d.names), replaced)
		switch len(left) {
		case len(d.names):
			kept = append(kept, d)
		case 0:
		default:
			return nil, fmt.Errorf("%w: it declares again only some of %s", ErrNeedsKernel, strings.Join(d.names, ", "))
		}
	}
	return append(kept, own...), nil
}

// fileOf returns a package with a function that runs the cell.
func fileOf(declarations []declaration) string {
	var imports, code string
	for _, d := range declarations {
		if d.isImport {
			imports += "import " + d.code + "\n"
		} else {
			code += d.code
		}
	}
	return "package cell\n\n" + imports + "\nfunc MainOfThisCell() { main() }\n" + code
}

// lineDirective makes the compiler name the next line by its cell and its place there.
func lineDirective(number, line int) string { return fmt.Sprintf("//line cell[%d]:%d", number, line) }

// emptyMain stands in for the main of a cell that has none.
const emptyMain = "\nfunc main() { flag.Parse() }\n"

// parse returns what the cell of the given number declares, always with a main.
func parse(source ipynb.Text, number int) (all []declaration, err error) {
	text, err := asGo(source, number)
	if err != nil {
		return nil, err
	}
	text = "package cell\n" + lineDirective(number, 1) + "\n" + text
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	cut := func(n ast.Node) string { return text[n.Pos()-file.FileStart : n.End()-file.FileStart] }
	for _, spec := range file.Imports {
		if importName(spec) == "_" { // what it registers would reach every cell of the program
			return nil, kernelOnly("the import " + cut(spec))
		}
		all = append(all, declaration{[]string{"import " + importName(spec)}, cut(spec), true})
	}
	hasMain := false
	for _, decl := range file.Decls {
		names, err := declared(decl)
		if err != nil {
			return nil, err
		}
		if names != nil {
			line := files.Position(decl.Pos()).Line
			code := "\n" + lineDirective(number, line) + "\n" + cut(decl) + "\n"
			all = append(all, declaration{names: names, code: code})
		}
		hasMain = hasMain || slices.Contains(names, "func main")
	}
	if !hasMain {
		all = append(all, declaration{names: []string{"func main"}, code: emptyMain})
	}
	return all, nil
}

var specialLine = regexp.MustCompile(`^(%|!|//gonb:|package)`)

// asGo replaces GoNB's special lines, and keeps every other line's number.
func asGo(source ipynb.Text, number int) (string, error) {
	lines, end := strings.Split(string(source), "\n"), ""
	for i, line := range lines {
		line = strings.TrimRight(line, " \t")
		switch {
		case line == "%noautoget":
			lines[i] = ""
		case line == "%%":
			lines[i] = "func main() {\nflag.Parse()\n" + lineDirective(number, i+2)
			end = "\n}"
		case specialLine.MatchString(line):
			return "", kernelOnly("the line " + line)
		}
	}
	return strings.Join(lines, "\n") + end, nil
}

// importName returns what GoNB knows an import by: its alias, or else the end of its path.
func importName(spec *ast.ImportSpec) string {
	switch {
	case spec.Name == nil:
		return path.Base(strings.Trim(spec.Path.Value, `"`))
	case spec.Name.Name == ".":
		return spec.Path.Value
	}
	return spec.Name.Name
}

// declared returns the names that decl declares, or none for an import. It refuses work that would be done
// as the program starts, since every cell starts the same program, and what GoNB reads otherwise than Go does.
func declared(decl ast.Decl) (names []string, err error) {
	if f, ok := decl.(*ast.FuncDecl); ok {
		name := f.Name.Name
		if f.Recv.NumFields() > 0 {
			name = strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") + "." + name
		}
		if name == "init" || strings.HasPrefix(name, "init_") || strings.Contains(name, "[") {
			return nil, kernelOnly("the function " + name)
		}
		return []string{"func " + name}, nil
	}
	group := decl.(*ast.GenDecl)
	ast.Inspect(group, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.TypeSpec:
			names = append(names, "type "+n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, group.Tok.String()+" "+name.Name)
			}
			if group.Tok == token.CONST && group.Lparen.IsValid() && (len(n.Names) > 1 || n.Names[0].Name == "_") {
				err = kernelOnly("a group of constants with _, or with two names on a line")
			}
		case *ast.CallExpr:
			if called := types.ExprString(n.Fun); group.Tok == token.VAR && called != "context.Background" {
				err = kernelOnly("a variable outside any function that calls " + called)
			}
		case *ast.FuncLit:
			return false
		}
		return true
	})
	return names, err
}
