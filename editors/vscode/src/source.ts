// The commands that act on the cursor position in a source file.
import * as vscode from 'vscode';
import type { TextDocumentPositionParams } from 'vscode-languageclient/node';
import { createChoice, formatLineAndHits } from './choices';
import { isSource } from './documents';
import { CommandError } from './notifications';
import { pickAndReveal, createPicker } from './picker';
import { requests } from './protocol';
import type { Server } from './server';

export function getSourcePosition(): TextDocumentPositionParams {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isSource(editor.document))
    throw new CommandError('Put the cursor in a function of a source file.');
  const { line, character } = editor.selection.active;
  return { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
}

export async function showMessages(
  server: Server,
  params: TextDocumentPositionParams,
): Promise<void> {
  const result = await server.sendRequest(requests.functionMessages, params);
  if (!result) throw new CommandError('The cursor is not in a function.');
  if (result.messages.length === 0) throw new CommandError('This function has no messages.');
  const choices = result.messages.map((message) => ({
    ...createChoice(message),
    detail: undefined,
    description: formatLineAndHits(message),
  }));
  await pickAndReveal(createPicker(`Messages of ${result.function ?? 'this file'}`, choices));
}
