// Lists the calls in Java files with javac's tree API; see ../languages.py for the output.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

public class Calls extends TreeScanner<Void, Calls.Scope> {
  record Scope(String type, String qualifier, String function) {}

  private final String path;
  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private final StringBuilder output = new StringBuilder();

  Calls(String path, CompilationUnitTree unit, SourcePositions positions) {
    this.path = path;
    this.unit = unit;
    this.positions = positions;
  }

  static String quoteJson(Object text) {
    return text.toString().chars()
        .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
            ? String.format("\\u%04x", c) : Character.toString(c))
        .collect(Collectors.joining("", "\"", "\""));
  }

  static String formatPieces(ExpressionTree tree) {
    if (tree instanceof LiteralTree literal
        && (literal.getValue() instanceof String || literal.getValue() instanceof Character))
      return quoteJson(literal.getValue());
    if (tree instanceof BinaryTree sum && sum.getKind() == Tree.Kind.PLUS)
      return formatPieces(sum.getLeftOperand()) + "," + formatPieces(sum.getRightOperand());
    if (tree instanceof MethodInvocationTree call
        && call.getMethodSelect().toString().equals("String.format"))
      return "[\"printf\",[" + formatPieces(call.getArguments().get(0)) + "]]";
    return "null";
  }

  static String getLastName(Tree tree) {
    if (tree instanceof ParameterizedTypeTree generic) return getLastName(generic.getType());
    if (tree instanceof MemberSelectTree member) return member.getIdentifier().toString();
    return tree instanceof IdentifierTree name ? name.getName().toString() : "?";
  }

  void addCall(Tree call, Tree callee, List<? extends ExpressionTree> arguments, Scope scope) {
    long line = unit.getLineMap().getLineNumber(positions.getEndPosition(unit, call));
    String receiver =
        callee instanceof MemberSelectTree member ? getLastName(member.getExpression()) : "";
    String texts = arguments.stream()
        .map(argument -> "[" + formatPieces(argument) + "]").collect(Collectors.joining(","));
    output.append(String.format("[%s,%d,%s,%s,%s,[%s]]%n", quoteJson(path), line,
        quoteJson(receiver), quoteJson(getLastName(callee)), quoteJson(scope.function), texts));
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Scope scope) {
    addCall(call, call.getMethodSelect(), call.getArguments(), scope);
    return super.visitMethodInvocation(call, scope);
  }

  @Override
  public Void visitNewClass(NewClassTree call, Scope scope) {
    if (positions.getEndPosition(unit, call) >= 0)
      addCall(call, call.getIdentifier(), call.getArguments(), scope);
    return super.visitNewClass(call, scope);
  }

  @Override
  public Void visitClass(ClassTree type, Scope scope) {
    String name = type.getSimpleName().toString();
    return super.visitClass(
        type, name.isEmpty() ? scope : new Scope(name, scope.qualifier + name + ".", scope.function));
  }

  @Override
  public Void visitMethod(MethodTree method, Scope scope) {
    String name = method.getReturnType() == null ? scope.type : method.getName().toString();
    return super.visitMethod(method, new Scope(scope.type, "", scope.qualifier + name));
  }

  public static void main(String[] arguments) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
    for (String path : new BufferedReader(new InputStreamReader(System.in)).lines().toList()) {
      var errors = new DiagnosticCollector<JavaFileObject>();
      var task = (JavacTask) compiler.getTask(
          null, files, errors, List.of("-proc:none"), null, files.getJavaFileObjects(path));
      CompilationUnitTree unit = task.parse().iterator().next();
      var calls = new Calls(path, unit, Trees.instance(task).getSourcePositions());
      calls.scan(unit, new Scope("", "", ""));
      if (errors.getDiagnostics().isEmpty()) System.out.print(calls.output);
    }
  }
}
