// Lists the calls in JavaScript and TypeScript files with the compiler's API; see ../languages.py
// for the output.
import { readFileSync } from "node:fs";
import ts from "typescript";

function getPieces(node: ts.Expression): (string | null)[] {
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isParenthesizedExpression(node)) return getPieces(node.expression);
  if (ts.isTemplateExpression(node))
    return [node.head.text, ...node.templateSpans.flatMap((span) => [null, span.literal.text])];
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken)
    return [...getPieces(node.left), ...getPieces(node.right)];
  return [null];
}

function getLastName(node: ts.Node): string {
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  return ts.isMemberName(node) || ts.isStringLiteral(node) ? node.text : "?";
}

/** Returns the name of a function or class, or of what it is assigned to. */
function getScopeName(node: ts.Node): string | undefined {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  const name = ts.getNameOfDeclaration(node as ts.Declaration);
  const parent = node.parent;
  if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
    const method = /(\w+)\.prototype\.(\w+)$/.exec(parent.left.getText());
    if (method) return `${method[1]}.${method[2]}`;
  }
  const declared = name ?? (ts.isPropertyDeclaration(parent) ? parent.name : undefined);
  return declared && getLastName(declared) !== "?" ? getLastName(declared) : undefined;
}

function listCalls(file: ts.SourceFile): string[] {
  const lines: string[] = [];
  const visitNode = (node: ts.Node, qualifier: string, enclosing: string): void => {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const callee = node.expression;
      const receiver = ts.isPropertyAccessExpression(callee) ? getLastName(callee.expression) : "";
      const line = file.getLineAndCharacterOfPosition(node.end).line + 1;
      const texts = node.arguments?.map(getPieces) ?? [];
      const call = [file.fileName, line, receiver, getLastName(callee), enclosing, texts];
      lines.push(JSON.stringify(call) + "\n");
    }
    const name = ts.isClassLike(node) || ts.isFunctionLike(node) ? getScopeName(node) : undefined;
    if (name && ts.isClassLike(node)) qualifier += name + ".";
    else if (name) [qualifier, enclosing] = ["", qualifier + name];
    node.forEachChild((child) => visitNode(child, qualifier, enclosing));
  };
  visitNode(file, "", "");
  return lines;
}

for (const path of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  const hasErrors = (Reflect.get(file, "parseDiagnostics") as unknown[]).length > 0;
  if (!hasErrors) process.stdout.write(listCalls(file).join(""));
}
