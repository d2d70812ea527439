// The commands that act on a whole log. Each works from the log, from one of its views, and from a
// source.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { isOpenLog, isSource } from './documents';
import { getActiveLargeFileUri } from './large_log';
import { findStepTarget, getActiveCursor, getCursor, type LogCursor } from './log';
import type { LogViews } from './log_views';
import { CommandError } from './notifications';
import { type Message, requests } from './protocol';
import { revealLocation } from './reveal';
import type { Server } from './server';
import { getSourcePosition } from './source';
import { goToStatement } from './statement';
import type { Stepper } from './stepper';

function isSourceActive(): boolean {
  const document = vscode.window.activeTextEditor?.document;
  return !!document && isSource(document);
}

/** Returns a filter term such as `hide:lib/cache.cpp:88`. */
function formatStatementTerm(key: 'only' | 'hide', { path, line }: Message): string {
  return /\s/.test(path) ? `${key}:"${path}:${line}"` : `${key}:${path}:${line}`;
}

export class Triage implements vscode.Disposable {
  /** The log that was active last, for commands that start in a source. */
  private lastLog?: LogCursor;
  private readonly listener = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor((editor) => this.recordLog(editor)),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.recordLog(textEditor)),
  );

  constructor(
    private readonly server: Server,
    private readonly views: LogViews,
    private readonly stepper: Stepper,
  ) {
    for (const editor of vscode.window.visibleTextEditors) this.recordLog(editor);
  }

  async showSummary(): Promise<void> {
    await this.views.showView(this.getLog(), { kind: 'summary' });
  }

  async promptForFilter(): Promise<void> {
    const log = this.getLog();
    const filter = await vscode.window.showInputBox({
      title: `Filter ${posix.basename(log.uri.path)}`,
      value: this.views.getFilter(log),
      placeHolder: 'level:warning+ -function:poll',
      prompt:
        'Words of the line, and level: function: category: path: status: only: hide: terms. A leading - negates a term.',
    });
    if (filter !== undefined) await this.views.showView(log, { kind: 'filter', filter });
  }

  async showOnlyStatement(): Promise<void> {
    const { log, statement } = await this.getStatement();
    const filter = formatStatementTerm('only', statement);
    await this.views.showView(log, { kind: 'filter', filter });
  }

  async hideStatement(): Promise<void> {
    const { log, statement } = await this.getStatement();
    const filter = `${this.views.getFilter(log)} ${formatStatementTerm('hide', statement)}`.trim();
    await this.views.showView(log, { kind: 'filter', filter });
  }

  async showValues(): Promise<void> {
    const { log, statement } = await this.getStatement();
    await this.views.showView(log, { kind: 'values', statement: statement.location });
  }

  stepToHit(direction: -1 | 1): Promise<void> {
    return this.stepper.stepToHit(direction, () => this.getStatement());
  }

  /** Opens the log at the line of the active view's row. */
  async goToLogLine(): Promise<void> {
    const { log, row } = this.views.getSelection() ?? {};
    if (!log || !row) return;
    const selection = new vscode.Range(log.line, 0, log.line, 0);
    await vscode.commands.executeCommand('vscode.open', log.uri, {
      selection,
      viewColumn: log.column,
    });
  }

  /** Goes to the statement of the active view's row, or lists the choices of an uncertain row. */
  async goToRowStatement(): Promise<void> {
    const { log, row } = this.views.getSelection() ?? {};
    if (!log || !row) throw new CommandError('Put the cursor on a row of the view.');
    if (row.isCertain && row.statement) {
      await revealLocation(row.statement.location);
    } else {
      const line = await findStepTarget(this.server, log, 0);
      await goToStatement(this.server, line ? [line] : []);
    }
  }

  /** Returns the active log, the active view's log or, in a source, the log that was active last. */
  getLog(): LogCursor {
    const editor = vscode.window.activeTextEditor;
    const largeFileUri = getActiveLargeFileUri();
    const { viewColumn } = vscode.window.tabGroups.activeTabGroup;
    const log = isSourceActive()
      ? this.lastLog
      : (this.views.getSelection()?.log ??
        (editor && getCursor(editor)) ??
        (largeFileUri && { uri: largeFileUri, line: 0, column: viewColumn }));
    if (!log) throw new CommandError('Open a log first.');
    return log;
  }

  dispose(): void {
    this.listener.dispose();
  }

  private recordLog(editor: vscode.TextEditor | undefined): void {
    if (editor && isOpenLog(editor.document)) this.lastLog = getCursor(editor);
  }

  /** Returns the statement at the cursor of a source, or the most likely one of a line or row. */
  private async getStatement(): Promise<{ log: LogCursor; statement: Message }> {
    const selection = this.views.getSelection();
    const log = selection || isSourceActive() ? this.getLog() : await getActiveCursor();
    let statement = selection?.row?.statement;
    if (isSourceActive()) statement = await this.findSourceStatement();
    else if (!selection) statement = (await findStepTarget(this.server, log, 0))?.matches[0];
    if (!statement) throw new CommandError('The line of the cursor has no statement.');
    return { log, statement };
  }

  private async findSourceStatement(): Promise<Message | undefined> {
    const { textDocument, position } = getSourcePosition();
    const groups = await this.server.sendRequest(requests.fileMessages, { textDocument });
    const onLine = groups
      .flatMap(({ messages }) => messages)
      .filter(
        ({ location: { range } }) =>
          range.start.line <= position.line && position.line <= range.end.line,
      );
    return (
      onLine.find(
        ({ location: { range } }) =>
          position.line < range.end.line || position.character < range.end.character,
      ) ?? onLine.at(-1)
    );
  }
}
