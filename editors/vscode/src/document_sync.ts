// Makes the server's open documents equal to the user's tabs. VS Code's own set differs in both
// directions: it keeps a previewed document for minutes after its tab closes, and it neither loads
// nor watches the file of a hidden tab.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { LanguageClient, Middleware } from 'vscode-languageclient/node';
import { getTabUris, hasLogFileName, isOpenLog } from './documents';

function isShown(document: vscode.TextDocument): boolean {
  return (
    document.isDirty ||
    vscode.window.visibleTextEditors.some((editor) => editor.document === document) ||
    getTabUris().some((uri) => uri.toString() === document.uri.toString())
  );
}

export class DocumentSync implements vscode.Disposable {
  private readonly openDocuments = new Set<vscode.TextDocument>();
  /** By log URI. VS Code reloads a hidden document only if some watcher covers its file. */
  private readonly logWatchers = new Map<string, vscode.Disposable>();
  private listeners?: vscode.Disposable;

  readonly middleware: Middleware = {
    didOpen: async (document, next) => {
      if (this.openDocuments.has(document) || !isShown(document)) return;
      this.openDocuments.add(document);
      await next(document);
    },
    didChange: async (event, next) => {
      if (this.openDocuments.has(event.document)) await next(event);
    },
    didClose: async (document, next) => {
      if (this.openDocuments.delete(document)) await next(document);
    },
  };

  start(client: LanguageClient): void {
    const synchronize = () => {
      this.synchronizeDocuments(client);
      this.loadLogTabs();
    };
    this.listeners = vscode.Disposable.from(
      vscode.window.tabGroups.onDidChangeTabs(synchronize),
      vscode.window.tabGroups.onDidChangeTabGroups(synchronize),
      vscode.window.onDidChangeVisibleTextEditors(synchronize),
      vscode.workspace.onDidCloseTextDocument(() => this.loadLogTabs()),
    );
    synchronize();
  }

  dispose(): void {
    this.listeners?.dispose();
    vscode.Disposable.from(...this.logWatchers.values()).dispose();
  }

  private synchronizeDocuments(client: LanguageClient): void {
    for (const document of vscode.workspace.textDocuments) {
      const isOpen = this.openDocuments.has(document);
      if (isOpen === isShown(document)) continue;
      const feature = isOpen
        ? client.getFeature('textDocument/didClose')
        : client.getFeature('textDocument/didOpen');
      void feature.getProvider(document)?.send(document);
    }
  }

  private loadLogTabs(): void {
    const documents = new Map(vscode.workspace.textDocuments.map((d) => [d.uri.toString(), d]));
    const staleKeys = new Set(this.logWatchers.keys());
    for (const uri of getTabUris()) {
      const key = uri.toString();
      const document = documents.get(key);
      if (uri.scheme !== 'file' || !(document ? isOpenLog(document) : hasLogFileName(uri)))
        continue;
      staleKeys.delete(key);
      // Loading fails for a file that was deleted or exceeds VS Code's size limit.
      if (!document) vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
      if (this.logWatchers.has(key)) continue;
      const directory = uri.with({ path: posix.dirname(uri.path) });
      const pattern = new vscode.RelativePattern(directory, '*');
      this.logWatchers.set(key, vscode.workspace.createFileSystemWatcher(pattern));
    }
    for (const key of staleKeys) {
      this.logWatchers.get(key)?.dispose();
      this.logWatchers.delete(key);
    }
  }
}
