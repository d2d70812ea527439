// The entry point: starts the server and registers the commands that package.json declares.
import * as vscode from 'vscode';
import type { TextDocumentPositionParams } from 'vscode-languageclient/node';
import { copyBreakpoint, copyEnable } from './copy';
import { showFirstDivergence } from './diff';
import { isSource } from './documents';
import { registerLargeLogNotice } from './large_log';
import { registerDefinitions, registerTerminalLinks } from './links';
import { isLogView, LogViews } from './log_views';
import { registerMessagesView, MessageTreeItem } from './messages_view';
import { showError } from './notifications';
import { searchMessages } from './search';
import { Server } from './server';
import { showMessages, getSourcePosition } from './source';
import {
  goToStatementFromClipboard,
  goToStatementFromEditor,
  goToStatementFromTerminal,
} from './statement';
import { Stepper } from './stepper';
import { Triage } from './triage';

let activeServer: Server | undefined;

/** A lens passes a position; a menu passes the file's URI. */
function isPosition(argument: unknown): argument is TextDocumentPositionParams {
  return typeof argument === 'object' && argument !== null && 'position' in argument;
}

/** Returns the handlers of the commands that require a running server. */
function createCommandHandlers(
  server: Server,
  stepper: Stepper,
  triage: Triage,
): Record<string, (argument: unknown) => unknown> {
  return {
    search: () => searchMessages(server),
    showMessages: (params) =>
      showMessages(server, isPosition(params) ? params : getSourcePosition()),
    goToStatement: () => {
      const document = vscode.window.activeTextEditor?.document;
      return document && isLogView(document)
        ? triage.goToRowStatement()
        : goToStatementFromEditor(server);
    },
    goToStatementFromClipboard: () => goToStatementFromClipboard(server),
    goToStatementFromTerminal: () => goToStatementFromTerminal(server),
    next: () => stepper.step(1),
    previous: () => stepper.step(-1),
    nextHit: () => triage.stepToHit(1),
    previousHit: () => triage.stepToHit(-1),
    showSummary: () => triage.showSummary(),
    filter: () => triage.promptForFilter(),
    showOnlyStatement: () => triage.showOnlyStatement(),
    hideStatement: () => triage.hideStatement(),
    showValues: () => triage.showValues(),
    goToLogLine: () => triage.goToLogLine(),
    diff: () => showFirstDivergence(server, stepper, triage.getLog()),
    copyEnable: (row) =>
      copyEnable(server, row instanceof MessageTreeItem ? row.target : getSourcePosition()),
    copyFunctionEnable: () => copyEnable(server, { ...getSourcePosition(), scope: 'function' }),
    copyGdbBreakpoint: () => copyBreakpoint(server, 'gdb'),
    copyLldbBreakpoint: () => copyBreakpoint(server, 'lldb'),
  };
}

function updateContext(): void {
  const document = vscode.window.activeTextEditor?.document;
  void vscode.commands.executeCommand(
    'setContext',
    'tracelsp.inSource',
    !!document && isSource(document),
  );
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (activeServer = new Server(context));
  void server.restart();
  const stepper = new Stepper(server);
  const views = new LogViews(server);
  const triage = new Triage(server, views, stepper);
  context.subscriptions.push(
    stepper,
    views,
    triage,
    registerMessagesView(server),
    registerTerminalLinks(server),
    registerDefinitions(server),
    registerLargeLogNotice(),
    vscode.commands.registerCommand('tracelsp.stopStepping', () => stepper.stop()),
    vscode.commands.registerCommand('tracelsp.restart', () => server.restart()),
    vscode.window.onDidChangeActiveTextEditor(updateContext),
    // Also fires when a document's language changes.
    vscode.workspace.onDidOpenTextDocument(updateContext),
    ...Object.entries(createCommandHandlers(server, stepper, triage)).map(([name, run]) =>
      vscode.commands.registerCommand(`tracelsp.${name}`, (argument: unknown) =>
        server
          .ensureStarted()
          .then(() => run(argument))
          .then(() => undefined, showError),
      ),
    ),
  );
  updateContext();
  void vscode.commands.executeCommand('setContext', 'tracelsp.active', true);
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
