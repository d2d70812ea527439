// Reveals and decorates locations in editors.
import * as vscode from 'vscode';
import type { Location, Range } from 'vscode-languageclient/node';

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function toLocation({ uri, range }: Location): vscode.Location {
  return new vscode.Location(vscode.Uri.parse(uri), toRange(range));
}

export async function revealLocation(
  location: Location,
  options: vscode.TextDocumentShowOptions = {},
  revealType = vscode.TextEditorRevealType.InCenterIfOutsideViewport,
): Promise<vscode.TextEditor> {
  const { uri, range } = toLocation(location);
  const selection = new vscode.Range(range.start, range.start);
  const editor = await vscode.window.showTextDocument(uri, { selection, ...options });
  // Column 0 prevents a long statement from scrolling a narrow editor horizontally.
  editor.revealRange(new vscode.Range(range.start.line, 0, range.end.line, 0), revealType);
  return editor;
}

export function createLineHighlight(color: string): vscode.TextEditorDecorationType {
  const backgroundColor = new vscode.ThemeColor(color);
  return vscode.window.createTextEditorDecorationType({ isWholeLine: true, backgroundColor });
}
