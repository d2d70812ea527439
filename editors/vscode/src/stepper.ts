// Steps through a log, showing each line's statement and values in an adjacent editor.
import * as vscode from 'vscode';
import { formatLocation, isCertain, joinLabels } from './choices';
import { getTabUris, isSource } from './documents';
import { getActiveLargeFileUri } from './large_log';
import { findStepTarget, getActiveCursor, getCursor, getLogReference, type LogCursor } from './log';
import { CommandError } from './notifications';
import { type Match, type Message, requests, type ResolvedLine } from './protocol';
import { revealLocation } from './reveal';
import type { Server } from './server';
import { type Highlight, StepDecorations } from './step_decorations';

/** In a line that several statements built, only those with alternatives are ambiguous. */
function formatStatus({ status, matches }: ResolvedLine, match: Match): string | false {
  if (status !== 'ambiguous') return !isCertain(status) && status;
  if (match.alternatives?.length) return `ambiguous: 1 of ${match.alternatives.length + 1}`;
  return matches.every(({ alternatives }) => !alternatives?.length) && status;
}

/** The first highlight also names the statements of `line` that are in other files. */
function createStatementHighlights(line: ResolvedLine): Highlight[] {
  const [first] = line.matches;
  const otherFiles = line.matches
    .filter(({ location }) => location.uri !== first?.location.uri)
    .map((match) => `with ${formatLocation(match)}`);
  return line.matches.map((match) => ({
    uri: vscode.Uri.parse(match.location.uri),
    firstLine: match.location.range.start.line,
    lastLine: match.location.range.end.line,
    label: joinLabels(
      formatStatus(line, match),
      match.valuesLabel,
      ...(match === first ? otherFiles : []),
    ),
  }));
}

function isSameFile(left: vscode.Uri | undefined, right: vscode.Uri | undefined): boolean {
  return left?.toString() === right?.toString();
}

function findVisibleEditor({ uri, column }: LogCursor): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find(
    ({ document, viewColumn }) => isSameFile(document.uri, uri) && viewColumn === column,
  );
}

/** Returns a column that shows a source, or else any column other than the log's. */
function getSourceColumn(log: LogCursor): vscode.ViewColumn {
  if (!log.column) return vscode.ViewColumn.Active;
  const source = vscode.window.visibleTextEditors.find(
    ({ document, viewColumn }) => viewColumn && viewColumn !== log.column && isSource(document),
  );
  return (
    source?.viewColumn ??
    vscode.window.tabGroups.all.find((group) => group.viewColumn !== log.column)?.viewColumn ??
    vscode.ViewColumn.Beside
  );
}

async function revealLogLine(cursor: LogCursor): Promise<void> {
  const selection = new vscode.Selection(cursor.line, 0, cursor.line, 0);
  const editor = findVisibleEditor(cursor);
  if (editor) {
    editor.selection = selection;
    editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  } else {
    const options = { selection, viewColumn: cursor.column, preserveFocus: true };
    await vscode.commands.executeCommand('vscode.open', cursor.uri, options);
  }
}

interface Step {
  /** The log's last known cursor, which the user may have moved away from `logLine`. */
  cursor: LogCursor;
  logLine?: Highlight;
  decorations: StepDecorations;
}

export class Stepper implements vscode.Disposable {
  private current?: Step;
  private queue = Promise.resolve();
  /** Aborted by `stop`, which discards the queued steps and the running one. */
  private abortController = new AbortController();
  private readonly listeners = vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      const log = this.current?.cursor;
      if (!log?.column || closed.length === 0) return;
      if (!getTabUris().some((uri) => isSameFile(uri, log.uri))) this.stop();
    }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (this.current && isSameFile(textEditor.document.uri, this.current.cursor.uri)) {
        this.current.cursor = getCursor(textEditor);
      }
    }),
  );

  constructor(private readonly server: Server) {}

  step(direction: -1 | 1): Promise<void> {
    return this.enqueueStep((signal) => this.executeStep(direction, signal));
  }

  /** Steps to the nearest hit of the statement that `getStart` returns when the step runs. */
  stepToHit(
    direction: -1 | 1,
    getStart: () => Promise<{ log: LogCursor; statement: Message }>,
  ): Promise<void> {
    return this.enqueueStep(async (signal) => {
      const { log, statement } = await getStart();
      const document = vscode.window.activeTextEditor?.document;
      // From a source, a hit on the log's cursor line has not been shown yet.
      const includesStart = document && isSource(document) && !this.isCurrentStep(log);
      const line = await this.server.sendRequest(requests.step, {
        ...getLogReference(log),
        line: includesStart ? log.line - direction : log.line,
        direction,
        statement: statement.location,
      });
      if (signal.aborted) return;
      if (!line) {
        const adjective = direction === 1 ? 'later' : 'earlier';
        throw new CommandError(`${formatLocation(statement)} has no ${adjective} hit.`);
      }
      await this.showStep(log, line, statement);
    });
  }

  /** Makes `cursor` the current step. The first of `highlights` is that of its line. */
  showHighlights(cursor: LogCursor, highlights: Highlight[]): void {
    const decorations = this.current?.decorations ?? new StepDecorations();
    this.current = { cursor, logLine: highlights[0], decorations };
    decorations.setHighlights(highlights);
    void vscode.commands.executeCommand('setContext', 'tracelsp.stepping', true);
  }

  stop(): void {
    this.abortController.abort();
    this.abortController = new AbortController();
    this.current?.decorations.dispose();
    this.current = undefined;
    void vscode.commands.executeCommand('setContext', 'tracelsp.stepping', false);
  }

  dispose(): void {
    this.stop();
    this.listeners.dispose();
  }

  /** Steps are queued, because key repeat can be faster than a step. */
  private enqueueStep(execute: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.abortController;
    const completion = this.queue.then(async () => {
      if (!signal.aborted) await execute(signal);
    });
    this.queue = completion.catch(() => undefined);
    return completion;
  }

  private isCurrentStep({ uri, line }: LogCursor): boolean {
    const shown = this.current?.logLine;
    return isSameFile(shown?.uri, uri) && shown?.firstLine === line;
  }

  /** Returns the active log's cursor, or else that of the log being stepped through. */
  private async getLogCursor(): Promise<LogCursor> {
    const editor = vscode.window.activeTextEditor;
    const previous = this.current?.cursor;
    if (editor ? !isSource(editor.document) : getActiveLargeFileUri()) {
      return getActiveCursor(previous);
    }
    if (!previous) {
      throw new CommandError('Stepping starts in a log: put the cursor on one of its lines.');
    }
    if (previous.document) return previous;
    // A large file's cursor can be read only while its editor has the focus.
    await vscode.commands.executeCommand('vscode.open', previous.uri, previous.column);
    return getActiveCursor(previous);
  }

  /** If the cursor is not on the current step's line, the step shows the cursor's own line. */
  private async executeStep(direction: -1 | 1, signal: AbortSignal): Promise<void> {
    const start = await this.getLogCursor();
    let line = this.isCurrentStep(start) ? null : await findStepTarget(this.server, start, 0);
    if (!line?.matches.length) line = await findStepTarget(this.server, start, direction);
    if (signal.aborted) return;
    const first = line?.matches[0];
    if (!line || !first) {
      const adjective = direction === 1 ? 'later' : 'earlier';
      throw new CommandError(`No ${adjective} line comes from this workspace.`);
    }
    await this.showStep(start, line, first);
  }

  private async showStep(start: LogCursor, line: ResolvedLine, statement: Message): Promise<void> {
    const cursor = { ...start, line: line.logLine - 1 };
    const logLine = { uri: cursor.uri, firstLine: cursor.line, lastLine: cursor.line };
    this.showHighlights(cursor, [logLine, ...createStatementHighlights(line)]);
    await revealLogLine(cursor);
    const options = { viewColumn: getSourceColumn(cursor), preserveFocus: true, preview: true };
    await revealLocation(statement.location, options);
  }
}
