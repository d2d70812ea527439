// Compares two logs, and shows their first divergence with both logs beside the source.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { getTabUris, hasLogFileName } from './documents';
import { getLogReference, type LogCursor } from './log';
import { CommandError } from './notifications';
import { type DivergenceSide, requests } from './protocol';
import { revealLocation } from './reveal';
import type { Server } from './server';
import type { Highlight } from './step_decorations';
import type { Stepper } from './stepper';

/** Two editor groups on the left, one above the other, and a third on the right. */
const layout = { orientation: 0, groups: [{ groups: [{}, {}] }, {}] };

async function pickOtherLog(log: vscode.Uri): Promise<vscode.Uri> {
  const uris = new Map(getTabUris().map((uri) => [uri.toString(), uri]));
  uris.delete(log.toString());
  const items = [...uris.values()].filter(hasLogFileName).map((uri) => ({
    label: posix.basename(uri.path),
    description: vscode.workspace.asRelativePath(uri),
    uri,
  }));
  const placeHolder = `Compare ${posix.basename(log.path)} with`;
  const picked = await vscode.window.showQuickPick(
    [...items, { label: 'Browse...', uri: undefined }],
    { placeHolder },
  );
  const uri = picked && (picked.uri ?? (await vscode.window.showOpenDialog())?.[0]);
  if (!uri) throw new vscode.CancellationError();
  return uri;
}

function createHighlights(uri: vscode.Uri, { line, message }: DivergenceSide): Highlight[] {
  const name = posix.basename(uri.path);
  const logLine = { uri, firstLine: line, lastLine: line };
  if (!message) return [{ ...logLine, label: `${name} ends here` }];
  const { start, end } = message.location.range;
  const label = `${name}:${line + 1} continues here`;
  const source = vscode.Uri.parse(message.location.uri);
  return [logLine, { uri: source, firstLine: start.line, lastLine: end.line, label }];
}

function openAtLine(uri: vscode.Uri, line: number, viewColumn: vscode.ViewColumn) {
  const selection = new vscode.Range(line, 0, line, 0);
  const options = { selection, viewColumn, preview: false };
  return vscode.commands.executeCommand('vscode.open', uri, options);
}

export async function showFirstDivergence(
  server: Server,
  stepper: Stepper,
  log: LogCursor,
): Promise<void> {
  const otherUri = await pickOtherLog(log.uri);
  const params = { ...getLogReference(log), second: { uri: otherUri.toString() } };
  const divergence = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Comparing the logs' },
    () => server.sendRequest(requests.diff, params),
  );
  if (!divergence) throw new CommandError('The two runs do not diverge.');

  const { first, second, statement } = divergence;
  await vscode.commands.executeCommand('vscode.setEditorLayout', layout);
  await revealLocation(statement.location, { viewColumn: vscode.ViewColumn.Three });
  await openAtLine(otherUri, second.line, vscode.ViewColumn.Two);
  await openAtLine(log.uri, first.line, vscode.ViewColumn.One);
  stepper.showHighlights({ ...log, line: first.line, column: vscode.ViewColumn.One }, [
    ...createHighlights(log.uri, first),
    ...createHighlights(otherUri, second),
  ]);
}
