// The decorations of a step: the log line, its statements and their values. They are applied again
// when a tab becomes visible, and they move with edits.
import * as vscode from 'vscode';
import { joinLabels } from './choices';
import { sourceSelector } from './documents';
import { escapeIcons } from './notifications';
import { createLineHighlight } from './reveal';

/** Zero-based lines of a document, with the text to show above them. */
export interface Highlight {
  uri: vscode.Uri;
  firstLine: number;
  lastLine: number;
  label?: string;
}

const addIcon = (label: string) => `$(debug-stackframe)\u00a0${escapeIcons(label)}`;

/** Returns the index that `line` has after `change`. */
function shiftLine(line: number, { range, text }: vscode.TextDocumentContentChangeEvent): number {
  const isAboveLine = range.end.line < line || range.end.isEqual(new vscode.Position(line, 0));
  if (!isAboveLine) return line;
  return line + text.split('\n').length - 1 - (range.end.line - range.start.line);
}

export class StepDecorations implements vscode.Disposable {
  private highlights: Highlight[] = [];
  private readonly style = createLineHighlight('editor.stackFrameHighlightBackground');
  private readonly lensChangeEmitter = new vscode.EventEmitter<void>();
  /** Also shows the values, in case they are truncated or code lenses are disabled. */
  private readonly statusBarItem = vscode.window.createStatusBarItem(
    'values',
    vscode.StatusBarAlignment.Left,
    -1,
  );
  private readonly disposables = vscode.Disposable.from(
    this.style,
    this.lensChangeEmitter,
    this.statusBarItem,
    // Code lenses, because end-of-line decorations are off screen in a split editor.
    vscode.languages.registerCodeLensProvider(sourceSelector, {
      onDidChangeCodeLenses: this.lensChangeEmitter.event,
      provideCodeLenses: (document) => this.createLenses(document),
    }),
    vscode.window.onDidChangeVisibleTextEditors(() => this.decorateEditors()),
    vscode.workspace.onDidChangeTextDocument((event) => this.applyEdits(event)),
  );

  /** Keeps `highlights`, and updates their lines in place when their documents are edited. */
  setHighlights(highlights: Highlight[]): void {
    this.highlights = highlights;
    this.decorateEditors();
    this.lensChangeEmitter.fire();
    const text = joinLabels(...highlights.map(({ label }) => label));
    Object.assign(this.statusBarItem, {
      name: 'Log Line Values',
      text: addIcon(text),
      tooltip: text,
    });
    if (text) this.statusBarItem.show();
    else this.statusBarItem.hide();
  }

  dispose(): void {
    this.disposables.dispose();
  }

  private getHighlights(document: vscode.TextDocument): Highlight[] {
    return this.highlights.filter(({ uri }) => uri.toString() === document.uri.toString());
  }

  private createLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    return this.getHighlights(document).flatMap(({ firstLine, label }) => {
      if (!label) return [];
      const range = new vscode.Range(firstLine, 0, firstLine, 0);
      return new vscode.CodeLens(range, { title: addIcon(label), tooltip: label, command: '' });
    });
  }

  private decorateEditors(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const ranges = this.getHighlights(editor.document).map(
        ({ firstLine, lastLine }) => new vscode.Range(firstLine, 0, lastLine, 0),
      );
      editor.setDecorations(this.style, ranges);
    }
  }

  private applyEdits({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const highlights = this.getHighlights(document);
    for (const highlight of highlights) {
      for (const change of contentChanges) {
        highlight.firstLine = shiftLine(highlight.firstLine, change);
        highlight.lastLine = shiftLine(highlight.lastLine, change);
      }
    }
    if (highlights.length > 0) this.decorateEditors();
  }
}
