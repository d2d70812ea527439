// Lists the calls in Go files with go/parser; see ../languages.py for the output.
package main

import (
	"bufio"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"strconv"
)

func getPieces(expression ast.Expr) []any {
	switch node := expression.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(node.Value); err == nil {
			return []any{text}
		}
	case *ast.BinaryExpr:
		if node.Op == token.ADD {
			return append(getPieces(node.X), getPieces(node.Y)...)
		}
	case *ast.CallExpr:
		if getLastName(node.Fun) == "Sprintf" {
			return []any{[]any{"printf", getPieces(node.Args[0])}}
		}
	}
	return []any{nil}
}

func getLastName(expression ast.Expr) string {
	switch node := expression.(type) {
	case *ast.Ident:
		return node.Name
	case *ast.SelectorExpr:
		return node.Sel.Name
	case *ast.CallExpr:
		return getLastName(node.Fun)
	case *ast.StarExpr:
		return getLastName(node.X)
	case *ast.IndexExpr:
		return getLastName(node.X)
	case *ast.IndexListExpr:
		return getLastName(node.X)
	}
	return "?"
}

func getFunctionName(declaration ast.Decl) string {
	function, isFunction := declaration.(*ast.FuncDecl)
	if !isFunction {
		return ""
	}
	if function.Recv == nil {
		return function.Name.Name
	}
	return getLastName(function.Recv.List[0].Type) + "." + function.Name.Name
}

func main() {
	encoder := json.NewEncoder(os.Stdout)
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, paths.Text(), nil, parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		for _, declaration := range file.Decls {
			for node := range ast.Preorder(declaration) {
				call, isCall := node.(*ast.CallExpr)
				if !isCall {
					continue
				}
				receiver := ""
				if selector, isSelector := call.Fun.(*ast.SelectorExpr); isSelector {
					receiver = getLastName(selector.X)
				}
				texts := []any{}
				for _, argument := range call.Args {
					texts = append(texts, getPieces(argument))
				}
				line := files.PositionFor(call.End(), false).Line
				row := []any{paths.Text(), line, receiver, getLastName(call.Fun), getFunctionName(declaration), texts}
				if err := encoder.Encode(row); err != nil {
					log.Fatal(err)
				}
			}
		}
	}
}
