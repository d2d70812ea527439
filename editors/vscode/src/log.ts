// Sends the lines of any editor to the server as a log, with the context that the server asks for.
import * as vscode from 'vscode';
import { isOpenLog } from './documents';
import { findCursorLine, getActiveLargeFileUri } from './large_log';
import { CommandError } from './notifications';
import {
  type Direction,
  type LogLine,
  type LogReference,
  requests,
  type ResolvedLine,
} from './protocol';
import type { Server } from './server';

/** How many lines the first request of a step searches, if the server does not have the text. */
const initialStepDistance = 128;

/** A zero-based line of a log. */
export interface LogCursor {
  uri: vscode.Uri;
  line: number;
  /** Undefined for a file over 50 MB, whose text and cursor VS Code hides from extensions. */
  document?: vscode.TextDocument;
  /** Undefined in the Output panel. */
  column?: vscode.ViewColumn;
}

export function getCursor({ document, selection, viewColumn }: vscode.TextEditor): LogCursor {
  return { uri: document.uri, line: selection.active.line, document, column: viewColumn };
}

/** `previous` is the last known cursor, which decides among identical lines of a large file. */
export async function getActiveCursor(previous?: LogCursor): Promise<LogCursor> {
  const editor = vscode.window.activeTextEditor;
  if (editor) return getCursor(editor);
  const uri = getActiveLargeFileUri();
  if (!uri) throw new CommandError('Open a log and put the cursor on one of its lines.');
  const previousLine = previous?.uri.toString() === uri.toString() ? previous.line : undefined;
  const line = await findCursorLine(uri, previousLine);
  return { uri, line, column: vscode.window.tabGroups.activeTabGroup.viewColumn };
}

/** Returns lines `first` to `last` with their context, and the line at which the result starts. */
async function readWithContext(
  server: Server,
  document: vscode.TextDocument,
  first: number,
  last: number,
): Promise<{ start: number; lines: string[] }> {
  const { linesBefore, linesAfter } = await server.getContextSize();
  const start = Math.max(first - linesBefore, 0);
  const length = Math.min(last + linesAfter + 1, document.lineCount) - start;
  return { start, lines: Array.from({ length }, (_, i) => document.lineAt(start + i).text) };
}

/** Resolves the lines that `selection` touches. */
export async function resolveSelection(
  server: Server,
  document: vscode.TextDocument,
  selection: vscode.Range,
  token?: vscode.CancellationToken,
): Promise<ResolvedLine[]> {
  const first = selection.start.line;
  const last = Math.max(selection.end.line - (selection.end.character === 0 ? 1 : 0), first);
  const { start, lines } = await readWithContext(server, document, first, last);
  const isPartOfLine = selection.isSingleLine && !selection.isEmpty;
  const params = {
    lines,
    first: first - start,
    count: last - first + 1,
    selection: isPartOfLine ? document.getText(selection) : undefined,
  };
  return server.sendRequest(requests.resolve, params, token);
}

/** Returns request params that give the server the whole log. */
export function getLogReference({ uri, document }: LogCursor): LogReference {
  return document && !isOpenLog(document)
    ? { lines: document.getText().split(/\r?\n/) }
    : { textDocument: { uri: uri.toString() } };
}

/** Returns request params that give the server every line before `line`. */
export async function getLineWithHistory(
  server: Server,
  { uri, line, document }: LogCursor,
): Promise<LogLine> {
  return document && !isOpenLog(document)
    ? { lines: (await readWithContext(server, document, 0, line)).lines, line }
    : { textDocument: { uri: uri.toString() }, line };
}

/** Returns the nearest resolved line in `direction`; `logLine` is one-based in the document. */
export async function findStepTarget(
  server: Server,
  cursor: LogCursor,
  direction: Direction,
): Promise<ResolvedLine | null> {
  const { document, line } = cursor;
  if (!document || isOpenLog(document)) {
    const params = await getLineWithHistory(server, cursor);
    return server.sendRequest(requests.step, { ...params, direction });
  }
  for (let distance = initialStepDistance; ; distance *= 8) {
    const limitLine = line + direction * distance;
    const [first, last] = direction < 0 ? [limitLine, line] : [line, limitLine];
    const { start, lines } = await readWithContext(server, document, first, last);
    const params = { lines, line: line - start, direction };
    const result = await server.sendRequest(requests.step, params);
    if (result) result.logLine += start;
    // A target beyond `limitLine` was resolved without its full context.
    const isInRange = result && Math.abs(result.logLine - 1 - line) <= distance;
    if (isInRange || direction === 0 || limitLine < 0 || limitLine >= document.lineCount) {
      return result;
    }
  }
}
