// The Messages view: the messages of the source file last shown, by function.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { getIcon, joinLabels, formatLineAndHits } from './choices';
import { isSource } from './documents';
import { type EnableParams, type FunctionMessages, type Message, requests } from './protocol';
import { toLocation } from './reveal';
import type { Server } from './server';

export class MessageTreeItem extends vscode.TreeItem {
  private constructor(
    label: string,
    message: Message,
    /** The params of "Copy How to Switch On" for this item. */
    readonly target: EnableParams,
    readonly children: MessageTreeItem[],
  ) {
    super(label, vscode.TreeItemCollapsibleState[children.length ? 'Expanded' : 'None']);
    const hasEnableCondition = message.enable ?? children.some((child) => child.contextValue);
    this.contextValue = hasEnableCondition ? 'switchable' : undefined;
  }

  static fromMessage(message: Message): MessageTreeItem {
    const row = new MessageTreeItem(
      message.label,
      message,
      getEnableParams(message, 'message'),
      [],
    );
    const { uri, range } = toLocation(message.location);
    const selection = new vscode.Range(range.start, range.start);
    row.iconPath = getIcon(message);
    row.description = formatLineAndHits(message);
    row.tooltip = `${message.label}\n${joinLabels(message.level, row.description, message.enable)}`;
    row.command = {
      title: 'Go to Statement',
      command: 'vscode.open',
      arguments: [uri, { selection }],
    };
    return row;
  }

  static fromFunction({ function: name, messages }: FunctionMessages): MessageTreeItem[] {
    const children = messages.map((message) => MessageTreeItem.fromMessage(message));
    const [first] = messages;
    if (!name || !first) return children;
    const row = new MessageTreeItem(name, first, getEnableParams(first, 'function'), children);
    row.iconPath = new vscode.ThemeIcon('symbol-function');
    row.description = String(messages.length);
    return [row];
  }
}

function getEnableParams({ location }: Message, scope: EnableParams['scope']): EnableParams {
  return { textDocument: { uri: location.uri }, position: location.range.start, scope };
}

export function registerMessagesView(server: Server): vscode.Disposable {
  const changeEmitter = new vscode.EventEmitter<void>();
  let source: vscode.TextDocument | undefined;
  let timer: NodeJS.Timeout | undefined;

  const view = vscode.window.createTreeView<MessageTreeItem>('tracelsp.messages', {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changeEmitter.event,
      getTreeItem: (row) => row,
      getChildren: (row) => row?.children ?? getRootItems(),
    },
  });

  async function getRootItems(): Promise<MessageTreeItem[]> {
    const uri = source?.uri;
    const result =
      uri &&
      (await server
        .sendRequest(requests.fileMessages, { textDocument: { uri: uri.toString() } })
        .catch(() => undefined));
    view.description = uri && posix.basename(uri.path);
    if (!uri) view.message = 'Open a source file to see its messages.';
    else if (!result)
      view.message = 'The tracelsp server is not running. Run “tracelsp: Restart Server”.';
    else view.message = result.length ? undefined : 'This file has no messages.';
    return result?.flatMap((group) => MessageTreeItem.fromFunction(group)) ?? [];
  }

  const scheduleRefresh = () => {
    clearTimeout(timer);
    timer = setTimeout(() => changeEmitter.fire(), 150);
  };

  // While a log is active, the view shows the first visible source.
  const updateSource = () => {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const shown = [activeTextEditor, ...visibleTextEditors].find(
      (editor) => editor && isSource(editor.document),
    );
    if (shown?.document === source) return;
    source = shown?.document;
    scheduleRefresh();
  };
  updateSource();

  return vscode.Disposable.from(
    view,
    changeEmitter,
    server.onDidChange(scheduleRefresh),
    vscode.window.onDidChangeActiveTextEditor(updateSource),
    vscode.window.onDidChangeVisibleTextEditors(updateSource),
    // Also fires when a document's language changes.
    vscode.workspace.onDidOpenTextDocument(updateSource),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document === source) scheduleRefresh();
    }),
  );
}
