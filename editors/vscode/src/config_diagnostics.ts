// Shows the server's diagnostics for `.tracelsp.json`, except on the lines where VS Code's JSON
// support reports the same error from the syntax or the schema.
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';

export class ConfigDiagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('tracelsp');
  private readonly files = new Map<string, { all: vscode.Diagnostic[]; shown?: unknown }>();
  private readonly listener = vscode.languages.onDidChangeDiagnostics(({ uris }) => {
    for (const uri of uris) this.updateCollection(uri);
  });

  set(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): void {
    this.files.set(uri.toString(), { all: diagnostics });
    this.updateCollection(uri);
  }

  dispose(): void {
    this.files.clear();
    this.listener.dispose();
    this.collection.dispose();
  }

  private updateCollection(uri: vscode.Uri): void {
    const file = this.files.get(uri.toString());
    if (!file) return;
    const markedLines = vscode.languages
      .getDiagnostics(uri)
      .filter(({ source }) => source === undefined || source.startsWith('json'))
      .map(({ range }) => range.start.line);
    const shown = file.all.filter(({ range }) => !markedLines.includes(range.start.line));
    // Setting the collection fires `onDidChangeDiagnostics` again.
    if (isDeepStrictEqual(shown, file.shown)) return;
    file.shown = shown;
    this.collection.set(uri, shown);
  }
}
