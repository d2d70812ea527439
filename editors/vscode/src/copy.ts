// The commands that copy an enable flag or a debugger breakpoint to the clipboard.
import * as vscode from 'vscode';
import { createChoices, isCertain } from './choices';
import { findStepTarget, getActiveCursor, getLineWithHistory } from './log';
import { CommandError, escapeLinks, showStatus } from './notifications';
import { pickMessage, createPicker } from './picker';
import { type Debugger, type EnableParams, requests } from './protocol';
import type { Server } from './server';

async function copyText(text: string, label: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  showStatus(`Copied${label}: ${text.trim().replaceAll('\n', '; ')}`);
}

export async function copyEnable(server: Server, params: EnableParams): Promise<void> {
  const result = await server.sendRequest(requests.enable, params);
  if (!result) throw new CommandError('No switch is needed or known here.');
  await copyText(result.text, result.count > 1 ? ` for ${result.count} messages` : '');
}

export async function copyBreakpoint(server: Server, debuggerName: Debugger): Promise<void> {
  const cursor = await getActiveCursor();
  const line = await findStepTarget(server, cursor, 0);
  const choices = createChoices(line ? [line] : []);
  if (choices.length === 0)
    throw new CommandError('No statement in this workspace prints this line.');
  const selected =
    line && isCertain(line.status)
      ? choices[0]?.target
      : await pickMessage(createPicker('Break at which statement?', choices));
  if (!selected) return;
  const params = {
    ...(await getLineWithHistory(server, cursor)),
    debugger: debuggerName,
    statement: selected.location,
  };
  const breakpoint = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Counting the earlier hits' },
    () => server.sendRequest(requests.breakpoint, params),
  );
  if (!breakpoint) throw new CommandError('The log or the source has changed. Try again.');
  await copyText(
    breakpoint.text,
    ` (${breakpoint.certain ? '' : 'probably '}hit ${breakpoint.hit})`,
  );
  if (breakpoint.note) void vscode.window.showInformationMessage(escapeLinks(breakpoint.note));
}
