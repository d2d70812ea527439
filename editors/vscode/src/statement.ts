// Navigates from printed text to the statement that printed it.
import * as vscode from 'vscode';
import { createChoices, createTextChoices, isCertain } from './choices';
import { captureClipboardText } from './clipboard';
import { copySelectedLines, getActiveLargeFileUri } from './large_log';
import { resolveSelection } from './log';
import { CommandError, escapeLinks } from './notifications';
import { createPicker, pickAndReveal } from './picker';
import { requests, type ResolvedLine } from './protocol';
import { revealLocation } from './reveal';
import type { Server } from './server';

export async function goToStatement(server: Server, lines: ResolvedLine[]): Promise<void> {
  const choices = createChoices(lines);
  const [best] = choices;
  if (!best) {
    const reasons = await server.sendRequest(requests.emptyReasons, {});
    const note = reasons.length > 0 ? ` Note: ${escapeLinks(reasons.join('; '))}.` : '';
    throw new CommandError(`No statement in this workspace prints that.${note}`);
  }
  if (choices.length === 1 && lines.some((line) => isCertain(line.status))) {
    await vscode.commands.executeCommand('workbench.action.keepEditor');
    await revealLocation(best.target.location);
    return;
  }
  const isStackTrace = lines.filter((line) => line.status === 'location').length > 1;
  const placeholder = isStackTrace
    ? 'The stack frames in this workspace'
    : 'Statements that may have printed it, best first';
  await pickAndReveal(createPicker(placeholder, [...choices, ...createTextChoices(lines)]));
}

async function goToStatementFromLines(server: Server, lines: string[]): Promise<void> {
  if (!lines.some((line) => line.trim())) throw new CommandError('There is no text to look up.');
  await goToStatement(server, await server.sendRequest(requests.resolve, { lines }));
}

export async function goToStatementFromEditor(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor) {
    await goToStatement(server, await resolveSelection(server, editor.document, editor.selection));
  } else if (getActiveLargeFileUri()) {
    await goToStatementFromLines(server, await copySelectedLines());
  } else {
    throw new CommandError('Open a log and put the cursor on one of its lines.');
  }
}

export async function goToStatementFromClipboard(server: Server): Promise<void> {
  await goToStatementFromLines(server, (await vscode.env.clipboard.readText()).split('\n'));
}

export async function goToStatementFromTerminal(server: Server): Promise<void> {
  const text = await captureClipboardText('workbench.action.terminal.copySelection');
  await goToStatementFromLines(server, text.split('\n'));
}
