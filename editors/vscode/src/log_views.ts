// Read-only documents that present a whole log: its summary, its filtered lines, or a statement's
// values. The server formats the rows; each row refers to a log line and a statement.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { joinLabels } from './choices';
import { getTabUris } from './documents';
import { getLogReference, type LogCursor } from './log';
import { type LogView, type LogViewQuery, type Message, requests } from './protocol';
import type { Server } from './server';

const scheme = 'tracelsp-view';
const keyHelp = 'Enter: log line, F12: statement';

interface OpenView {
  log: LogCursor;
  query: LogViewQuery;
  content: LogView;
}

/** What the cursor's row of a view refers to. A heading has only `log`. */
export interface ViewSelection {
  log: LogCursor;
  row?: { isCertain: boolean; statement?: Message };
}

export function isLogView(document: vscode.TextDocument): boolean {
  return document.uri.scheme === scheme;
}

/** Each log has one view of each kind. */
function getViewUri(log: LogCursor, kind: LogViewQuery['kind']): vscode.Uri {
  const path = `/${posix.basename(log.uri.path)} (${kind})`;
  return vscode.Uri.from({ scheme, path, query: log.uri.toString() });
}

export class LogViews implements vscode.Disposable {
  private readonly views = new Map<string, OpenView>();
  private readonly changeEmitter = new vscode.EventEmitter<vscode.Uri>();
  private readonly disposables = vscode.Disposable.from(
    this.changeEmitter,
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: this.changeEmitter.event,
      provideTextDocumentContent: (uri) => this.formatView(uri),
    }),
    vscode.window.tabGroups.onDidChangeTabs(() => this.deleteClosedViews()),
  );
  private pendingCount = 0;

  constructor(private readonly server: Server) {}

  async showView(log: LogCursor, query: LogViewQuery): Promise<void> {
    const content = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'Resolving the log' },
      () => this.server.sendRequest(requests.logView, { ...getLogReference(log), ...query }),
    );
    const uri = getViewUri(log, query.kind);
    this.views.set(uri.toString(), { log, query, content });
    ++this.pendingCount;
    try {
      this.changeEmitter.fire(uri);
      const document = await vscode.workspace.openTextDocument(uri);
      if (document.languageId !== 'log')
        await vscode.languages.setTextDocumentLanguage(document, 'log');
      await vscode.commands.executeCommand('workbench.action.keepEditor');
      const viewColumn = vscode.window.visibleTextEditors.find(
        (editor) => editor.document === document,
      )?.viewColumn;
      const selection = new vscode.Range(content.heading.length, 0, content.heading.length, 0);
      const options = { preview: false, viewColumn, selection };
      const editor = await vscode.window.showTextDocument(document, options);
      // The rows have the log's line numbers, which the view's own would contradict.
      editor.options = { lineNumbers: vscode.TextEditorLineNumbersStyle.Off };
    } finally {
      --this.pendingCount;
    }
  }

  /** Returns the filter of the open filtered view of `log`, or an empty string. */
  getFilter(log: LogCursor): string {
    const query = this.views.get(getViewUri(log, 'filter').toString())?.query;
    return query?.kind === 'filter' ? query.filter : '';
  }

  /** Returns undefined unless the active editor shows a view. */
  getSelection(): ViewSelection | undefined {
    const editor = vscode.window.activeTextEditor;
    const view = editor && this.views.get(editor.document.uri.toString());
    if (!view) return undefined;
    const { heading, rows, statements } = view.content;
    const row = rows[editor.selection.active.line - heading.length];
    if (!row) return { log: view.log };
    const statement = row.statement === undefined ? undefined : statements[row.statement];
    return { log: { ...view.log, line: row.line }, row: { isCertain: row.certain, statement } };
  }

  dispose(): void {
    this.disposables.dispose();
  }

  private formatView(uri: vscode.Uri): string {
    const content = this.views.get(uri.toString())?.content;
    if (!content) return 'This view has expired. Run its command in the log again.';
    const [title, ...headingRest] = content.heading;
    const rows = content.rows.map(({ text }) => text);
    return [joinLabels(keyHelp, title), ...headingRest, ...rows].join('\n');
  }

  private deleteClosedViews(): void {
    if (this.pendingCount > 0) return;
    const openKeys = new Set(getTabUris().map((uri) => uri.toString()));
    for (const key of this.views.keys()) if (!openKeys.has(key)) this.views.delete(key);
  }
}
